import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { gatherSale } from '../../dist/src/stripe/api/gather-sale.js';
import { StripeApi } from '../../dist/src/stripe/api/stripe-api.js';
import { stageOf } from '../../dist/src/stripe/mapping/stage.js';
import { barePayment, checkout, invoice } from '../../dist/test/stripe/fake/flows.js';
import { ERIKA } from '../../dist/test/stripe/fake/order.js';
import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { breakdownOf, outcomeOf, seconds } from './outcome.js';

let fake, account, api;
beforeAll(async () => {
  fake = await FakeStripe.start();
  account = fake.openAccount();
  api = new StripeApi(account.apiKey, { apiUrl: fake.url, pace: async () => {} });
});
afterAll(() => fake.stop());

const gather = ({ payment, billing, session }) => {
  const object = payment?.intent ?? billing?.invoice ?? session;
  return gatherSale(api, { kind: object.object, id: object.id });
};
const map = async (sale, context) => outcomeOf(await gather(sale), context);
const line = (unitAmount, tax, more) => ({ name: 'Lizenz', unitAmount, tax, ...more });
const abroad = (country, vatId) => ({ ...ERIKA, address: { ...ERIKA.address, country }, vatId });
const [NET_19, NET_7, GROSS_19] = [{ percent: 19 }, { percent: 7 }, { percent: 19, inclusive: true }];
const REVERSE = { percent: 20, country: 'AT', reason: 'reverse_charge' };
const VAT_19 = { vatCategory: 'S', vatRatePercent: 19 };

