import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { buildClientSchema, execute, NoDeprecatedCustomRule, parse, specifiedRules, validate } from 'graphql';
import { beforeAll, describe, expect, test } from 'vitest';
import { observedSaleOf as ofShopify } from '../../dist/src/shopify/observed-sale.js';
import { QUERIES, TOPICS } from '../../dist/src/shopify/queries.js';
import { observedSaleOf as ofWooCommerce } from '../../dist/src/woocommerce/observed-sale.js';
import { breakdownOf, draftOf } from '../stripe/outcome.js';
import { USUAL_ORDER } from './fake/server.js';
import { FakeShopify, money } from './fake/shopify.js';
import { FakeWooCommerce } from './fake/woocommerce.js';

const CONNECTION = { settings: { issueWhen: 'paid' }, livemode: true };
const [shopify, woocommerce] = [new FakeShopify(), new FakeWooCommerce()];
const observe = (shop, order) =>
  shop === shopify ? ofShopify(order, CONNECTION) : ofWooCommerce(order, [], CONNECTION);
const map = (shop, wishes, context) => draftOf(observe(shop, shop.sell({ shipping: null, ...wishes })), context);
const line = (cents, rate, more) => ({ name: 'Tasse', cents, rate, ...more });
const from = (country, more) => ({ ...USUAL_ORDER.buyer, country, ...more });

