import { describe, expect, test } from 'vitest';
import { draftReplacement } from '../../dist/src/domain/corrections/draft-replacement.js';
import { ReferenceRates } from '../../dist/src/domain/tax/exchange-rates.js';
import { ossCountryOf, placeOf } from '../../dist/src/domain/tax/places.js';
import { ratesOn } from '../../dist/src/domain/tax/rates.js';
import { isMistyped } from '../../dist/src/domain/tax/vat-id.js';
import { attempt, contextOf, draft, line, stored } from './drafts.js';

const to = (country, postcode, more) => ({
  name: 'Erika Muster',
  street: 'Weg 1',
  postcode,
  city: 'Stadt',
  country,
  ...more,
});
const classed = (vatClass, supply, more) =>
  line(10_000, { vatCategory: undefined, vatRatePercent: undefined, vatClass, supply, ...more });
const untaxed = (vatCategory) => line(10_000, { vatCategory, vatRatePercent: undefined });
const taxesOf = ({ vatBreakdown }) => vatBreakdown.map((group) => `${group.taxCase} ${group.vatRatePercent}`).join();
const [COLOGNE, VIENNA, ZURICH, BELFAST] = [to('DE', '51147'), to('AT', '1010'), to('CH', '8001'), to('GB', 'BT1 5GS')];
const FIRM = { ...VIENNA, vatId: 'ATU13585627' };
const OSS = { oss: true };
const SMALL = { smallBusiness: true };

test.each([
  ['GB', 'bt15gs', 'XI otherState'],
  ['GB', 'GB-BT48 6DQ', 'XI otherState'],
  ['GB', 'B1 1TT', 'GB outside'],
  ['MC', undefined, 'FR otherState'],
  ['DE', 'D-27498', 'DE outside'],
  ['DE', '27499', 'DE germany'],
  ['ES', 'ES 38 001', 'ES outside'],
  ['ES', '28001', 'ES otherState'],
  ['FI', 'AX-22100', 'FI outside'],
  ['AX', '22100', 'AX outside'],
  ['FR', '97400 CEDEX', 'FR outside'],
  ['FR', '20090', 'FR otherState Corsica'],
  ['GR', '630 86', 'GR outside'],
  ['IT', '47890', 'IT outside'],
  ['IT', '00120', 'IT outside'],
  ['DK', '3900', 'DK outside'],
  ['PT', '9000-018', 'PT otherState Madeira'],
  ['PT', '9500–150', 'PT otherState Azores'],
  ['AT', '6691', 'AT otherState'],
])('%s %s lies in %s', (country, postcode, expected) => {
  const place = placeOf({ country, postcode });
  expect([place.country, place.area, place.region].join(' ').trim()).toBe(expected);
});