describe.each([
  ['Checkout', checkout],
  ['a Stripe invoice', invoice],
])('%s', (_, flow) => {
  // prettier-ignore
  test.each([
    ['exclusive tax', { lines: [line(5000, NET_19)] }, {}, ['domestic 19: 5000 + 950']],
    ['inclusive tax that no net price reaches', { lines: [line(999, GROSS_19)] }, {}, ['domestic 19: 839 + 160']],
    ['tax rounded per line', { lines: [line(250, NET_19), line(250, NET_19)] }, {}, ['domestic 19: 501 + 95']],
    ['a coupon', { lines: [line(2000, NET_19, { quantity: 3, discount: 600 })] }, {}, ['domestic 19: 5400 + 1026']],
    ['taxed shipping', { lines: [line(1000, NET_7)], shipping: { amount: 500, tax: NET_19 } }, {}, ['domestic 7: 1000 + 70', 'domestic 19: 500 + 95']],
    ['shipping without tax data', { lines: [line(1000, NET_7)], shipping: { amount: 535 } }, {}, ['domestic 7: 1500 + 105']],
    ['a free line without tax data', { lines: [line(0), line(1000, NET_7)] }, {}, ['domestic 7: 1000 + 70']],
    ['OSS', { customer: abroad('FI'), lines: [line(1000, { percent: 25.5, country: 'FI' })] }, {}, ['oss 25.5: 1000 + 255']],
    ['OSS at a German rate', { customer: abroad('CY'), lines: [line(1000, { percent: 19, country: 'CY' })] }, {}, ['oss 19: 1000 + 190']],
    ['German VAT for a consumer abroad', { customer: abroad('AT'), lines: [line(1000, NET_19)] }, {}, ['domestic 19: 1000 + 190']],
    ['reverse charge', { customer: abroad('AT', 'ATU13585627'), lines: [line(1000, REVERSE)] }, {}, ['euService 0: 1000 + 0']],
    ['reverse charge on goods', { customer: abroad('AT', 'ATU13585627'), lines: [line(1000, REVERSE)] }, { supplies: 'goods' }, ['intraEuGoods 0: 1000 + 0']],
    ['reverse charge outside the EU', { customer: abroad('CH'), lines: [line(1000, REVERSE)] }, {}, ['notTaxable 0: 1000 + 0']],
    ['the same on goods', { customer: abroad('CH'), lines: [line(1000, REVERSE)] }, { supplies: 'goods' }, ['export 0: 1000 + 0']],
    ['no tax data and a default', { lines: [line(1190)] }, { defaultVat: VAT_19 }, ['domestic 19: 1000 + 190']],
    ['a small business', { lines: [line(1190)] }, { smallBusiness: true }, ['smallBusiness 0: 1190 + 0']],
    ['no address, small amount', { customer: { name: null, email: null, address: null }, lines: [line(1000, NET_19)] }, {}, ['domestic 19: 1000 + 190']],
  ])('%s', async (_, order, context, expected) => {
    const sale = flow(account, order);
    const draft = await map(sale, context);
    expect(breakdownOf(draft)).toEqual(expected);
    expect(draft.totals).toMatchObject({ grossCents: sale.total, dueCents: 0 });
  });

  // prettier-ignore
  test.each([
    ['VAT_UNKNOWN', { lines: [line(1000)] }, {}],
    ['VAT_UNKNOWN', { lines: [line(1000, { percent: 19, reason: 'not_collecting' })] }, {}],
    ['VAT_UNKNOWN', { lines: [line(1000, { percent: 19, reason: 'product_exempt' })] }, { defaultVat: VAT_19 }],
    ['FOREIGN_TAX', { customer: abroad('CH'), lines: [line(1000, { percent: 7, country: 'CH' })] }, {}],
    ['FOREIGN_TAX', { customer: abroad('AT'), lines: [line(1000, { percent: 20, country: 'FR' })] }, {}],
    ['ADDRESS_MISSING', { customer: { ...ERIKA, address: { country: 'DE', postal_code: '51147' } }, lines: [line(25_001, GROSS_19)] }, {}],
    ['EXCHANGE_RATE_MISSING', { currency: 'usd' }, {}],
    ['INVOICE_REFUSED', { customer: abroad('AT'), lines: [line(1000, REVERSE)] }, {}],
    ['INVOICE_REFUSED', {}, { smallBusiness: true }],
    ['ZERO_TOTAL', { lines: [line(1000, NET_19, { discount: 1000 })] }, {}],
    ['NOT_PAID', { delayed: true }, {}],
  ])('%s %#', async (reason, order, context) => {
    expect(await map(flow(account, order), context)).toBe(reason);
  });

  test('250 lines all arrive, in order', async () => {
    const lines = Array.from({ length: 250 }, (_, index) => line(100 + index, NET_19, { name: `Teil ${index}` }));
    const sale = flow(account, { lines });
    const draft = await map(sale);
    expect(draft.lines.map(({ name }) => name)).toEqual(lines.map(({ name }) => name));
    expect(draft.totals.grossCents).toBe(sale.total);
  });

  test("a payment is dated in the tenant's zone, or today if that day is closed", async () => {
    const sale = flow(account, { at: seconds('2026-12-31T23:30Z') });
    expect(await map(sale)).toMatchObject({ issueDate: '2027-01-01', deliveryDate: '2027-01-01' });
    const late = await map(sale, { closedThrough: '2027-01-01', today: '2027-01-04' });
    expect(late).toMatchObject({ issueDate: '2027-01-04', deliveryDate: '2027-01-01' });
  });

  test.each([
    ['usd', 11_900, 0.8, { grossCents: 11_900, vatEurCents: 1520 }, 1.25],
    ['jpy', 11_900, 0.625, { grossCents: 11_900, vatEurCents: 1188 }, 160],
    ['isk', 1_190_000, 0.00625, { grossCents: 11_900, vatEurCents: 1188 }, 160],
  ])('%s', async (currency, amount, exchangeRate, totals, unitsPerEuro) => {
    const draft = await map(flow(account, { currency, exchangeRate, lines: [line(amount, GROSS_19)] }));
    expect(draft).toMatchObject({ totals, exchangeRate: unitsPerEuro });
  });

  test("any basket comes to Stripe's total, and its VAT to within a cent a line", async () => {
    const item = fc.tuple(
      fc.integer({ min: 1, max: 99_999 }),
      fc.integer({ min: 1, max: 9 }),
      fc.nat(90),
      fc.boolean(),
    );
    const basket = fc.tuple(fc.array(item, { minLength: 1, maxLength: 6 }), fc.boolean(), fc.nat(999));
    const property = fc.asyncProperty(basket, async ([items, inclusive, shipping]) => {
      const lines = items.map(([unit, quantity, off, reduced]) =>
        line(unit, { percent: reduced ? 7 : 19, inclusive }, { quantity, discount: Math.floor((unit * off) / 100) }),
      );
      const sale = flow(account, { lines, shipping: { amount: shipping, tax: { percent: 19, inclusive } } });
      const owner = sale.billing?.invoice ?? sale.session;
      const taxes = [...account.lines.get(owner.id), owner.shipping_cost].flatMap((part) => part.taxes);
      const { totals } = await map(sale);
      expect(totals.grossCents).toBe(sale.total);
      const stripeVat = taxes.reduce((sum, tax) => sum + tax.amount, 0);
      expect(Math.abs(totals.vatCents - stripeVat)).toBeLessThanOrEqual(taxes.length);
    });
    await fc.assert(property, { seed: 6, numRuns: 40 });
  });
});

