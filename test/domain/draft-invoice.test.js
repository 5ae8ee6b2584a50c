import { describe, expect, test } from 'vitest';
import { attempt, draft, line, stored, TODAY } from './drafts.js';
import { RECIPIENTS } from './random-sales.js';

const { business, euConsumer, euBusiness, overseas } = RECIPIENTS;
const untaxed = (vatCategory, fields) => line(5000, { vatCategory, vatRatePercent: undefined, ...fields });
const sale = (recipient, ...lines) => ({ recipient, lines });
const one = (fields) => ({ lines: [line(5000, fields)] });
const paid = (amountCents, fields) => ({ amountCents, method: 'card', ...fields });
const TENERIFE = { ...euConsumer, country: 'ES', postcode: '38001' };
const OSS = { oss: true };
const SMALL = { smallBusiness: true };

describe('the tax case', () => {
  test.each([
    ['domestic', 'an EU consumer of a seller without OSS', sale(euConsumer, line(5000))],
    ['domestic', 'an event in Germany', sale(euConsumer, line(5000, { taxCase: 'domestic' })), OSS],
    ['domestic', 'goods that stay in Germany', { recipient: euConsumer, shipTo: { country: 'DE' } }, OSS],
    ['domestic', 'late 2020', { ...one({ vatRatePercent: 16 }), deliveryDate: '2020-12-31' }],
    ['oss', 'goods sent to Austria', { ...one({ vatRatePercent: 20 }), shipTo: { country: 'AT' } }, OSS],
    ['oss', '19% spelled out', sale({ ...euConsumer, country: 'CY' }, line(5000, { taxCase: 'oss' })), OSS],
    ['intraEuGoods', 'Northern Ireland', sale({ ...euBusiness, country: 'XI', vatId: 'XI980780684' }, untaxed('K'))],
    ['euService', 'Greece', sale({ ...euBusiness, country: 'GR', vatId: 'EL094259216' }, untaxed('AE'))],
    ['export', 'the Canary Islands', sale(TENERIFE, untaxed('G'))],
    ['smallBusiness', 'its own words', { lines: [untaxed('E', { exemptionReason: 'Gemäß §19 UStG' })] }, SMALL],
    ['exempt', 'a small business that teaches', { lines: [untaxed('E', { exemptionReason: '§ 4 Nr. 21' })] }, SMALL],
  ])('is %s for %s', (taxCase, _, request, seller) => {
    expect(draft(request, seller).vatBreakdown.map((group) => group.taxCase)).toEqual([taxCase]);
  });
});

