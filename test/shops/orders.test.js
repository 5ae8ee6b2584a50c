import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { barePayment } from '../../dist/test/stripe/fake/flows.js';
import { bodyOf, createTenant, eventually, line } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { USUAL_ORDER } from './fake/server.js';
import { FakeShopify } from './fake/shopify.js';
import { FakeWooCommerce } from './fake/woocommerce.js';
import { sellThroughStripe, startWorld } from './harness.js';

const DAY_MS = 86_400_000;
const TWO_RATES = [
  { name: 'Pfanne', cents: 3999, rate: 19 },
  { name: 'Kochbuch', cents: 1499, quantity: 2, discount: 668, rate: 7 },
];
const BOOK = { name: 'Kochbuch', cents: 1499, rate: 7 };
const STRIPE = { defaultVat: { vatRatePercent: 19 } };

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.stop());

const moneyOf = ({ state }) => state.payments.map(({ method, amountCents }) => `${method} ${amountCents}`);
const ratesOf = ({ vatBreakdown }) =>
  vatBreakdown.map((it) => `${it.vatRatePercent}: ${it.netCents + it.vatCents}`).sort();

describe.concurrent.for([FakeWooCommerce, FakeShopify])('%o', (Shop) => {
  /** A seller whose one order has been worked on. The usual one comes to 24.93. */
  async function sold(wishes, settings) {
    const seller = await world.open(Shop, settings);
    const order = seller.shop.sell(wishes);
    await seller.catchUp();
    return { seller, shop: seller.shop, order };
  }

  test('an order gets one invoice, and each refund one credit note at the rates it names', async ({ expect }) => {
    const { seller, shop, order } = await sold({ lines: TWO_RATES });
    shop.refund(order, { line: 1 });
    shop.refund(order, { cents: 500 });
    const events = shop.takeEvents();
    await Promise.all([...events, ...events].map((event) => seller.deliver(event)));
    await seller.idle();
    await seller.sync();
    const [invoice, returned, goodwill, ...others] = await seller.api.all('/v1/invoices');
    expect(invoice).toMatchObject({ source: shop.source, idempotencyKey: shop.keyOf(order), state: { openCents: 0 } });
    expect([invoice, returned, goodwill].map(ratesOf)).toEqual([
      ['19: 4494', '7: 2330'],
      ['7: 1165'],
      ['19: 397', '7: 103'],
    ]);
    expect([returned.lines[0].name, returned.lines[0].quantity, others]).toEqual(['Kochbuch', 1, []]);
    expect((await seller.report()).totals).toMatchObject({
      [`${shop.source}Cents`]: 6824,
      reversedCents: -1665,
      differenceCents: 0,
    });
  });

  test('a refund beyond its lines spreads the rest over all rates', async ({ expect }) => {
    const { seller, shop, order } = await sold({ lines: TWO_RATES });
    shop.refund(order, { line: 1, cents: 1665 });
    await seller.catchUp();
    expect(ratesOf((await seller.api.all('/v1/invoices'))[1])).toEqual(['19: 397', '7: 1268']);
  });

  test('an order on account is invoiced, open, once it is fulfilled', async ({ expect }) => {
    const { seller, shop, order } = await sold({ paid: false, gateway: 'invoice' });
    expect([(await seller.sale(order)).reason, (await seller.report()).data]).toEqual(['NOT_PAID', []]);
    shop.fulfil(order);
    await seller.catchUp();
    expect((await seller.invoice(order)).state).toMatchObject({ paymentStatus: 'open', openCents: 2493 });
    const part = { idempotencyKey: 'bank', amountCents: 1000, method: 'transfer' };
    bodyOf(await seller.api.post(`/v1/invoices/${(await seller.sale(order)).invoiceId}/payments`, part), 201);
    if (Shop === FakeShopify) shop.pay(order);
    else shop.change(order, { date_paid_gmt: new Date(Date.now() + 60_000).toISOString().slice(0, 19) });
    await seller.catchUp();
    await seller.decide(order, 'retry');
    expect(moneyOf(await seller.invoice(order))).toEqual(['transfer 1000', 'transfer 1493']);
  });

  test('with issueWhen fulfilled, a paid order waits, and one that is paid back gets no document', async ({
    expect,
  }) => {
    const { seller, shop, order } = await sold({}, { issueWhen: 'fulfilled' });
    const returned = shop.sell();
    shop.refund(returned, { cents: 2493 });
    expect((await seller.sale(order)).reason).toBe('NOT_FULFILLED');
    shop.fulfil(order);
    await seller.catchUp();
    expect([await seller.documents(), (await seller.sale(returned)).reason]).toEqual([['invoice 2493'], 'CANCELLED']);
    expect([(await seller.invoice(order)).state.paymentStatus, await seller.attention()]).toEqual(['paid', []]);
  });

  test('a redeemed gift card is a payment', async ({ expect }) => {
    const { seller, order } = await sold({ giftCard: 2000, gateway: 'paypal' });
    const invoice = await seller.invoice(order);
    expect([invoice.totals.grossCents, moneyOf(invoice)]).toEqual([2493, ['voucher 2000', 'online 493']]);
    expect(invoice.payments[1].provider).toBe('paypal');
  });

  test('a cancellation cancels an unpaid invoice, and waits for the refund of a paid one', async ({ expect }) => {
    const { seller, shop, order } = await sold();
    const [unpaid, neverDue] = [
      shop.sell({ paid: false, gateway: 'invoice', lines: [BOOK] }),
      shop.sell({ paid: false }),
    ];
    shop.fulfil(unpaid);
    await seller.catchUp();
    for (const each of [order, unpaid, neverDue]) shop.cancel(each);
    await seller.catchUp();
    expect([await seller.attention(), (await seller.sale(neverDue)).reason]).toEqual([
      ['ORDER_CANCELLED'],
      'NEVER_PAID',
    ]);
    shop.refund(order, { cents: 2493 });
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 2493', 'invoice 1994', 'cancellation 1994', 'creditNote 2493']);
    expect([await seller.attention(), (await seller.report()).totals.differenceCents]).toEqual([[], 0]);
  });

  test('an edit replaces the invoice, and does not charge again what was credited', async ({ expect }) => {
    const { seller, shop, order } = await sold();
    shop.refund(order, { line: 0 });
    await seller.catchUp();
    shop.addLine(order, BOOK);
    await seller.catchUp();
    await seller.decide(order, 'retry');
    expect(await seller.documents()).toEqual(['invoice 2493', 'creditNote 999', 'cancellation 1494', 'invoice 2993']);
    expect((await seller.invoice(order)).state.openCents).toBe(1499);
    shop.refund(order, { line: 1 });
    await seller.catchUp();
    expect(ratesOf((await seller.api.all('/v1/invoices')).at(-1))).toEqual(['7: 1499']);
    expect([await seller.attention(), (await seller.report()).totals.differenceCents]).toEqual([[], 0]);
  });

  test('the refund of a line that an edit removed needs no credit note', async ({ expect }) => {
    const { seller, shop, order } = await sold({ lines: TWO_RATES });
    shop.removeLine(order, 1);
    await seller.catchUp();
    expect([(await seller.invoice(order)).state.openCents, await seller.attention()]).toEqual([-2330, ['refundOwed']]);
    shop.refund(order, { cents: 2330 + 100 });
    await seller.catchUp();
    await seller.decide(order, 'retry');
    expect(await seller.documents()).toEqual(['invoice 6824', 'cancellation 6824', 'invoice 4494', 'creditNote 100']);
    expect([await seller.attention(), (await seller.report()).totals.differenceCents]).toEqual([[], 0]);
  });

  test('a new address replaces the invoice, but an erased one and a correction by hand stay', async ({ expect }) => {
    const { seller, shop, order } = await sold();
    shop.move(order, { ...USUAL_ORDER.buyer, street: 'Neuer Weg 2' });
    await seller.catchUp();
    const { id, recipient } = await seller.invoice(order);
    expect(recipient.street).toBe('Neuer Weg 2');
    const byHand = { idempotencyKey: 'typo', recipient: { name: 'Erika Mustermann' } };
    bodyOf(await seller.api.post(`/v1/invoices/${id}/replacement`, byHand), 201);
    shop.addLine(order, BOOK);
    await seller.catchUp();
    shop.move(order, { name: '', country: 'DE' });
    await seller.catchUp();
    expect(await seller.invoice(order)).toMatchObject({ recipient: byHand.recipient, totals: { grossCents: 3992 } });
    expect(await seller.documents()).toHaveLength(7);
  });

  test('a gift card is sold, refunded, and left out of a replacement', async ({ expect }) => {
    const card = { name: 'Gutschein', cents: 2500, isGiftCard: true, meta: { wc_gc_giftcard_to: 'max@example.com' } };
    const { seller, shop, order } = await sold({ lines: [BOOK, card], net: true });
    shop.refund(order, { line: 1 });
    await seller.catchUp();
    shop.addLine(order, { name: 'Tasse', cents: 1190, rate: 19 });
    await seller.catchUp();
    const [, credit, , replacement] = await seller.api.all('/v1/invoices');
    expect(credit.vatBreakdown).toMatchObject([{ taxCase: 'voucher', netCents: 2500 }]);
    expect([replacement.totals.grossCents, await seller.attention()]).toEqual([shop.totalOf(order) - 2500, []]);
  });

  test("a buyer's odd text is cleaned, and an order of a closed month is dated today", async ({ expect }) => {
    const seller = await world.open(Shop);
    bodyOf(await seller.api.post('/v1/periods/close', { through: '2026-06-30' }));
    const buyer = { ...USUAL_ORDER.buyer, name: 'Zoë\u0000O’Brien 🙂', postcode: ' 51147 ' };
    const lines = [{ ...BOOK, name: `<b>${'ä'.repeat(300)}\u001f` }];
    const order = seller.shop.sell({ buyer, lines, at: Date.parse('2026-06-15T12:00Z') });
    await seller.sync();
    const { issueDate, deliveryDate, recipient, state } = await seller.invoice(order);
    expect([issueDate > '2026-06-30', deliveryDate, state.openCents]).toEqual([true, '2026-06-15', 0]);
    expect(recipient).toMatchObject({ name: expect.stringMatching(/^Zoë O’Brien/), postcode: '51147' });
  });

  test('what would need a guess takes no number, and a retry or the list settles it', async ({ expect }) => {
    const untaxed = { lines: [{ name: 'Solarmodul', cents: 9900 }], shipping: null };
    const { seller, shop, order } = await sold(untaxed);
    const other = shop.sell(untaxed);
    await seller.catchUp();
    const [entry] = await seller.api.all('/v1/attention');
    expect(entry).toMatchObject({ kind: 'stuckSale', subject: { key: shop.keyOf(other), reason: 'VAT_UNKNOWN' } });
    bodyOf(await seller.api.post(`/v1/attention/${entry.id}/dismiss`));
    expect((await seller.decide(order, 'retry', { defaultVat: { vatCategory: 'Z' } })).invoiceNumber).toMatch(/-1$/);
    expect([(await seller.sale(other)).reason, await seller.attention()]).toEqual(['DISMISSED', []]);
  });

  test('a REST call under the key of the order meets it, before or after', async ({ expect }) => {
    const { seller, shop, order } = await sold();
    const early = shop.sell({ buyer: { ...USUAL_ORDER.buyer, name: 'Max Muster' } });
    const post = (it) =>
      seller.api.post('/v1/invoices', {
        idempotencyKey: shop.keyOf(it),
        pricesIncludeVat: true,
        lines: [line({ unitPriceCents: 2493 })],
      });
    expect(bodyOf(await post(order)).id).toBe((await seller.sale(order)).invoiceId);
    const { id } = bodyOf(await post(early), 201);
    await seller.catchUp();
    expect(await seller.invoice(early)).toMatchObject({ id, state: { paymentStatus: 'paid' } });
    expect(await seller.documents()).toHaveLength(2);
  });

  test('a sync finds what no webhook announced, page by page, and nothing from before the start', async ({
    expect,
  }) => {
    const seller = await world.open(Shop, { startsOn: '2026-03-01' });
    const { shop } = seller;
    const early = shop.sell({ at: Date.parse('2026-02-28T22:59:59Z') });
    const orders = Array.from({ length: 260 }, () => shop.sell({ at: Date.parse('2026-02-28T23:00:00Z') }));
    for (const order of [early, ...orders.slice(0, 3)]) shop.refund(order, { cents: 100 });
    await seller.sync();
    expect([(await seller.documents()).length, await seller.attention()]).toEqual([263, ['REFUND_WITHOUT_INVOICE']]);
    shop.calls.length = 0;
    await seller.sync();
    // The pages, the webhooks, and the orders that have only just changed.
    expect(shop.calls.length).toBeLessThanOrEqual(3 + 1 + 4);
  });

  test('200 lines and their refund arrive whole', async ({ expect }) => {
    const lines = Array.from({ length: 200 }, (_, at) => ({
      name: `Teil ${at}`,
      cents: 100 + at,
      rate: at % 2 ? 7 : 19,
    }));
    const { seller, shop, order } = await sold({ lines });
    const { lines: issued, totals } = await seller.invoice(order);
    expect([issued.map(({ name }) => name), totals.grossCents]).toEqual([
      lines.map(({ name }) => name),
      shop.totalOf(order),
    ]);
    shop.refund(order, { line: 199 });
    await seller.catchUp();
    expect(ratesOf((await seller.api.all('/v1/invoices'))[1])).toEqual(['7: 299']);
  });

  test('an invoiced order that the shop no longer shows is not passed over', async ({ expect }) => {
    const { seller, shop, order } = await sold();
    shop.change(order);
    shop.orders.clear();
    await seller.catchUp();
    expect(await seller.attention()).toEqual(['orderUnreadable']);
  });

  test('every bad signature gets the same 400, and nothing is stored', async ({ expect }) => {
    const { shop, api, deliver } = await world.open(Shop);
    const { body, headers } = shop.signed('{"id":1}');
    const strangers = world.shops.open(Shop).signed(body);
    const answers = await Promise.all([
      deliver({ body, headers: {} }),
      deliver({ body: `${body} `, headers }),
      deliver(strangers),
      api.post(`/v1/${shop.source}/webhook/${randomUUID()}`, body, headers),
    ]);
    expect(new Set(answers.map((it) => `${it.status} ${it.body.code}`))).toEqual(
      new Set([`400 ${shop.source.toUpperCase()}_SIGNATURE_INVALID`]),
    );
    expect((await deliver(shop.signed('{"id":1}', 'products/update'))).body).toEqual({ stored: false });
    expect(await api.all('/v1/operations')).toEqual([]);
  });

  test('refused credentials ask for a person, new ones resume the work, and none is ever shown', async ({ expect }) => {
    const { seller, shop } = await sold();
    const name = Shop === FakeShopify ? 'clientSecret' : 'consumerSecret';
    const old = shop[name];
    shop.sell();
    shop[name] += '0';
    shop.tokens?.clear();
    bodyOf(await seller.deliver(shop.takeEvents()[0]));
    const problem = await eventually(async () => (await seller.api.get(`/v1/${shop.source}`)).body.problem);
    expect([problem.code, await seller.attention()]).toEqual([
      `${shop.source.toUpperCase()}_KEY_REFUSED`,
      ['sourceRefused'],
    ]);
    bodyOf(await seller.api.put(`/v1/${shop.source}`, { url: shop.url, [name]: ` ${shop[name]}\n` }));
    await seller.idle();
    expect([(await seller.documents()).length, await seller.attention()]).toEqual([2, []]);
    const shown = await Promise.all(
      [shop.source, 'audit-log', 'operations'].map((path) => seller.api.get(`/v1/${path}`)),
    );
    const stored = world.databaseUrl ? await sql(world.databaseUrl, 'SELECT * FROM source_connections') : [];
    expect(JSON.stringify([shown.map(({ text }) => text), stored, world.services[0].log()])).not.toContain(old);
  });

  test('connecting says what is wrong, and old secrets go to no new address', async ({ expect }) => {
    const { shop, api } = await world.open(Shop);
    const [secret] = Object.keys(shop.connection).filter((name) => name.endsWith('Secret'));
    const other = world.shops.open(Shop);
    const put = async (body) => {
      const { status, body: answer } = await api.put(`/v1/${shop.source}`, body);
      return `${status} ${answer.errors?.[0].path}`;
    };
    expect(await put({ ...shop.connection, [secret]: `${shop[secret]}0` })).toMatch(/^422 (consumerKey|clientSecret)$/);
    expect(await put({ ...shop.connection, url: `${shop.url}/blog` })).toBe('422 url');
    expect([await put({ url: other.url }), other.calls]).toEqual([expect.stringMatching(/^400 /), []]);
    expect(await put({ url: `${shop.url}/admin/` })).toBe('200 undefined');
    shop.fault = () => 503;
    expect(await put(shop.connection)).toBe('422 url');
  });

  test('a sale from around a restore waits for a person', async ({ expect, skip }) => {
    skip(!world.databaseUrl, 'needs a PostgreSQL server');
    const seller = await world.open(Shop);
    const tenantId = seller.webhookPath.split('/').at(-1);
    const [since, heldAt] = [new Date(Date.now() - DAY_MS), new Date()];
    const order = seller.shop.sell({ at: Date.now() - 60_000 });
    await sql(world.databaseUrl, 'UPDATE tenants SET hold = $2 WHERE id = $1', [
      tenantId,
      { cause: 'restore', since, heldAt },
    ]);
    await sql(world.databaseUrl, 'UPDATE ledgers SET set_up = DEFAULT WHERE tenant_id = $1', [tenantId]);
    bodyOf(await seller.api.post(`/v1/tenants/${tenantId}/resume`, { lastNumbers: [`RE-${heldAt.getFullYear()}-1`] }));
    await seller.catchUp();
    expect([await seller.attention(), await seller.documents()]).toEqual([['POSSIBLY_LOST'], []]);
    expect((await seller.decide(order, 'retry')).status).toBe('invoiced');
  });
});

