import assert from 'node:assert/strict';
import { describe, expect, test } from 'vitest';
import { draftCancellation } from '../../dist/src/domain/corrections/draft-cancellation.js';
import { draftCreditNote } from '../../dist/src/domain/corrections/draft-credit-note.js';
import { draftReplacement } from '../../dist/src/domain/corrections/draft-replacement.js';
import { draftInvoice } from '../../dist/src/domain/draft-invoice.js';
import { breakdownOf } from '../../dist/src/domain/tax-case.js';
import { writeOffReasonsOf } from '../../dist/src/domain/write-offs.js';
import { assertAddsUp } from './adds-up.js';
import { attempt, contextOf, draft, line, stored } from './drafts.js';
import { rateKey, sum } from './model.js';
import { randomSale, RECIPIENTS } from './random-sales.js';

const context = contextOf();
const special = (taxCase, cents, more) =>
  line(cents, { vatCategory: undefined, vatRatePercent: undefined, taxCase, ...more });
const used = (cents, purchasePriceCents, more) => special('margin', cents, { purchasePriceCents, ...more });
const netsOf = ({ vatBreakdown }) => vatBreakdown.map((group) => group.netCents);
const shipping = (amountCents) => [{ reason: 'Versand', amountCents }];

function credits(invoice, requests) {
  const corrections = [];
  for (const request of requests) corrections.push(stored(draftCreditNote(invoice, corrections, request, context)));
  return corrections;
}

describe('shipping without a rate', () => {
  const lines = [line(3000), line(1000, { vatRatePercent: 7 })];
  test.each([
    [
      'follows the amounts after discounts',
      { lines, discounts: [{ reason: 'Aktion', amountCents: 2000, vatRatePercent: 19 }] },
      [1200, 1200],
    ],
    [
      'follows the amounts before a coupon for all',
      { lines, discounts: [{ reason: 'Aktion', percent: 100 }] },
      [300, 100],
    ],
    [
      'follows the list prices of free goods',
      { lines: lines.map((one) => ({ ...one, discountPercent: 100 })) },
      [300, 100],
    ],
    ['leaves a gift card out', { lines: [...lines, special('voucher', 5000)] }, [3300, 1100, 5000]],
  ])('%s', (_, request, nets) => {
    expect(netsOf(draft({ ...request, charges: shipping(400) }))).toEqual(nets);
  });
});

describe('gift cards and tips', () => {
  test("share one breakdown with a small business's sale, and keep their own groups", () => {
    const lines = [
      special(undefined, 2000, { vatCategory: 'E' }),
      special('voucher', 5000),
      special('passThrough', 300),
    ];
    const sale = draft({ lines, discounts: [{ reason: 'Aktion', percent: 10 }] }, { smallBusiness: true });
    expect(netsOf(sale)).toEqual([1800, 5000, 300]);
    expect(breakdownOf(sale)).toMatchObject([
      { netCents: 7100, legalText: expect.stringMatching(/§ 19.*Gutschein.*Durchlaufend/) },
    ]);
    const [credit] = credits(stored(sale), [{ items: [{ line: 1, quantity: 1 }] }]);
    expect(credit.vatBreakdown).toMatchObject([{ taxCase: 'voucher', netCents: 5000 }]);
  });

  test('take category O beside it', () => {
    const sale = draft({
      recipient: RECIPIENTS.overseas,
      lines: [special('voucher', 5000), special('notTaxable', 100)],
    });
    expect(breakdownOf(sale)).toMatchObject([{ vatCategory: 'O', netCents: 5100 }]);
  });
});

describe('the margin', () => {
  const marginOf = ({ vatBreakdown }) => vatBreakdown.find((group) => group.taxCase === 'margin').marginCents;
  const sale = stored(draft({ lines: [used(10_000, 6000, { quantity: 2 }), used(5000, 9000), line(700)] }));

  test.each([
    ['is not lowered by a loss on another item', {}, 8000],
    ['includes shipping', { charges: [{ ...shipping(500)[0], taxCase: 'margin' }] }, 8400],
    ['is after discounts', { discounts: [{ reason: 'Aktion', percent: 10 }] }, 6000],
  ])('%s', (_, request, cents) => {
    expect(marginOf(draft({ lines: [used(10_000, 6000, { quantity: 2 }), used(5000, 9000)], ...request }))).toBe(cents);
  });

  test.each([
    ['a return', [{ line: 0, quantity: 1 }], 4000],
    ['the return of an item sold at a loss', [{ line: 1, quantity: 1 }], 0],
    ['a reduction', [{ line: 0, grossCents: 1000 }], 1000],
    ['a reduction below the purchase price', [{ line: 0, grossCents: 9000 }], 8000],
    ['a reduction on an item sold at a loss', [{ line: 1, grossCents: 1000 }], 0],
  ])('goes back with %s, and the rest with the cancellation', (_, items, cents) => {
    const corrections = credits(sale, [{ items }]);
    const { cancellation, replacement } = draftReplacement(
      { invoice: sale, corrections, payments: [] },
      { note: 'x' },
      context,
    );
    expect([corrections[0], cancellation, replacement].map(marginOf)).toEqual([cents, 8000 - cents, 8000 - cents]);
  });

  test('names each kind in the words of the law', () => {
    const texts = (...kinds) => breakdownOf(draft({ lines: kinds.map((marginKind) => used(100, 50, { marginKind })) }));
    expect(texts('art')).toMatchObject([{ legalText: 'Kunstgegenstände/Sonderregelung', exemptionCode: 'VATEX-EU-I' }]);
    expect(texts(undefined, 'antiques')[0].legalText).toBe(
      'Gebrauchtgegenstände/Sonderregelung; Sammlungsstücke und Antiquitäten/Sonderregelung',
    );
  });

  test.each([[special('margin', 100)], [line(100, { purchasePriceCents: 50 })]])(
    'goes only with a purchase price',
    (one) => {
      expect(attempt(() => draft({ lines: [one] })).paths).toEqual(['lines[0].purchasePriceCents']);
    },
  );
});