describe('a request is refused at', () => {
  test.each([
    ['lines[0].vatRatePercent', 'no German rate', one({ vatRatePercent: 16 })],
    ['lines[0].vatRatePercent', '19% in late 2020', { deliveryDate: '2020-07-01' }],
    ['lines[0].vatRatePercent', 'S at 0', one({ vatRatePercent: 0 })],
    ['lines[0].vatRatePercent', 'S without a rate', one({ vatRatePercent: undefined })],
    ['lines[0].vatRatePercent', 'a rate on Z', one({ vatCategory: 'Z' })],
    ['lines[0].vatRatePercent', 'a fraction for a rate', sale(euConsumer, line(1, { vatRatePercent: 0.2 })), OSS],
    ['lines[0].vatRatePercent', 'a German rate under OSS', sale(euConsumer, line(5000)), OSS],
    ['lines[0].vatRatePercent', 'more than any EU rate', sale(euConsumer, line(1, { vatRatePercent: 28 })), OSS],
    ['lines[0].vatRatePercent', 'a foreign rate without OSS', sale(euConsumer, line(1, { vatRatePercent: 25.5 }))],
    ['lines[0].vatRatePercent', 'Spanish VAT on Tenerife', sale(TENERIFE, line(1, { vatRatePercent: 21 })), OSS],
    ['lines[0].vatCategory', 'VAT from a small business', {}, SMALL],
    ['lines[0].taxCase', 'a case of another category', one({ taxCase: 'export' })],
    [
      'lines[0].taxCase',
      'OSS without the setting',
      sale(euConsumer, line(5000, { taxCase: 'oss', vatRatePercent: 10 })),
    ],
    ['lines[0].taxCase', 'no small business', { lines: [untaxed('E', { taxCase: 'smallBusiness' })] }],
    ['lines[0].exemptionReason', 'E without a reason', { lines: [untaxed('E')] }],
    ['lines[1].vatCategory', 'O beside S', sale(overseas, line(1), untaxed('O'))],
    [
      'lines[1].taxCase',
      'two cases at one rate',
      sale({ ...euConsumer, country: 'CY' }, line(1, { taxCase: 'oss' }), line(1, { taxCase: 'domestic' })),
      OSS,
    ],
    ['recipient.vatId', 'K to a consumer', sale(euConsumer, untaxed('K'))],
    ['recipient.vatId', 'K with a German VAT ID', sale({ ...euBusiness, vatId: business.vatId }, untaxed('K'))],
    ['recipient.vatId', '§ 13b without a VAT ID', { lines: [untaxed('AE')] }],
    ['shipTo.country', 'K within Germany', { ...sale(euBusiness, untaxed('K')), shipTo: { country: 'DE' } }],
    ['shipTo.country', 'a country left to guess', { recipient: euConsumer, shipTo: { city: 'Bonn' } }],
    ['recipient.country', 'AE outside the EU', sale({ ...overseas, vatId: euBusiness.vatId }, untaxed('AE'))],
    ['recipient.country', 'an export within the EU', sale(euBusiness, untaxed('G'))],
    ['seller.vatId', 'an export without a VAT ID', sale(overseas, untaxed('G')), { vatId: undefined }],
    ['seller.taxNumber', 'O without a tax number', sale(overseas, untaxed('O')), { taxNumber: undefined }],
    [
      'recipient.city',
      '250.01 EUR',
      { ...sale({ ...business, city: undefined }, line(25_001)), pricesIncludeVat: true },
    ],
    ['recipient.name', 'a small amount abroad', { recipient: { ...euConsumer, name: undefined } }],
    ['lines[0].unitPriceCents', 'a negative price', one({ unitPriceCents: -1 })],
    ['lines[0].discountCents', 'more off than the line', one({ discountCents: 5001 })],
    ['lines[0].discountPercent', 'two discounts', one({ discountCents: 1, discountPercent: 1 })],
    ['lines[0].quantity', 'a line above the limit', one({ quantity: 999_999_999, unitPriceCents: 1e12 })],
    ['lines', 'a total above the limit', one({ unitPriceCents: 1e12 })],
    ['lines', 'a EUR value above the limit', { currency: 'MNT', exchangeRate: 1e-9 }],
    [
      'lines[12].vatRatePercent',
      'a 13th rate',
      {
        ...sale(euConsumer, ...Array.from({ length: 13 }, (_, at) => line(1, { vatRatePercent: 20 + at / 2 }))),
        deliveryDate: '2021-06-30',
      },
      OSS,
    ],
    ['lines', 'a negative total', one({ quantity: -1 })],
    ['discounts[0].amountCents', 'neither amount nor percent', { discounts: [{ reason: 'x' }] }],
    ['discounts[0].vatRatePercent', 'a rate not sold', { discounts: [{ reason: 'x', percent: 1, vatRatePercent: 7 }] }],
    [
      'charges[0].vatRatePercent',
      'nothing to spread over',
      { lines: [line(0), line(0, { vatRatePercent: 7 })], charges: [{ reason: 'Versand', amountCents: 495 }] },
    ],
    ['payments', 'more than the total', { payments: [paid(5951)] }],
    ['pricesIncludeVat', 'a payment of the net total', { payments: [paid(5000)] }],
    ['payments[0].paidOn', 'money not yet received', { payments: [paid(1, { paidOn: '2026-06-16' })] }],
    ['issueDate', '32 days ahead', { issueDate: '2026-07-17' }],
    ['dueDate', 'due before issue', { dueDate: '2026-05-01' }],
    ['cashDiscount.days', 'Skonto past the due date', { dueDate: '2026-05-09', cashDiscount: { days: 8, percent: 2 } }],
    ['cashDiscount.percent', 'three decimals', { cashDiscount: { days: 8, percent: 2.125 } }],
    ['servicePeriod.to', 'a period backwards', { servicePeriod: { from: '2026-05-02', to: '2026-05-01' } }],
    [
      'lines[0].servicePeriod',
      "a line outside the invoice's period",
      { ...one({ servicePeriod: { from: '2026-06-14', to: TODAY } }), servicePeriod: { from: TODAY, to: TODAY } },
    ],
    ['exchangeRate', 'USD without a rate', { currency: 'USD' }],
    ['exchangeRate', 'EUR with a rate', { exchangeRate: 1.08 }],
    ['currency', 'three decimals', { currency: 'KWD', exchangeRate: 0.33 }],
  ])('%s for %s', (path, _, request, seller) => {
    expect(attempt(() => draft(request, seller))).toEqual({ code: 'RULE_VIOLATION', paths: [path] });
  });

  test('all its faults at once', () => {
    const request = { dueDate: '2026-01-01', lines: [line(-1), line(1, { vatRatePercent: 20 })], currency: 'USD' };
    expect(attempt(() => draft(request)).paths).toEqual([
      'dueDate',
      'exchangeRate',
      'lines[0].unitPriceCents',
      'lines[1].vatRatePercent',
    ]);
  });

  test('an expected total that differs', () => {
    expect(attempt(() => draft({ expectedGrossCents: 5000 })).code).toBe('TOTAL_MISMATCH');
    expect(draft({ expectedGrossCents: 5950 }).totals.grossCents).toBe(5950);
  });

  test('what XRechnung lacks', () => {
    const request = { format: 'xrechnung', shipTo: { city: 'Bonn' } };
    expect(attempt(() => draft(request, { phone: undefined, iban: undefined }))).toEqual({
      code: 'XRECHNUNG_INCOMPLETE',
      paths: ['buyerReference', 'shipTo.postcode', 'seller.phone', 'seller.iban'],
    });
  });
});

