import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { thin } from '../../dist/test/stripe/fake/account.js';
import { barePayment, checkout, invoice } from '../../dist/test/stripe/fake/flows.js';
import { ERIKA } from '../../dist/test/stripe/fake/order.js';
import { bodyOf, eventually, line, RECIPIENT } from '../support/api.js';
import { startWorld } from './harness.js';

const SEED = Number(process.env.SEED ?? 1);
const SALES_PER_FLOW = 8;
const FAULTS = [429, 500, 'drop', ...Array.from({ length: 15 })];
const LINES = [
  { name: 'Lizenz', unitAmount: 1999, quantity: 3, discount: 500, tax: { percent: 19 } },
  { name: 'Handbuch', unitAmount: 2450, tax: { percent: 7 } },
];

const FLOWS = {
  Checkout: (account, order) => checkout(account, { ...order, shipping: { amount: 490, tax: { percent: 19 } } }),
  'a Payment Link': (account, order) => checkout(account, { ...order, paymentLink: true }),
  'Checkout with an invoice': (account, order) => checkout(account, { ...order, invoiceCreation: true }),
  'Checkout by SEPA': (account, order) => checkout(account, { ...order, delayed: true }),
  'a new subscription': (account, order) => checkout(account, { ...order, subscription: true }),
  'a renewal': (account, order) =>
    invoice(account, { ...order, subscription: 'sub_1', billingReason: 'subscription_cycle' }),
  'a sent invoice': (account, order) => invoice(account, { ...order, sent: true }),
  'a bare payment': (account, order) => barePayment(account, { ...order, amount: 9163 }),
};

/** How one sale's story goes. Each number in `dice` decides something about one delivery. */
const story = fc.record({
  shopPostsAt: fc.constantFrom(undefined, 0, 0.3, 1),
  late: fc.boolean(),
  refundsEarly: fc.boolean(),
  dice: fc.array(fc.nat(999), { minLength: 64, maxLength: 64 }),
});

let world;
beforeAll(async () => {
  world = await startWorld({ instances: 2 });
});
afterAll(() => world.stop());

async function play(seller, flow, index, { shopPostsAt, late, refundsEarly, dice }) {
  const { account } = seller;
  let throws = 0;
  const roll = () => dice[throws++ % dice.length];
  const shuffled = () =>
    account
      .takeEvents()
      .flatMap((event) => [event, event, thin(event)].slice(0, 1 + (roll() % 3)))
      .map((event) => [roll(), event])
      .sort(([a], [b]) => a - b)
      .map(([, event]) => event);

  const customer = { ...ERIKA, name: `Kundin ${index}` };
  const sale = flow(account, { lines: LINES, customer, metadata: { idempotencyKey: `order-${index}` } });
  const refunds = [];
  const payAndRefund = () => {
    if (sale.payment.intent.status !== 'succeeded') sale.settle();
    refunds.push(
      sale.payment.refund(1000).amount,
      sale.billing ? sale.billing.creditLine(1).total : sale.payment.refund(1000).amount,
    );
  };
  const post = async () => {
    const request = {
      // Stripe knows the shop's own key only from the metadata of an object that it shows.
      idempotencyKey: late ? sale.payment.intent.id : `order-${index}`,
      recipient: { ...RECIPIENT, name: customer.name },
      pricesIncludeVat: true,
      lines: [line({ unitPriceCents: sale.total })],
    };
    const answer = await seller.api.at(world.services.at(-(index % 2)).url).post('/v1/invoices', request);
    return bodyOf(answer, answer.status === 200 ? 200 : 201).id;
  };
  const send = (events) =>
    Promise.all(events.map((event) => sleep(roll() / 4).then(() => seller.deliver(event, roll()))));

  const lateIds = late ? [sale.billing?.invoice.id, sale.billing?.link.id, sale.session?.id] : [];
  for (const id of lateIds) account.hidden.add(id);
  if (refundsEarly) payAndRefund();
  const events = shuffled();
  const before = events.splice(0, Math.floor(events.length * (shopPostsAt ?? 0)));
  await send(before);
  const [postedId] = await Promise.all([shopPostsAt === undefined ? undefined : post(), send(events)]);
  for (const id of lateIds) account.hidden.delete(id);
  if (!refundsEarly) payAndRefund();
  await send(shuffled());
  return { sale, refunds, postedId };
}

describe.concurrent('events in any order, repeated, at two instances, with a failing Stripe', () => {
  test.for(Object.keys(FLOWS))('%s gets one invoice, and one credit note per refund', async (name, { expect }) => {
    const seed = SEED * 100 + Object.keys(FLOWS).indexOf(name);
    const seller = await world.connect({ graceSeconds: 3, defaultVat: { vatRatePercent: 19 } });
    const faults = await fc.sample(fc.constantFrom(...FAULTS), { seed, numRuns: 5000, unbiased: true });
    seller.account.fault = () => faults.pop();
    const stories = await fc.sample(story, { seed, numRuns: SALES_PER_FLOW, unbiased: true });
    const played = await Promise.all(stories.map((one, index) => play(seller, FLOWS[name], index, one)));
    await eventually(
      async () => (await seller.api.all('/v1/operations')).every((it) => it.status === 'succeeded'),
      55_000,
    );

    expect(await seller.documents()).toHaveLength(3 * SALES_PER_FLOW);
    expect((await seller.sales()).map(({ status }) => status)).toEqual(played.map(() => 'invoiced'));
    for (const { sale, refunds, postedId } of played) {
      const { invoiceId } = bodyOf(await seller.api.get(`/v1/idempotency-keys/${sale.payment.intent.id}`));
      const { totals, state, source, lines } = bodyOf(await seller.api.get(`/v1/invoices/${invoiceId}`));
      expect(postedId ?? invoiceId).toBe(invoiceId);
      expect(totals.grossCents).toBe(sale.total);
      if (source === 'stripe') expect(lines).toHaveLength(name === 'a bare payment' ? 1 : LINES.length);
      expect(state).toMatchObject({ paymentStatus: 'paid', openCents: 0, creditedCents: refunds[0] + refunds[1] });
      expect(state.corrections).toHaveLength(2);
      expect(state.payments).toHaveLength(3);
    }
  });

  test('a Stripe that does not answer delays a sale, and no other tenant', async ({ expect }) => {
    const [stuck, other] = await Promise.all([world.connect(), world.connect()]);
    const hangs = ['hang'];
    stuck.account.fault = () => hangs.pop();
    checkout(stuck.account, { subscription: true });
    checkout(other.account);
    const slow = stuck.catchUp().then(() => 'stuck');
    expect(await Promise.race([slow, other.catchUp().then(() => 'other')])).toBe('other');
    await slow;
    expect(await stuck.documents()).toEqual(['invoice 5950']);
  });
});