describe.concurrent('WooCommerce alone', () => {
  test.for([
    { dropsHeader: true },
    { plainLinks: true },
    { dropsHeader: true, plainLinks: true, lacksRefundList: true },
  ])('a host with %o', async (quirks, { expect }) => {
    const seller = await world.open(
      class extends FakeWooCommerce {
        quirks = quirks;
      },
    );
    for (const order of [seller.shop.sell(), seller.shop.sell()]) seller.shop.refund(order, { cents: 100 });
    await seller.sync();
    expect(await seller.documents()).toHaveLength(4);
    expect(seller.shop.calls.some(({ query }) => query.has('consumer_secret'))).toBe(Boolean(quirks.dropsHeader));
  });

  test('the ping gets 200, and a webhook that was switched off is noticed', async ({ expect }) => {
    const seller = await world.open(FakeWooCommerce);
    const ping = { body: 'webhook_id=1', headers: { 'content-type': 'application/x-www-form-urlencoded' } };
    expect(bodyOf(await seller.deliver(ping))).toEqual({ stored: false });
    const { webhook, webhookUrl } = bodyOf(await seller.api.get('/v1/woocommerce'));
    expect([webhook, await seller.attention()]).toEqual(['missing', []]);
    for (const [status, attention] of [
      ['disabled', ['webhookOff']],
      ['active', []],
      [undefined, ['webhookOff']],
    ]) {
      seller.shop.webhooks = status ? [{ topic: 'order.updated', delivery_url: webhookUrl, status }] : [];
      await seller.sync();
      expect(await seller.attention()).toEqual(attention);
    }
  });

  test('an edit that leaves the date alone, a deleted refund and a reused id are all seen', async ({ expect }) => {
    const seller = await world.open(FakeWooCommerce);
    const { shop } = seller;
    const [edited, refunded, lost] = [shop.sell(), shop.sell(), shop.sell()];
    shop.refund(refunded, { cents: 100 });
    await seller.catchUp();
    const { date_modified_gmt } = edited;
    Object.assign(shop.addLine(edited, BOOK), { date_modified_gmt });
    shop.deleteRefunds(refunded);
    shop.orders.set(lost.id, { ...shop.sell({ lines: [BOOK] }), id: lost.id });
    await seller.sync();
    expect((await seller.attention()).sort()).toEqual(['CREDIT_NOTE_VOIDED', 'ID_REUSED']);
    expect((await seller.invoice(edited)).state.openCents).toBe(1499);
    shop.refund(refunded, { cents: 100 });
    await seller.sync();
    expect((await seller.invoice(refunded)).state).toMatchObject({ creditedCents: 100, openCents: 0 });
    expect(await seller.attention()).toEqual(['ID_REUSED']);
  });

  test('a payment that fails after its invoice, and an order in the trash, ask for a person', async ({ expect }) => {
    const seller = await world.open(FakeWooCommerce);
    const orders = { failed: seller.shop.sell(), trash: seller.shop.sell() };
    await seller.catchUp();
    for (const [status, order] of Object.entries(orders)) seller.shop.change(order, { status });
    await seller.catchUp();
    expect((await seller.attention()).sort()).toEqual(['ORDER_DELETED', 'PAYMENT_FAILED']);
  });

  test('two orders that name one payment are not folded into one', async ({ expect }) => {
    const seller = await world.open(FakeWooCommerce);
    const [, second] = [1, 2].map(() => seller.shop.sell({ gateway: 'stripe', meta: { _stripe_intent_id: 'pi_1' } }));
    await seller.sync();
    expect([await seller.attention(), await seller.documents()]).toEqual([['KEY_CONFLICT'], ['invoice 2493']]);
    await seller.decide(second, 'retry', { distinctSale: true });
    expect((await seller.invoice(second)).state.openCents).toBe(2493);
  });
});