describe('a class', () => {
  test.each([
    [COLOGNE, {}, 'domestic 19', 'domestic 19', 'domestic 19'],
    [VIENNA, {}, 'domestic 19', 'domestic 19', 'domestic 19'],
    [VIENNA, OSS, 'oss 20', 'oss 20', 'domestic 19'],
    [FIRM, OSS, 'intraEuGoods 0', 'euService 0', 'euService 0'],
    [ZURICH, OSS, 'export 0', 'notTaxable 0', 'domestic 19'],
    [{ ...ZURICH, business: true }, OSS, 'export 0', 'notTaxable 0', 'notTaxable 0'],
    [BELFAST, OSS, 'oss 20', 'notTaxable 0', 'domestic 19'],
    [{ ...BELFAST, vatId: 'XI980780684' }, OSS, 'intraEuGoods 0', 'notTaxable 0', 'notTaxable 0'],
    [to('PT', '9000-018'), OSS, 'oss 22', 'oss 22', 'domestic 19'],
    [to('ES', '38001'), OSS, 'export 0', 'notTaxable 0', 'domestic 19'],
    [VIENNA, SMALL, 'smallBusiness 0', 'smallBusiness 0', 'smallBusiness 0'],
    [VIENNA, { ...SMALL, ...OSS }, 'oss 20', 'oss 20', 'smallBusiness 0'],
    [FIRM, SMALL, 'smallBusiness 0', 'euService 0', 'euService 0'],
  ])('taxes goods, digital and services for %j', (recipient, seller, ...expected) => {
    const taxes = (supply, settings) =>
      taxesOf(draft({ recipient, lines: [classed('standard', supply)] }, seller, settings));
    const supplies = ['goods', 'digital', 'services'];
    expect(supplies.map((supply) => taxes(supply))).toEqual(expected);
    expect(supplies.map((supplies) => taxes(undefined, { supplies }))).toEqual(expected);
    const { result, paths } = attempt(() => taxes());
    expect(result ?? paths).toEqual(new Set(expected).size === 1 ? expected[0] : ['lines[0].supply']);
  });

  const vatClasses = { books: { DE: 'reduced', AT: 10, IE: 0, FR: 7 } };
  test.each([
    ['reduced', COLOGNE, 'domestic 7'],
    ['reduced', to('NL', '1012 LG'), 'oss 9'],
    ['reduced', to('DK', '1050'), 'oss 25'],
    ['reduced', VIENNA, /13 or 10.*vatClasses/],
    ['books', COLOGNE, 'domestic 7'],
    ['books', VIENNA, 'oss 10'],
    ['books', to('IE', 'D02 X285'), 'oss 0'],
    ['books', to('FR', '75001'), /20, 10, 5.5 or 2.1, not 7/],
    ['books', to('IT', '00100'), /no rate for IT/],
    ['constructor', FIRM, /no such class/],
  ])('%s to %j gives %s', (vatClass, recipient, expected) => {
    const taxes = () => taxesOf(draft({ recipient, lines: [classed(vatClass, 'goods')] }, OSS, { vatClasses }));
    if (expected instanceof RegExp) expect(taxes).toThrow(expected);
    else expect(taxes()).toBe(expected);
  });

  test('sends goods where the parcel goes, and a download where the buyer lives', () => {
    const request = { recipient: VIENNA, shipTo: to('NL', '1012 LG') };
    const [goods, digital] = ['goods', 'digital'].map((supply) => classed('standard', supply));
    const sold = [goods, digital].map((one) => draft({ ...request, lines: [one] }, OSS));
    expect(sold.map((sale) => [taxesOf(sale), ossCountryOf(sale)])).toEqual([
      ['oss 21', 'NL'],
      ['oss 20', 'AT'],
    ]);
    expect(attempt(() => draft({ ...request, lines: [goods, digital] }, OSS)).paths).toEqual(['lines[1].supply']);
  });

  test('on shipping goes with the goods, and yields to a taxCase', () => {
    const lines = [
      classed('standard', 'services'),
      classed('standard', 'goods'),
      classed('reduced', 'goods', { taxCase: 'domestic' }),
    ];
    const sale = draft(
      { recipient: VIENNA, lines, charges: [{ reason: 'Versand', amountCents: 500, vatClass: 'standard' }] },
      OSS,
    );
    expect(taxesOf(sale)).toBe('domestic 19,oss 20,domestic 7');
    expect(sale.charges[0].parts).toMatchObject([{ taxCase: 'oss', amountCents: 500 }]);
  });

  test('is worked out anew when a replacement brings a VAT ID, also a second one', () => {
    const charges = [{ reason: 'Versand', amountCents: 500, vatClass: 'standard' }];
    const lines = [classed('standard', 'goods'), classed('books', 'goods')];
    const replace = (invoice, recipient) =>
      stored(
        draftReplacement({ invoice, corrections: [], payments: [] }, { recipient }, contextOf(OSS, { vatClasses }))
          .replacement,
      );
    const moved = replace(stored(draft({ recipient: VIENNA, lines, charges }, OSS, { vatClasses })), {
      street: 'Weg 2',
    });
    expect(taxesOf(moved)).toBe('oss 20,oss 10');
    expect(replace(moved, { vatId: FIRM.vatId }).vatBreakdown).toMatchObject([
      { taxCase: 'intraEuGoods', netCents: 20_500 },
    ]);
  });
});