test('a proration is a negative quantity, and a period ends the day before the next begins', async () => {
  const period = { start: seconds('2026-11-10T09:00Z'), end: seconds('2026-12-10T09:00Z') };
  const lines = [line(-2500, NET_19, { period }), line(25_000, NET_19, { period })];
  const draft = await map(invoice(account, { lines, at: period.start }));
  expect(draft.lines[0]).toMatchObject({ quantity: -1, unitPriceCents: 2500 });
  expect(draft.servicePeriod).toEqual({ from: '2026-11-10', to: '2026-12-09' });
  expect(await map(invoice(account, { lines: [lines[0]] }))).toBe('NEGATIVE_TOTAL');
});

test("the customer's balance is a payment, not a discount", async () => {
  const draft = await map(invoice(account, { balance: 1000 }));
  expect(draft.totals).toMatchObject({ grossCents: 5950, dueCents: 0 });
  expect(draft.payments.map(({ method, amountCents }) => `${method} ${amountCents}`)).toEqual([
    'balance 1000',
    'card 4950',
  ]);
});

test('a SEPA debit is dated when the money arrives', async () => {
  const sale = checkout(account, { delayed: true, at: seconds('2026-12-28T10:00Z') });
  sale.settle(seconds('2027-01-02T10:00Z'));
  expect(await map(sale)).toMatchObject({ issueDate: '2027-01-02', payments: [{ method: 'directDebit' }] });
});

test.each([
  ['7', ['domestic 7: 1000 + 70']],
  [' 7,0 %', ['domestic 7: 1000 + 70']],
  ['', ['domestic 19: 899 + 171']],
  ['0', 'VAT_UNKNOWN'],
  ['seven', 'VAT_UNKNOWN'],
])('a bare payment with the rate "%s" in its metadata', async (vatRatePercent, expected) => {
  const outcome = await map(barePayment(account, { amount: 1070, metadata: { vatRatePercent } }), {
    defaultVat: VAT_19,
  });
  expect(breakdownOf(outcome)).toEqual(expected);
});

test("a subscription's payment does not pass for a bare one while its invoice is not listed", async () => {
  const sale = checkout(account, { subscription: true });
  account.hidden.add(sale.billing.invoice.id).add(sale.billing.link.id);
  expect(stageOf(await gather(sale))).toEqual({ stage: 'waiting', reason: 'SOURCE_INCOMPLETE' });
});

const VIENNA = { line1: 'Ringstraße 5', postal_code: '1010', city: 'Wien', country: 'AT' };
const at = (address, vatId) => ({ ...ERIKA, address, vatId });
const shippedTo = (sale, address) => {
  sale.session.collected_information = { shipping_details: { name: ERIKA.name, address } };
  return sale;
};

// prettier-ignore
test.each([
  ['an Austrian firm', abroad('AT', 'ATU13585627'), { supplies: 'services' }, ['euService 0: 1190 + 0']],
  ['an Austrian firm, goods', abroad('AT', 'ATU13585627'), { supplies: 'goods' }, ['intraEuGoods 0: 1190 + 0']],
  ['an Austrian firm, and nobody said what is sold', abroad('AT', 'ATU13585627'), {}, 'SUPPLY_UNKNOWN'],
  ['a French consumer, digital', abroad('FR'), { supplies: 'digital' }, ['oss 20: 992 + 198']],
  ['a French consumer, services', abroad('FR'), { supplies: 'services' }, ['domestic 19: 1000 + 190']],
  ['a US consumer, digital', abroad('US'), { supplies: 'digital' }, ['notTaxable 0: 1190 + 0']],
  ['a German firm', abroad('DE', 'DE136695976'), {}, ['domestic 19: 1000 + 190']],
])('defaultVat names a class: %s', async (_, customer, settings, expected) => {
  const sale = checkout(account, { customer, lines: [line(1190)] });
  expect(breakdownOf(await map(sale, { defaultVat: VAT_19, ...settings }))).toEqual(expected);
});