describe.concurrent('Shopify alone', () => {
  const THROTTLED = { message: 'Throttled', extensions: { code: 'THROTTLED' } };
  const denied = (...path) => ({
    message: `Access denied for ${path.at(-1)} field.`,
    path,
    extensions: { code: 'ACCESS_DENIED' },
  });

  test('an expired token is renewed, throttling is waited out, and payment terms are optional', async ({ expect }) => {
    const seller = await world.open(FakeShopify);
    const errors = [THROTTLED, THROTTLED, denied('order', 'paymentTerms')];
    seller.shop.tokens.clear();
    seller.shop.error = () => errors.shift();
    seller.shop.sell();
    await seller.catchUp();
    expect([await seller.documents(), errors]).toEqual([['invoice 2493'], []]);
  });

  test('connecting names a missing scope or permission', async ({ expect }) => {
    const [api, shop] = [await createTenant(world.services[0].url), world.shops.open(FakeShopify)];
    const refusal = async () => bodyOf(await api.put('/v1/shopify', shop.connection), 422).detail;
    shop.scope = 'write_orders';
    expect(await refusal()).toContain('lacks the scope read_customers.');
    shop.scope += ',read_customers';
    shop.error = () => denied('orders', 'billingAddress');
    expect(await refusal()).toContain('billingAddress');
  });

  test('webhooks are subscribed, and again when Shopify has dropped them', async ({ expect }) => {
    const seller = await world.open(FakeShopify);
    const { shop } = seller;
    const subscribed = shop.subscriptions.splice(0);
    expect(subscribed).toContainEqual({ topic: 'REFUNDS_CREATE', uri: seller.api.url + seller.webhookPath });
    await seller.sync();
    expect([shop.subscriptions.splice(0), await seller.attention()]).toEqual([subscribed, []]);
    shop.subscribe = () => [{ message: 'Address is invalid' }];
    await seller.sync();
    expect(await seller.attention()).toEqual(['webhookOff']);
  });

  test('a pending refund waits, and one that goes back by two ways is one credit note', async ({ expect }) => {
    const seller = await world.open(FakeShopify);
    const { shop } = seller;
    const order = shop.sell({ giftCard: 500 });
    shop.refund(order, { line: 0, shipping: true, status: 'PENDING', toGiftCard: 500 });
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 2493']);
    order.refunds[0].transactions.nodes[0].status = 'SUCCESS';
    shop.change(order);
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 2493', 'creditNote 1494']);
    expect(moneyOf(await seller.invoice(order)).sort()).toEqual([
      'online -994',
      'online 1993',
      'voucher -500',
      'voucher 500',
    ]);
  });

  test.for(['shop', 'stripe'])(
    'a look-alike from Stripe waits for a person, with the %s first',
    async (first, { expect }) => {
      const seller = await world.open(FakeShopify, { stripe: STRIPE });
      const { shop, stripe } = seller;
      const order = shop.sell();
      const { payment } = barePayment(stripe.account, { amount: 2493 });
      for (const side of first === 'shop' ? [seller, stripe] : [stripe, seller]) await side.catchUp();
      expect([await seller.attention(), await seller.documents()]).toEqual([['POSSIBLE_DUPLICATE'], ['invoice 2493']]);
      const joined = { invoiceId: (await seller.api.all('/v1/invoices'))[0].number };
      await (first === 'shop' ? stripe.decide('retry', joined) : seller.decide(order, 'retry', joined));
      payment.refund(shop.refund(order, { cents: 500 }));
      await Promise.all([stripe.catchUp(), seller.catchUp()]);
      await seller.idle();
      expect([await seller.attention(), await seller.documents()]).toEqual([[], ['invoice 2493', 'creditNote 500']]);
      expect((await seller.invoice(order)).state).toMatchObject({ openCents: 0, payments: { length: 2 } });
    },
  );
});