describe.each([
  ['Shopify', shopify],
  ['WooCommerce', woocommerce],
])('%s', (_, shop) => {
  const SHIPPED = { shipping: { cents: 0 } };

  // prettier-ignore
  test.each([
    ['gross prices', { lines: [line(999, 19, { quantity: 3 })] }, {}, ['domestic 19: 2518 + 479']],
    ['net prices, taxed per line', { net: true, lines: [line(35, 19), line(35, 19), line(35, 19)] }, {}, ['domestic 19: 106 + 20']],
    ['a free line', { lines: [line(0), line(1070, 7)] }, {}, ['domestic 7: 1000 + 70']],
    ['a line that a coupon makes free', { lines: [line(500, 19, { discount: 500 }), line(1070, 7)] }, {}, ['domestic 7: 1000 + 70']],
    ['untaxed shipping follows the goods', { lines: [line(1070, 7)], shipping: { cents: 535 } }, {}, ['domestic 7: 1500 + 105']],
    ['OSS', { buyer: from('AT'), lines: [line(1200, 20)] }, {}, ['oss 20: 1000 + 200']],
    ['OSS by where it is shipped', { shipTo: from('FR'), lines: [line(1055, 5.5)] }, {}, ['oss 5.5: 1000 + 55']],
    ['OSS for a firm whose VAT ID the shop did not accept', { buyer: from('AT', { company: 'Alpenblick KG', vatId: 'ATU13585627' }), lines: [line(1200, 20)] }, {}, ['oss 20: 1000 + 200']],
    ['German VAT for such a firm', { buyer: from('AT', { vatId: 'ATU13585627' }), lines: [line(1190, 19)] }, {}, ['domestic 19: 1000 + 190']],
    ['OSS at a German rate', { buyer: from('CY'), lines: [line(1190, 19)] }, {}, ['oss 19: 1000 + 190']],
    ['German VAT for Cyprus, without OSS', { buyer: from('CY'), lines: [line(1190, 19)] }, { oss: false }, ['domestic 19: 1000 + 190']],
    ['German VAT for Austria, despite OSS', { buyer: from('AT'), lines: [line(1190, 19)] }, {}, ['domestic 19: 1000 + 190']],
    ['the same, with shipping at a rate of its own', { buyer: from('AT'), lines: [line(1070, 7)], shipping: line(595, 19) }, {}, ['domestic 7: 1000 + 70', 'domestic 19: 500 + 95']],
    ['German VAT for Switzerland', { buyer: from('CH'), lines: [line(1190, 19)] }, {}, ['domestic 19: 1000 + 190']],
    ['a VAT ID as people type it', { ...SHIPPED, buyer: from('AT', { vatId: 'atu 135 856 27' }), lines: [line(1000)] }, {}, ['intraEuGoods 0: 1000 + 0']],
    ['a VAT ID that is none, where VAT was charged', { buyer: from('DE', { vatId: 'habe keine!' }), lines: [line(1190, 19)] }, {}, ['domestic 19: 1000 + 190']],
    ['an export', { ...SHIPPED, buyer: from('CH'), lines: [line(1000)] }, {}, ['export 0: 1000 + 0']],
    ['the Canary Islands', { ...SHIPPED, buyer: from('ES', { postcode: '38001' }), lines: [line(1000)] }, {}, ['export 0: 1000 + 0']],
    ['a download abroad', { buyer: from('US'), lines: [line(1000, 0, { isShipped: false })] }, { supplies: 'digital' }, ['notTaxable 0: 1000 + 0']],
    ['a small business', { lines: [line(1000)], shipping: { cents: 500 } }, { smallBusiness: true }, ['smallBusiness 0: 1500 + 0']],
    ["a small business's export", { ...SHIPPED, buyer: from('CH'), lines: [line(1000)] }, { smallBusiness: true }, ['export 0: 1000 + 0']],
    ['untaxed shipping beside a gift card', { lines: [line(1190, 19), line(2500, 0, { isGiftCard: true, meta: { pw_gift_card_amount: 25 } })], shipping: { cents: 595 } }, {}, ['domestic 19: 1500 + 285', 'voucher 0: 2500 + 0']],
    ['a gift card sold', { lines: [line(1190, 19), line(2500, 0, { isGiftCard: true, meta: { wc_gc_giftcard_to: 'a' } })] }, {}, ['domestic 19: 1000 + 190', 'voucher 0: 2500 + 0']],
    ['a tip', { lines: [line(1190, 19)], tip: 200, fees: [{ name: 'Trinkgeld', cents: 200 }] }, {}, ['domestic 19: 1000 + 190', 'passThrough 0: 200 + 0']],
    ['no tax at home', { lines: [line(1000)] }, {}, 'VAT_UNKNOWN'],
    ['no tax for a consumer in the EU', { ...SHIPPED, buyer: from('AT'), lines: [line(1000)] }, {}, 'VAT_UNKNOWN'],
    ['no tax on what may be a service', { buyer: from('US'), lines: [line(1000, 0, { isShipped: false })] }, {}, 'SUPPLY_UNKNOWN'],
    ['a sales tax of 7%', { buyer: from('US'), net: true, lines: [line(1000, 7)] }, {}, 'FOREIGN_TAX'],
    ['Swiss VAT', { buyer: from('CH'), lines: [line(1081, 8.1)] }, {}, 'FOREIGN_TAX'],
    ['a foreign rate without OSS', { buyer: from('AT'), lines: [line(1200, 20)] }, { oss: false }, 'INVOICE_REFUSED'],
    ['a VAT ID with a wrong check digit', { ...SHIPPED, buyer: from('AT', { vatId: 'ATU13585628' }), lines: [line(1000)] }, {}, 'INVOICE_REFUSED'],
    ['no address', { buyer: { name: 'Erika', country: 'DE' }, lines: [line(30_000, 19)] }, {}, 'ADDRESS_MISSING'],
    ['nothing to pay', { lines: [line(500, 19, { discount: 500 })] }, {}, 'ZERO_TOTAL'],
  ])('%s', (_, wishes, context, expected) => {
    expect(breakdownOf(map(shop, wishes, context))).toEqual(expected);
  });

  test('a firm is the recipient, and a garbled mail address is left out', () => {
    const order = shop.sell({
      buyer: from('DE', { company: 'Muster GmbH', email: 'erika@' }),
      fields: { email: 'erika@' },
    });
    const { recipient, shipTo } = draftOf(observe(shop, order));
    expect([recipient.name, recipient.street2, recipient.email, shipTo]).toEqual([
      'Muster GmbH',
      'Erika Muster',
      undefined,
      undefined,
    ]);
  });

  test("any basket comes to the shop's total, and its VAT to within a cent a line", async () => {
    const item = fc.tuple(
      fc.integer({ min: 1, max: 99_999 }),
      fc.integer({ min: 1, max: 9 }),
      fc.nat(90),
      fc.boolean(),
    );
    const basket = fc.tuple(fc.array(item, { minLength: 1, maxLength: 6 }), fc.boolean(), fc.nat(999));
    const property = fc.asyncProperty(basket, async ([items, net, shipping]) => {
      const lines = items.map(([cents, quantity, off, reduced]) =>
        line(cents, reduced ? 7 : 19, { quantity, discount: Math.floor((cents * off) / 100) }),
      );
      const order = shop.sell({ lines, net, shipping: { cents: shipping, rate: 19 } });
      const { totals } = draftOf(observe(shop, order));
      const vat = [...lines, line(shipping, 19)].reduce((sum, { cents, quantity = 1, discount = 0, rate }) => {
        return sum + Math.round(((cents * quantity - discount) * rate) / (net ? 100 : 100 + rate));
      }, 0);
      expect(totals).toMatchObject({ grossCents: shop.totalOf(order), dueCents: 0 });
      expect(Math.abs(totals.vatCents - vat)).toBeLessThanOrEqual(lines.length);
    });
    await fc.assert(property, { seed: 14, numRuns: 300 });
  });
});