test('a US firm is known by its tax number, and a service to it bears no German VAT', async () => {
  const sale = checkout(account, { customer: abroad('US'), lines: [line(1190)] });
  sale.session.customer_details.tax_ids = [{ type: 'us_ein', value: '12-3456789' }];
  expect(breakdownOf(await map(sale, { defaultVat: VAT_19, supplies: 'services' }))).toEqual([
    'notTaxable 0: 1190 + 0',
  ]);
});

test.each([
  ['billed and shipped to Austria', VIENNA, {}, 'intraEuGoods'],
  ['billed to Germany', ERIKA.address, {}, 'intraEuGoods'],
  ['a service', VIENNA, { supplies: 'services' }, 'euService'],
  ["with the first release's default", VIENNA, { supplies: 'services', suppliesByDefault: true }, 'intraEuGoods'],
])('reverse charge with an Austrian shipping address and VAT ID: %s', async (_, address, settings, taxCase) => {
  const sale = checkout(account, { customer: at(address, 'ATU13585627'), lines: [line(1000, REVERSE)] });
  expect(breakdownOf(await map(shippedTo(sale, VIENNA), settings))).toEqual([`${taxCase} 0: 1000 + 0`]);
});

test('Northern Ireland comes as GB, Hong Kong has no postcode, and the state is kept', async () => {
  const belfast = { line1: '1 Donegall Square', postal_code: 'BT1 5GS', city: 'Belfast', country: 'GB' };
  const taxed = checkout(account, { customer: at(belfast), lines: [line(1000, { percent: 20, country: 'GB' })] });
  expect(breakdownOf(await map(shippedTo(taxed, belfast)))).toEqual(['oss 20: 1000 + 200']);
  const hongKong = { line1: '1 Harbour Road', city: 'Wan Chai', state: 'Hong Kong Island', country: 'HK' };
  const exported = checkout(account, { customer: at(hongKong), lines: [line(99_000)] });
  expect(await map(shippedTo(exported, hongKong), { defaultVat: VAT_19 })).toMatchObject({
    recipient: { region: 'Hong Kong Island' },
    vatBreakdown: [{ taxCase: 'export' }],
  });
});

test.each([
  ['2026-12-31T23:59:59+01:00', 'invoice_item_details', '2026-12-31'],
  ['2026-12-31T23:59:59Z', 'invoice_item_details', '2026-12-31'],
  ['2026-12-31T12:00:00Z', 'invoice_item_details', '2026-12-31'],
  ['2026-12-31T12:00:00Z', 'subscription_item_details', '2026-12-30'],
])('a period until %s of %s ends on %s', async (end, type, to) => {
  const period = { start: seconds('2026-12-01T09:00Z'), end: seconds(end) };
  const sale = invoice(account, { lines: [line(1000, NET_19, { period })], at: period.start });
  account.lines.get(sale.billing.invoice.id)[0].parent = { type };
  expect((await map(sale)).servicePeriod).toEqual({ from: '2026-12-01', to });
});

test('a card that is captured by hand is dated on the day of capture, and must be captured whole', async () => {
  const authorised = () => {
    const sale = checkout(account, { delayed: true, at: seconds('2026-12-28T10:00Z') });
    sale.payment.charge.payment_method_details.type = 'card';
    sale.payment.intent.payment_method_options = { card: { capture_method: 'manual' } };
    return sale;
  };
  const [whole, part] = [authorised(), authorised()];
  whole.settle(seconds('2027-01-02T10:00Z'));
  part.payment.succeed(seconds('2027-01-02T10:00Z'), 3000);
  expect((await map(whole)).issueDate).toBe('2027-01-02');
  expect(await map(part)).toBe('TOTAL_MISMATCH');
});

test('Stripe Tax on a bare payment wins over defaultVat, and is not guessed once it is gone', async () => {
  const sale = barePayment(account, { amount: 10_700 });
  const rate = { country: 'DE', percentage_decimal: '7.0' };
  const { id } = account.add('taxcalc', {
    object: 'tax.calculation',
    amount_total: 10_700,
    tax_breakdown: [
      { amount: 700, taxable_amount: 10_000, taxability_reason: 'reduced_rated', tax_rate_details: rate },
    ],
  });
  sale.payment.intent.hooks = { inputs: { tax: { calculation: id } } };
  expect(breakdownOf(await map(sale, { defaultVat: VAT_19 }))).toEqual(['domestic 7: 10000 + 700']);
  account.hidden.add(id);
  expect(await map(sale, { defaultVat: VAT_19 })).toBe('VAT_UNKNOWN');
});