describe('an accepted request', () => {
  test('takes its defaults from the day and the settings', () => {
    const invoice = stored(draft({ issueDate: undefined, payments: [paid(100)] }, {}, { paymentTermsDays: 14 }));
    expect(invoice).toMatchObject({ issueDate: TODAY, deliveryDate: TODAY, dueDate: '2026-06-29', series: 'invoice' });
    expect(invoice.payments).toEqual([{ amountCents: 100, method: 'card', paidOn: TODAY }]);
    expect(invoice.totals).toEqual({ netCents: 5000, vatCents: 950, grossCents: 5950, paidCents: 100, dueCents: 5850 });
  });

  test.each([
    ['be dated 31 days ahead', { issueDate: '2026-07-16' }, 5950],
    ['name nobody up to 250 EUR', { recipient: undefined, lines: [line(25_000)], pricesIncludeVat: true }, 25_000],
    ['be paid its net total if it says so', { payments: [paid(5000)], pricesIncludeVat: false }, 5950],
    ['ship a free item', { lines: [line(0)], charges: [{ reason: 'Versand', amountCents: 100 }] }, 119],
    ['charge at a rate of its own', { charges: [{ reason: 'Versand', amountCents: 100, vatRatePercent: 7 }] }, 6057],
    ['reach the limit', { lines: [line(1e12)], pricesIncludeVat: true }, 1e12],
  ])('may %s', (_, request, grossCents) => expect(draft(request).totals.grossCents).toBe(grossCents));

  test('shows the VAT of a foreign currency in EUR too', () => {
    const { totals, vatBreakdown } = draft({ currency: 'USD', exchangeRate: 1.25 });
    expect([totals.vatEurCents, vatBreakdown[0].netEurCents]).toEqual([760, 4000]);
  });

  test('names where intra-EU goods went', () => {
    expect(draft(sale(euBusiness, untaxed('K'))).shipTo).toMatchObject({ country: 'AT', city: 'Wien' });
  });
});