describe('a rate', () => {
  test.each([
    ['FR', '75001', '2026-05-02', 21, false],
    ['FR', '75001', '2026-05-02', 0.9, false],
    ['FR', '20090', '2026-05-02', 0.9, true],
    ['FI', '00100', '2024-08-31', 24, true],
    ['FI', '00100', '2024-09-01', 24, false],
    ['EE', '10111', '2025-06-30', 22, true],
    ['EE', '10111', '2025-07-01', 22, false],
    ['LU', '1111', '2023-12-31', 17, false],
    ['RO', '010011', '2025-07-31', 19, true],
    ['RO', '010011', '2025-08-01', 19, false],
    ['CY', '1010', '2026-05-02', 19, true],
    ['PT', '9500-150', '2026-05-02', 23, false],
    ['MC', '98000', '2026-05-02', 20, true],
    ['IE', 'D02 X285', '2021-02-28', 21, true],
  ])('in %s %s on %s: %d is %s', (country, postcode, deliveryDate, vatRatePercent, isTaken) => {
    const request = { recipient: to(country, postcode), deliveryDate, lines: [line(100, { vatRatePercent })] };
    const { result, paths } = attempt(() => taxesOf(draft(request, OSS)));
    expect(result ?? paths).toEqual(isTaken ? `oss ${vatRatePercent}` : ['lines[0].vatRatePercent']);
  });

  test("follows a tenant's own rows until the table's next change", () => {
    const own = [
      { country: 'EE', from: '2027-03-01', reduced: [10] },
      { country: 'EE', from: '2027-01-01', standard: 25 },
      { country: 'EE', from: '2024-06-01', standard: 23 },
    ];
    const days = ['2024-06-01', '2025-07-01', '2027-02-28', '2027-03-01'];
    expect(days.map((day) => Object.values(ratesOn({ country: 'EE' }, day, own)).join())).toEqual([
      '23,5,9',
      '24,9,13',
      '25,9,13',
      '25,10',
    ]);
  });

  test('that a source has charged is taken, though the table lacks it', () => {
    const request = { recipient: to('FR', '75001'), lines: [line(100, { vatRatePercent: 21 })] };
    expect(taxesOf(draft(request, OSS, { vatCharged: true }))).toBe('oss 21');
  });

  test('of 0 abroad is no photovoltaics', () => {
    const taxes = (recipient) => taxesOf(draft({ recipient, lines: [untaxed('Z')] }, OSS));
    expect([to('IE', 'D02 X285'), COLOGNE].map(taxes)).toEqual(['oss 0', 'zeroRated 0']);
  });
});

describe('a VAT ID', () => {
  const VALID =
    `ATU13585627 BE0403019261 BE1000000021 BG175074752 CY10259033P CZ25123891 DE136695976 DK13585628 EE100931558
    EL094259216 ESB58378431 ESX2482300W FI20774740 FR40303265045 FRK7399859412 HR33392005961 HU12892312 IE6433435F
    IE6433435OA IE3628739UA IE6433435AB IT00743110157 LT119511515 LT100001919017 LU15027442 LV40003521600 MT11679112 NL004495445B01
    NL002455799B11 PL8567346215 PT501964843 RO14399840 SE123456789701 SI50223054 SK2022749619 XI980780684`.split(/\s+/);

  test.each(VALID)('%s passes, and fails with a digit changed or lost', (vatId) => {
    const changed = vatId.slice(0, 6) + ((Number(vatId[6]) + 1) % 10) + vatId.slice(7);
    expect([vatId, changed, vatId.slice(0, 6) + vatId.slice(7)].map(isMistyped)).toEqual([false, true, true]);
  });

  test('from outside the EU is not judged', () => {
    expect(['CHE116281710', '51824753556', 'GB123'].filter(isMistyped)).toEqual([]);
  });

  test('with a wrong check digit frees nothing', () => {
    const recipient = { ...FIRM, vatId: 'ATU13585628' };
    const outcomes = [untaxed('K'), untaxed('AE'), classed('standard', 'goods'), line(100)].map(
      (one) => attempt(() => draft({ recipient, lines: [one] })).paths,
    );
    expect(outcomes).toEqual([['recipient.vatId'], ['recipient.vatId'], ['recipient.vatId'], undefined]);
  });
});