describe('only Shopify', () => {
  const taxLine = (ratePercentage, cents, channelLiable = false) => ({
    ratePercentage,
    channelLiable,
    priceSet: money(cents),
  });

  test('shipping with two tax lines is split, and two taxes on one price are not', () => {
    const shares = [line(357, 19), line(214, 7)];
    const wishes = { lines: [line(1190, 19), line(1070, 7)], shipping: { cents: 571, shares } };
    expect(breakdownOf(map(shopify, wishes))).toEqual(['domestic 19: 1300 + 247', 'domestic 7: 1200 + 84']);
    const stacked = { cents: 1260, shares: [line(1190, 19), line(1070, 7)] };
    expect(map(shopify, { ...wishes, shipping: stacked })).toBe('FOREIGN_TAX');
  });

  test('duties and import fees pass through', () => {
    const additionalFees = [{ id: 'fee', name: 'Import', price: money(150), taxLines: [] }];
    const fields = { originalTotalDutiesSet: money(350), additionalFees };
    const draft = map(shopify, { buyer: from('CH'), lines: [line(1000)], fields });
    expect(breakdownOf(draft)).toEqual(['export 0: 1000 + 0', 'passThrough 0: 500 + 0']);
  });

  test("a marketplace's tax, and lines that miss the total, wait for a person", () => {
    const [resold, odd] = [shopify.sell(), shopify.sell()];
    resold.lineItems.nodes[0].taxLines = [taxLine(19, 319, true)];
    odd.lineItems.nodes[0].originalUnitPriceSet = money(998);
    odd.lineItems.nodes[0].taxLines = [taxLine(19, 319)];
    expect([resold, odd].map((order) => draftOf(observe(shopify, order)))).toEqual(['FOREIGN_TAX', 'TOTAL_MISMATCH']);
  });

  test('a B2B order has its firm, VAT ID, order number and terms', () => {
    const fields = {
      purchasingEntity: {
        company: { name: 'Alpenblick KG' },
        location: { taxSettings: { taxRegistrationId: 'ATU13585627' } },
      },
      paymentTerms: { paymentSchedules: { nodes: [{ dueAt: '2098-01-31T12:00:00Z' }] } },
      poNumber: 'PO-7',
      taxExempt: true,
    };
    const order = shopify.fulfil(
      shopify.sell({ buyer: from('AT'), lines: [line(1000)], shipping: null, paid: false, fields }),
    );
    expect(draftOf(observe(shopify, order))).toMatchObject({
      recipient: { name: 'Alpenblick KG', vatId: 'ATU13585627' },
      buyerReference: 'PO-7',
      dueDate: '2098-01-31',
      vatBreakdown: [{ taxCase: 'intraEuGoods' }],
      totals: { dueCents: 1000 },
    });
  });

  test("another currency takes the store's own rate, and an authorization is no payment", () => {
    expect(map(shopify, { currency: 'USD' })).toMatchObject({ currency: 'USD', exchangeRate: expect.closeTo(1.25, 2) });
    const order = shopify.sell({ paid: false, fields: { displayFinancialStatus: 'AUTHORIZED' } });
    order.transactions.push(shopify.transaction('AUTHORIZATION', shopify.totalOf(order)));
    expect(draftOf(observe(shopify, order))).toBe('NOT_PAID');
  });
});

describe('only WooCommerce', () => {
  test("Germanized's voucher is a payment, and names lose their HTML entities", () => {
    const fees = [{ name: 'Wertgutschein', cents: -500, meta: { _is_voucher: 'yes' } }];
    expect(map(woocommerce, { lines: [{ name: 'Salz &amp; Pfeffer <3', cents: 1190, rate: 19 }], fees })).toMatchObject(
      {
        lines: [{ name: 'Salz & Pfeffer <3' }],
        totals: { grossCents: 1190, vatCents: 190, dueCents: 0 },
        payments: [{ method: 'voucher', amountCents: 500 }, { amountCents: 690 }],
      },
    );
  });

  test('a price that was changed without its tax waits for a person', () => {
    const order = woocommerce.sell();
    order.line_items[0].total = '30.000000';
    expect(draftOf(observe(woocommerce, woocommerce.change(order)))).toBe('FOREIGN_TAX');
  });
});

/** `dist/data/admin_2026-10.json.gz` of the package `@shopify/dev-mcp`. */
const { SHOPIFY_SCHEMA = '' } = process.env;

describe.skipIf(!existsSync(SHOPIFY_SCHEMA))("Shopify's schema, from the file that SHOPIFY_SCHEMA names", () => {
  let schema;
  beforeAll(() => {
    schema = buildClientSchema(JSON.parse(gunzipSync(readFileSync(SHOPIFY_SCHEMA))).data, { assumeValid: true });
  });

  test.each(Object.entries(QUERIES))('%s is valid, and uses nothing deprecated', (_, query) => {
    expect(validate(schema, parse(query), [...specifiedRules, NoDeprecatedCustomRule]).map(String)).toEqual([]);
  });

  test('every topic exists', () => {
    expect(TOPICS.filter((topic) => !schema.getType('WebhookSubscriptionTopic').getValue(topic))).toEqual([]);
  });

  test("the fake's order is exactly what the query gives", async () => {
    const order = shopify.fulfil(shopify.sell({ lines: [line(999, 19, { discount: 100 })], tip: 100 }));
    shopify.refund(order, { line: 0, shipping: true });
    const variableValues = { id: order.id };
    const rootValue = shopify.dataOf(QUERIES.order, variableValues);
    expect(await execute({ schema, document: parse(QUERIES.order), rootValue, variableValues })).toEqual({
      data: rootValue,
    });
  });
});