describe.concurrent('one sale, three reporters', () => {
  const ORDERS = [
    'shop stripe rest',
    'shop rest stripe',
    'stripe shop rest',
    'stripe rest shop',
    'rest shop stripe',
    'rest stripe shop',
  ];
  const CASES = ORDERS.flatMap((order, at) => [
    [order, at % 2 ? 'order' : 'payment', true],
    [order, at % 2 ? 'payment' : 'order', false],
  ]);

  test.for(CASES)(
    "%s, posted under the %s's key; the payment names the shop: %s",
    async ([sequence, keyed, namesShop], { expect }) => {
      const seller = await world.open(FakeWooCommerce, { stripe: { ...STRIPE, graceSeconds: namesShop ? 0 : 600 } });
      const { shop, stripe } = seller;
      const { order, payment } = sellThroughStripe(seller, {}, { namesShop });
      const inTurn = async (rest) => {
        for (const name of sequence.split(' ')) await { shop: seller.catchUp, stripe: stripe.catchUp, rest }[name]();
        await seller.idle();
      };
      let invoiceId;
      await inTurn(async () => {
        const paid = {
          amountCents: 2493,
          method: 'card',
          reference: keyed === 'payment' ? payment.intent.id : undefined,
        };
        const idempotencyKey = keyed === 'payment' ? 'checkout-1' : shop.keyOf(order);
        const request = {
          idempotencyKey,
          pricesIncludeVat: true,
          lines: [line({ unitPriceCents: 2493 })],
          payments: [paid],
        };
        invoiceId = (await seller.api.post('/v1/invoices', request)).body.id;
      });
      const refund = payment.refund(500);
      order.meta_data.push({ key: '_stripe_refund_id', value: refund.id });
      shop.refund(order, { cents: 500 });
      await inTurn(() =>
        seller.api.post(`/v1/invoices/${invoiceId}/credit-notes`, { idempotencyKey: refund.id, grossCents: 500 }),
      );
      payment.refund(shop.refund(order, { cents: 500 }));
      await inTurn(() => {});

      expect(await seller.documents()).toEqual(['invoice 2493', 'creditNote 500', 'creditNote 500']);
      expect(await seller.invoice(order)).toMatchObject({
        id: invoiceId,
        state: { openCents: 0, payments: { length: 3 } },
      });
      expect([await seller.attention(), (await stripe.sale()).invoiceId]).toEqual([[], invoiceId]);
      for (const source of ['woocommerce', 'stripe'])
        expect((await seller.report(source)).totals.differenceCents).toBe(0);
    },
  );

  test("a refund by hand does not use up the credit note of Stripe's equal one", async ({ expect }) => {
    const seller = await world.open(FakeWooCommerce, { stripe: STRIPE });
    const { order, payment } = sellThroughStripe(seller);
    seller.shop.refund(order, { cents: 500 });
    const { id } = payment.refund(500);
    await seller.catchUp();
    await seller.stripe.catchUp();
    seller.shop.refund(order, { cents: 500, meta: { _stripe_refund_id: id } });
    await seller.catchUp();
    expect((await seller.invoice(order)).state).toMatchObject({ creditedCents: 1000, openCents: 0 });
  });

  test("Stripe waits for an order's fulfilment without a deadline, and still invoices its own sales", async ({
    expect,
  }) => {
    const seller = await world.open(FakeWooCommerce, { stripe: STRIPE, issueWhen: 'fulfilled' });
    const { order, payment } = sellThroughStripe(seller, { lines: TWO_RATES });
    payment.charge.created -= 3 * 86_400;
    await seller.stripe.catchUp();
    expect(await seller.attention()).toEqual(['INVOICE_MISSING']);
    await seller.catchUp();
    expect([await seller.attention(), await seller.documents()]).toEqual([[], []]);
    seller.shop.fulfil(order);
    await seller.catchUp();
    barePayment(seller.stripe.account, { amount: 1190, metadata: { site_url: 'https://other.example' } });
    await seller.stripe.catchUp();
    expect((await seller.api.all('/v1/invoices')).map(({ source }) => source)).toEqual(['woocommerce', 'stripe']);
    expect((await seller.stripe.sales()).map(({ status }) => status)).toEqual(['invoiced', 'invoiced']);
  });
});