describe('a return by sku', () => {
  const shirt = (quantity, more) => line(1000, { sku: 'T-1', quantity, ...more });

  test('takes from equal lines in turn', () => {
    const invoice = stored(draft({ lines: [shirt(1), line(5), shirt(2)] }));
    const returns = [2, 1].map((quantity) => ({ items: [{ sku: 'T-1', quantity }] }));
    expect(credits(invoice, returns).map(({ credited }) => credited.quantities.map(({ line }) => line))).toEqual([
      [0, 2],
      [2],
    ]);
    expect(attempt(() => credits(invoice, [returns[0], returns[0]])).code).toBe('EXCEEDS_INVOICE');
  });

  test.each([['T-1'], ['T-2']])('does not guess which line %s is', (sku) => {
    const invoice = stored(draft({ lines: [shirt(1), shirt(1, { discountPercent: 50 })] }));
    expect(attempt(() => credits(invoice, [{ items: [{ sku, quantity: 1 }] }])).paths).toEqual(['items[0].sku']);
  });
});

test.each([
  [[2380], ['cashDiscount']],
  [[2382], ['badDebt']],
  [
    [2000, 2000],
    ['cashDiscount', 'badDebt'],
  ],
  [
    [2380, 50_000, -50_000, -2380],
    ['cashDiscount', 'badDebt', 'badDebt', 'cashDiscount'],
  ],
])('write-offs of %j under 2%% Skonto are %j', (amounts, reasons) => {
  const invoice = draft({ lines: [line(100_000)], cashDiscount: { days: 14, percent: 2 } });
  expect(
    writeOffReasonsOf(
      invoice,
      amounts.map((amountCents) => ({ amountCents, method: 'writeOff' })),
    ),
  ).toEqual(reasons);
});

test('any down payment and its final invoice add up to the whole supply, at each rate', () => {
  const amountsOf = (...documents) => {
    const byRate = Object.groupBy(
      documents.flatMap(({ vatBreakdown }) => vatBreakdown),
      rateKey,
    );
    const sums = Object.entries(byRate).map(([key, groups]) => [
      key,
      ['netCents', 'vatCents'].map((field) => sum(groups.map((group) => group[field]))),
    ]);
    return Object.fromEntries(sums.filter(([, amounts]) => amounts.some(Boolean)));
  };
  let finals = 0;
  for (let seed = 0; seed < 600; seed++) {
    const { request, seller, taxCase } = randomSale(seed);
    const { currency, exchangeRate } = request;
    const advance = {
      ...randomSale(seed + 1000, { taxCase }).request,
      currency,
      exchangeRate,
      deliveryDate: '2026-05-02',
    };
    const { result } = attempt(() => stored(draft({ ...advance, type: 'downPayment', payments: undefined }, seller)));
    if (!result) continue;
    const account = {
      invoice: result,
      corrections: [],
      payments: [{ amountCents: result.totals.grossCents, paidOn: '2026-05-02' }],
    };
    const whole = { ...request, payments: undefined };
    const final = stored(draftInvoice({ ...whole, deducts: ['RE-1'] }, contextOf(seller), [account]), 'RE-2');
    assertAddsUp(final);
    assert.deepEqual(amountsOf(result, final), amountsOf(draft(whole, seller)), `Seed ${seed}`);
    assertAddsUp(draftCancellation(final, [], {}, contextOf(seller)));
    const { replacement } = draftReplacement(
      { invoice: final, corrections: [], payments: [] },
      { note: 'x' },
      contextOf(seller),
      [account],
    );
    assert.deepEqual(amountsOf(replacement), amountsOf(final), `Seed ${seed}`);
    finals++;
  }
  expect(finals).toBeGreaterThan(500);
});
