import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { bodyOf } from '../support/api.js';
import { FakeShopify, money } from './fake/shopify.js';
import { FakeWooCommerce } from './fake/woocommerce.js';
import { startWorld } from './harness.js';

const FOLDER = new URL('../../../shared/shop-samples/', import.meta.url);
const SETTINGS = { startsOn: '2017-01-01' };
const RATE = { exchangeRate: 1.2 };

function sample(number) {
  const name = readdirSync(FOLDER).find((file) => file.startsWith(number));
  return JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8'));
}

/** Each document as its type, its total, and its VAT by tax case and rate. */
async function booksOf({ api }) {
  return (await api.all('/v1/invoices')).map(({ type, totals, vatBreakdown }) => {
    const vat = vatBreakdown.map((it) => `${it.taxCase} ${it.vatRatePercent}: ${it.vatCents}`).sort();
    return [type, totals.grossCents, ...vat].join(', ');
  });
}

describe.skipIf(!existsSync(FOLDER)).concurrent('orders recorded from real shops', () => {
  let world;
  beforeAll(async () => {
    world = await startWorld();
  });
  afterAll(() => world.stop());

  async function show(seller, order, refunds = []) {
    const { shop } = seller;
    shop.orders.set(order.id, order);
    for (const refund of refunds) shop.refunds.set(refund.id, refund);
    bodyOf(await seller.deliver(shop.signed(JSON.stringify(order))));
    await seller.idle();
    return seller.sale(order);
  }

  // prettier-ignore
  const GERMAN = [
    ['13', ['invoice, 6492, domestic 19: 664, domestic 7: 153', 'creditNote, 1166, domestic 7: 76', 'creditNote, 495, domestic 19: 79', 'creditNote, 500, domestic 19: 61, domestic 7: 8']],
    ['14', ['invoice, 6602, domestic 19: 1054']],
    ['16', ['invoice, 2850, domestic 19: 284, domestic 7: 70']],
    ['18', ['invoice, 3338, domestic 19: 350, domestic 7: 75', 'creditNote, 300, domestic 19: 48', 'creditNote, 3038, domestic 19: 302, domestic 7: 75']],
  ];
  test.for(GERMAN)('%s, with rounded amounts and with exact ones', async ([number, books], { expect }) => {
    const { order, orderDp6, refunds } = sample(number);
    for (const read of orderDp6 ? [order, orderDp6] : [order]) {
      const seller = await world.open(FakeWooCommerce, SETTINGS);
      await show(seller, read, refunds);
      expect([await booksOf(seller), (await seller.invoice(order)).state.openCents]).toEqual([books, 0]);
    }
  });

  test('15: cash on delivery waits until it is completed', async ({ expect }) => {
    const [seller, { order }] = [await world.open(FakeWooCommerce, SETTINGS), sample('15')];
    expect((await show(seller, order)).reason).toBe('NOT_PAID');
    await show(seller, { ...order, status: 'completed' });
    expect(await booksOf(seller)).toEqual(['invoice, 3789, domestic 19: 605']);
    expect((await seller.invoice(order)).state.openCents).toBe(3789);
  });

  test('17: exempt without a VAT ID waits for the money, and then for the ID', async ({ expect }) => {
    const [seller, { order }] = [await world.open(FakeWooCommerce, SETTINGS), sample('17')];
    expect((await show(seller, order)).reason).toBe('NOT_PAID');
    const paid = { ...order, status: 'processing', date_paid_gmt: order.date_created_gmt };
    expect((await show(seller, paid)).reason).toBe('VAT_UNKNOWN');
    await seller.decide(order, 'retry', { recipient: { vatId: 'ATU13585627' } });
    expect(await booksOf(seller)).toEqual(['invoice, 8811, intraEuGoods 0: 0']);
  });

  test('19: an edit after the payment', async ({ expect }) => {
    const [seller, { before, order }] = [await world.open(FakeWooCommerce, SETTINGS), sample('19')];
    for (const state of [before, order]) await show(seller, state);
    expect(await booksOf(seller)).toEqual([
      'invoice, 2493, domestic 19: 398',
      'cancellation, 2493, domestic 19: 398',
      'invoice, 3992, domestic 19: 398, domestic 7: 98',
    ]);
    expect((await seller.invoice(order)).state.openCents).toBe(1499);
  });

  test('20: the ping, and two orders under one delivery id', async ({ expect }) => {
    const { secret, requests } = sample('20');
    const seller = await world.open(FakeWooCommerce, { ...SETTINGS, webhookSecrets: [secret] });
    const answers = [];
    for (const { rawBody: body, headers } of requests) {
      const order = body.startsWith('{') && JSON.parse(body);
      if (order) seller.shop.orders.set(order.id, order);
      const own = Object.entries(headers).filter(([name]) => /^x-wc|type$/.test(name));
      answers.push(bodyOf(await seller.deliver({ body, headers: Object.fromEntries(own) })).stored);
    }
    await seller.idle();
    const totals = (await seller.api.all('/v1/woocommerce/sales')).map(({ totalCents }) => totalCents);
    expect([answers, totals.sort()]).toEqual([
      [false, true, true],
      [3789, 7088],
    ]);
  });

  // prettier-ignore
  test.for([
    ['09', 'EXCHANGE_RATE_MISSING', RATE, ['invoice, 30445, export 0: 0', 'creditNote, 810, export 0: 0', 'creditNote, 1620, export 0: 0']],
    ['10', 'EXCHANGE_RATE_MISSING', RATE, ['invoice, 2800, export 0: 0']],
    ['11', 'EXCHANGE_RATE_MISSING', RATE, ['invoice, 119850, export 0: 0', ...[2700, 1800, 11700, 6300].map((cents) => `creditNote, ${cents}, export 0: 0`)]],
    ['12', 'EXCHANGE_RATE_MISSING', RATE, ['invoice, 1450, export 0: 0']],
  ])('%s: dollars need a rate', async ([number, reason, retry, books], { expect }) => {
    const seller = await world.open(FakeWooCommerce, { ...SETTINGS, tenant: { mode: 'sandbox' } });
    const { order, refunds } = sample(number);
    // Sample 09 has only the order's own list of its refunds.
    const listed = order.refunds.map(({ id, total }) => ({ id, amount: total.slice(1), date_created_gmt: order.date_modified_gmt }));
    expect((await show(seller, order, refunds ?? listed)).reason).toBe(reason);
    await seller.decide(order, 'retry', retry);
    expect([await booksOf(seller), (await seller.invoice(order)).state.openCents]).toEqual([books, 0]);
  });

  test.for(['10', '12'])('%s: a test order takes no live number', async (number, { expect }) => {
    expect((await show(await world.open(FakeWooCommerce, SETTINGS), sample(number).order)).reason).toBe('TEST_ORDER');
  });

  const centsOf = (amount) => Math.round(100 * amount);

  /** Plays an order of Shopify's older REST API in the fake store, with the recorded total. */
  function replay(shop, order) {
    const { name, address1: street, zip: postcode, city, country_code: country } = order.shipping_address;
    const played = shop.sell({
      lines: order.line_items.map(({ name, price, quantity, discount_allocations: discounts = [] }) => {
        return {
          name,
          quantity,
          cents: centsOf(price),
          discount: discounts.reduce((sum, it) => sum + centsOf(it.amount), 0),
        };
      }),
      shipping: { cents: centsOf(order.shipping_lines[0].price) },
      buyer: { name, street, postcode, city, country },
      currency: order.currency,
      net: !order.taxes_included,
      fields: { test: order.test },
    });
    played.totalPriceSet.presentmentMoney.amount = order.total_price;
    return played;
  }

  test('01, 03: stacked discounts, a refund of the shipping alone, and one of the rest', async ({ expect }) => {
    const seller = await world.open(FakeShopify, SETTINGS);
    const order = replay(seller.shop, sample('01').order);
    await seller.catchUp();
    seller.shop.refund(order, { cents: centsOf(sample('03').refund.transactions[0].amount) });
    seller.shop.refund(order, { cents: 180_138, line: 1, quantity: 2, shipping: true });
    seller.shop.cancel(order);
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 180638', 'creditNote 500', 'creditNote 180138']);
    expect([(await seller.invoice(order)).state.paymentStatus, await seller.attention()]).toEqual(['cancelled', []]);
  });

  test.for([
    ['live', 'TEST_ORDER'],
    ['sandbox', 'VAT_UNKNOWN'],
  ])('02: a test order to Poland without tax lines, for a %s tenant', async ([mode, reason], { expect }) => {
    const seller = await world.open(FakeShopify, { ...SETTINGS, tenant: { mode } });
    const order = replay(seller.shop, sample('02').order);
    await seller.catchUp();
    expect(await seller.sale(order)).toMatchObject({ reason, totalCents: 47_000 });
  });

  test.for(['live', 'sandbox'])('04, 05: test notifications make no sale for a %s tenant', async (mode, { expect }) => {
    const seller = await world.open(FakeShopify, { ...SETTINGS, tenant: { mode } });
    for (const { body, topic } of [sample('04'), sample('05')]) {
      const event = seller.shop.signed(JSON.stringify(body), topic);
      bodyOf(await seller.deliver({ ...event, headers: { ...event.headers, 'x-shopify-test': 'true' } }));
    }
    await seller.idle();
    expect([await seller.api.all('/v1/shopify/sales'), await seller.attention()]).toEqual([[], []]);
  });

  const CANADIAN = {
    name: 'Erika Muster',
    street: '1 Front St',
    postcode: 'M5J 2X5',
    city: 'Toronto',
    region: 'ON',
    country: 'CA',
  };

  test("06: a removed unit halves the sale, and Ontario's tax is no German VAT", async ({ expect }) => {
    const seller = await world.open(FakeShopify, SETTINGS);
    const lines = [{ name: 'Item', cents: 10_000, quantity: 2, rate: 13 }];
    const order = seller.shop.sell({ lines, shipping: null, net: true, currency: 'CAD', buyer: CANADIAN });
    for (const [state, totalCents] of [
      [sample('06').before, 22_600],
      [sample('06').order, 11_300],
    ]) {
      order.lineItems.nodes[0].currentQuantity = state.lineItems.nodes[0].currentQuantity;
      seller.shop.change(order).currentTotalPriceSet = money(centsOf(state.currentTotalPriceSet.shopMoney.amount));
      await seller.catchUp();
      expect(await seller.sale(order)).toMatchObject({ reason: 'FOREIGN_TAX', totalCents });
    }
  });

  test('07: the sale is in the currency that the customer pays in', async ({ expect }) => {
    const seller = await world.open(FakeShopify, SETTINGS);
    const lines = [{ name: 'Item', cents: 800, rate: 12.5 }];
    const order = seller.shop.sell({ lines, shipping: null, net: true, paid: false, currency: 'USD', buyer: CANADIAN });
    const { lineItems, totalPriceSet, currentTotalPriceSet } = sample('07').order;
    Object.assign(order, { totalPriceSet, currentTotalPriceSet, currencyCode: 'CAD' });
    Object.assign(order.lineItems.nodes[0], lineItems.nodes[0]);
    await seller.catchUp();
    expect(await seller.sale(order)).toMatchObject({ reason: 'NOT_PAID', currency: 'USD', totalCents: 900 });
  });

  test('08: a refund of a unit and the shipping', async ({ expect }) => {
    const seller = await world.open(FakeShopify, SETTINGS);
    const lines = [{ name: 'Item', cents: 1000, quantity: 2 }];
    const order = seller.shop.sell({
      lines,
      shipping: { cents: 500 },
      currency: 'CAD',
      buyer: CANADIAN,
      gateway: 'manual',
    });
    const cents = centsOf(sample('08').refund.totalRefundedSet.shopMoney.amount);
    seller.shop.refund(order, { line: 0, shipping: true, cents });
    await seller.catchUp();
    expect(await booksOf(seller)).toEqual(['invoice, 2500, export 0: 0', 'creditNote, 1500, export 0: 0']);
  });
});