describe('an exchange rate', () => {
  const referenceRates = new ReferenceRates();
  referenceRates.set('2026-04-30', { USD: 1.17 });
  referenceRates.set('2026-01-15', { USD: 1 });

  test.each([
    [{ currency: 'USD' }, 1.17],
    [{ currency: 'USD', issueDate: '2026-05-07' }, 1.17],
    [{ currency: 'USD', issueDate: '2026-05-08' }, undefined],
    [{ currency: 'USD', deliveryDate: '2026-01-16' }, 1],
    [{ currency: 'USD', deliveryDate: '2026-12-01' }, 1.17],
    [{ currency: 'USD', deliveryDate: '2026-01-16', exchangeRate: 1.17 }, 1.17],
    [{ currency: 'USD', exchangeRate: 1.28 }, 1.28],
    [{ currency: 'USD', exchangeRate: 1.29 }, undefined],
    [{ currency: 'USD', exchangeRate: 0.8547 }, undefined],
    [{ currency: 'PLN', exchangeRate: 0.2331 }, undefined],
    [{ currency: 'JPY', exchangeRate: 1.63 }, undefined],
    [{ currency: 'TRY', exchangeRate: 11 }, 11],
    [{ currency: 'MNT', exchangeRate: 4000 }, 4000],
  ])('for %j is %s', (request, expected) => {
    const { result, paths } = attempt(() => draft(request, {}, { referenceRates }));
    expect(result?.exchangeRate ?? paths).toEqual(expected ?? ['exchangeRate']);
  });
});

describe('an invoice that the rules of today would refuse', () => {
  const abroad = draft({ recipient: to('FR', '75001'), lines: [line(10_000, { vatRatePercent: 21 })] }, OSS, {
    vatCharged: true,
  });
  const mixed = draft({
    lines: [line(10_000), line(10_000, { vatRatePercent: 7 })],
    discounts: [{ reason: 'Aktion', amountCents: 5000, vatRatePercent: 19 }],
    charges: [
      {
        reason: 'Versand',
        amountCents: 1500,
        keptParts: [19, 7].map((vatRatePercent) => ({
          taxCase: 'domestic',
          vatCategory: 'S',
          vatRatePercent,
          amountCents: 750,
        })),
      },
    ],
  });

  test.each([
    ['a foreign rate', abroad],
    ['an export to Belfast', { ...draft({ recipient: ZURICH, lines: [untaxed('G')] }), recipient: BELFAST }],
    [
      'a mistyped VAT ID',
      { ...draft({ recipient: FIRM, lines: [untaxed('AE')] }), recipient: { ...FIRM, vatId: 'ATU1' } },
    ],
    ['an exchange rate', draft({ currency: 'PLN', exchangeRate: 0.2331 }, {}, { acceptedExchangeRate: 0.2331 })],
    ['shipping that ignores a discount', mixed],
  ])('for %s keeps its figures under a new street', (_, old) => {
    const account = { invoice: stored(old), corrections: [], payments: [] };
    const { replacement } = draftReplacement(
      account,
      { recipient: { street: 'Weg 2' } },
      contextOf(OSS, { supplies: 'digital' }),
    );
    expect(replacement.vatBreakdown).toEqual(account.invoice.vatBreakdown);
  });
});
