import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { bodyOf, line } from '../support/api.js';
import { USUAL_ORDER } from './fake/server.js';
import { FakeShopify } from './fake/shopify.js';
import { FakeWooCommerce } from './fake/woocommerce.js';
import { sellThroughStripe, startWorld } from './harness.js';

const SEED = Number(process.env.SEED ?? 1);
const SHOPS = [FakeWooCommerce, FakeWooCommerce, FakeWooCommerce, FakeShopify];
const ORDERS_PER_SHOP = 500;
const THROTTLED = { message: 'Throttled', extensions: { code: 'THROTTLED' } };

/** Whole numbers below `bound`, the same on every run. */
async function diceFor(seed) {
  const numbers = await fc.sample(fc.nat(999_999), { seed, numRuns: 20_011, unbiased: true });
  let at = 0;
  return (bound) => numbers[at++ % numbers.length] % bound;
}

/** Each event is lost, comes once or comes twice, in any order. */
function scrambled(sends, roll) {
  const copies = sends.flatMap((send) => Array(Math.max(roll(5) - 2, 0)).fill(send));
  return copies
    .map((send) => [roll(1e6), send])
    .sort(([a], [b]) => a - b)
    .map(([, send]) => send);
}

function sell(seller, index, roll) {
  const lines = [
    { name: 'Pfanne', cents: 1000 + roll(9000), rate: 19, discount: roll(500) },
    { name: 'Kochbuch', cents: 500 + roll(2000), rate: 7, quantity: 1 + roll(3) },
  ];
  const wishes = { lines, net: roll(4) === 0, buyer: { ...USUAL_ORDER.buyer, name: `Kundin ${index}` } };
  const sale = seller.stripe && roll(5) === 0 ? sellThroughStripe(seller, wishes) : { order: seller.shop.sell(wishes) };
  return { ...sale, totalCents: seller.shop.totalOf(sale.order), refunds: [] };
}

test('2,000 orders with lost, repeated and reordered events, failing sources and a killed instance', async () => {
  await using cleanUp = new AsyncDisposableStack();
  const world = cleanUp.adopt(await startWorld({ instances: 2 }), (it) => it.stop());
  const [roll, chance] = await Promise.all([diceFor(SEED), diceFor(SEED + 1)]);
  const stripe = { graceSeconds: 0, defaultVat: { vatRatePercent: 19 } };
  const sellers = await Promise.all(SHOPS.map((Shop) => world.open(Shop, Shop === FakeWooCommerce ? { stripe } : {})));
  const sales = sellers.map((seller) =>
    Array.from({ length: ORDERS_PER_SHOP }, (_, index) => sell(seller, index, roll)),
  );

  let isStormy = true;
  let outageEnds = 0;
  const fault = () => (Date.now() < outageEnds ? 503 : isStormy ? [429, 500, 'drop'][chance(300)] : undefined);
  for (const { shop, stripe } of sellers) {
    shop.fault = fault;
    shop.error = () => (isStormy && chance(50) === 0 ? (shop.tokens.clear(), THROTTLED) : undefined);
    if (stripe) stripe.account.fault = fault;
  }

  /** What goes to the instance that is down is lost, like any other event. */
  async function deliver(more = []) {
    const sends = sellers.flatMap((seller) => [
      ...seller.shop.takeEvents().map((event) => () => seller.deliver(event, chance(2))),
      ...(seller.stripe?.account.takeEvents() ?? []).map((event) => () => seller.stripe.deliver(event, chance(2))),
    ]);
    await pLimit(8).map(scrambled([...sends, ...more], roll), (send) => send().catch(() => {}));
  }

  const posts = sellers.flatMap((seller, at) =>
    sales[at]
      .filter(() => roll(10) === 0)
      .map(({ order, payment, totalCents }) => () => {
        const request = { idempotencyKey: seller.shop.keyOf(order), aliasKeys: payment && [payment.intent.id] };
        const lines = [line({ unitPriceCents: totalCents })];
        return seller.api.post('/v1/invoices', { ...request, pricesIncludeVat: true, lines });
      }),
  );
  await Promise.all([deliver(posts), sleep(500).then(() => world.crash())]);
  sellers.forEach(({ shop }, at) => {
    for (const { order, payment, refunds } of sales[at].filter(() => roll(8) === 0)) {
      for (const wish of [{ line: 1 }, { cents: 100 }, { cents: 100 }].slice(roll(3))) {
        refunds.push(shop.refund(order, wish));
        payment?.refund(refunds.at(-1));
      }
    }
  });
  outageEnds = Date.now() + 200;
  await deliver();
  isStormy = false;

  await Promise.all(
    sellers.map(async (seller, at) => {
      await seller.sync();
      if (seller.stripe) await seller.sync({}, 'stripe');
      await seller.idle(120_000);
      const documents = await seller.api.all('/v1/invoices');
      const invoices = new Map(documents.map((document) => [document.id, document]));
      const known = new Map((await seller.api.all(`/v1/${seller.shop.source}/sales`)).map((it) => [it.key, it]));
      const found = sales[at].map(({ order }) => {
        const { totals, state } = invoices.get(known.get(seller.shop.keyOf(order)).invoiceId);
        const credits = state.corrections.map(({ id }) => invoices.get(id).totals.grossCents);
        return [totals.grossCents, credits.sort(), state.openCents, state.payments.length];
      });
      expect(found).toEqual(
        sales[at].map(({ totalCents, refunds }) => [totalCents, refunds.toSorted(), 0, 1 + refunds.length]),
      );
      expect(documents).toHaveLength(ORDERS_PER_SHOP + sales[at].flatMap(({ refunds }) => refunds).length);
      for (const source of seller.stripe ? ['woocommerce', 'stripe'] : ['shopify']) {
        const { data } = await seller.report(source);
        expect(data).toHaveLength(sales[at].filter(({ payment }) => payment || source !== 'stripe').length);
        expect(data.filter(({ differenceCents, status }) => differenceCents !== 0 || status !== 'invoiced')).toEqual(
          [],
        );
      }
      expect(await seller.attention()).toEqual([]);
      expect(bodyOf(await seller.api.get('/v1/ledger/verify')).ok).toBe(true);
    }),
  );
}, 230_000);
