import { describe, expect, test } from 'vitest';
import { draftCancellation } from '../../dist/src/domain/corrections/draft-cancellation.js';
import { draftCreditNote } from '../../dist/src/domain/corrections/draft-credit-note.js';
import { draftReplacement } from '../../dist/src/domain/corrections/draft-replacement.js';
import { assertAddsUp } from './adds-up.js';
import { attempt, contextOf, draft, line, stored, TODAY } from './drafts.js';
import { RECIPIENTS } from './random-sales.js';

const context = contextOf();
const netAndVat = ({ totals }) => [totals.netCents, totals.vatCents];
const returnOne = { items: [{ line: 0, quantity: 1 }] };

function credit(invoice, requests) {
  const credits = [];
  for (const request of requests) credits.push(stored(draftCreditNote(invoice, credits, request, context), 'RK-1'));
  credits.forEach(assertAddsUp);
  return credits;
}

describe('credit notes', () => {
  const shirts = stored(draft({ lines: [line(1999, { quantity: 3 })], pricesIncludeVat: true }));
  const basket = stored(
    draft({
      pricesIncludeVat: true,
      lines: [line(3000), line(1000)],
      discounts: [{ reason: 'Gutschein', amountCents: 400 }],
      charges: [{ reason: 'Versand', amountCents: 500 }],
    }),
  );

  test('by quantity are cumulative', () => {
    expect(credit(shirts, [returnOne, returnOne, returnOne]).map(netAndVat).flat()).toEqual([
      1680, 319, 1680, 319, 1679, 320,
    ]);
  });

  test('take a share of the discounts, and a charge only when it is named', () => {
    const totals = credit(basket, [returnOne, { items: [{ charge: 0 }] }]).map((note) => note.totals.grossCents);
    expect(totals).toEqual([2700, 500]);
  });

  test('by amount are exactly that amount on a net invoice too', () => {
    expect(credit(stored(draft({})), [{ grossCents: 999 }]).map(netAndVat)).toEqual([[839, 160]]);
  });

  test('of one cent each close the invoice exactly', () => {
    const invoice = stored(draft({ lines: [line(50), line(50, { vatRatePercent: 7 })] }));
    const credits = credit(invoice, Array(114).fill({ grossCents: 1 }));
    expect(credits.map(netAndVat).reduce(([a, b], [c, d]) => [a + c, b + d])).toEqual([100, 14]);
  });

  test.each([
    ['EXCEEDS_INVOICE', 'grossCents', [{ grossCents: 5998 }]],
    ['EXCEEDS_INVOICE', 'items[0].quantity', [returnOne, { items: [{ line: 0, quantity: 2.000001 }] }]],
    ['EXCEEDS_INVOICE', 'items', [{ grossCents: 1 }, { items: [{ line: 0, quantity: 3 }] }]],
    ['TOTAL_MISMATCH', 'expectedGrossCents', [{ ...returnOne, expectedGrossCents: 2000 }]],
    ['RULE_VIOLATION', 'grossCents', [{}]],
    ['RULE_VIOLATION', 'grossCents', [{ ...returnOne, grossCents: 1 }]],
    ['RULE_VIOLATION', 'grossCents', [{ grossCents: -1 }]],
    ['RULE_VIOLATION', 'items[0].line', [{ items: [{ line: 1, quantity: 1 }] }]],
    ['RULE_VIOLATION', 'items[0].charge', [{ items: [{ charge: 0 }] }]],
    ['RULE_VIOLATION', 'items[0].quantity', [{ items: [{ line: 0, quantity: -1 }] }]],
    ['RULE_VIOLATION', 'issueDate', [{ grossCents: 1, issueDate: '2026-05-01' }]],
  ])('are refused with %s at %s', (code, path, requests) => {
    expect(attempt(() => credit(shirts, requests))).toEqual({ code, paths: [path] });
  });

  test('cannot themselves be corrected', () => {
    const [note] = credit(shirts, [returnOne]);
    expect(attempt(() => draftCancellation(note, [], {}, context)).code).toBe('NOT_AN_INVOICE');
  });

  test("keep the invoice's supply date and tax status under the seller's new address", () => {
    const now = contextOf({ street: 'Neuer Weg 2', vatId: undefined, smallBusiness: true });
    expect(draftCreditNote(shirts, [], returnOne, now)).toMatchObject({
      issueDate: TODAY,
      deliveryDate: '2026-05-02',
      seller: { street: 'Neuer Weg 2', vatId: 'DE123456789', smallBusiness: false },
      totals: { vatCents: 319 },
    });
  });
});

describe('a replacement', () => {
  const payments = [{ amountCents: 6545, method: 'card', paidOn: '2026-05-02' }];
  const invoice = stored(
    draft({
      recipient: { ...RECIPIENTS.euConsumer, street2: 'Hinterhaus' },
      charges: [{ reason: 'Versand', amountCents: 500, vatRatePercent: 19 }],
      dueDate: '2026-05-16',
      note: 'Danke',
    }),
  );
  const replace = (changes, corrections = [], old = invoice) =>
    draftReplacement({ invoice: old, corrections, payments }, changes, context).replacement;

  test('changes only what it names, and gives as many days to pay', () => {
    expect(stored(replace({ recipient: { street: 'Neuer Weg 2' } }))).toMatchObject({
      recipient: { ...RECIPIENTS.euConsumer, street: 'Neuer Weg 2' },
      note: 'Danke',
      issueDate: TODAY,
      deliveryDate: '2026-05-02',
      dueDate: '2026-06-29',
      totals: { grossCents: 6545, dueCents: 0 },
    });
  });

  test('drops the second line of a changed street, and what it is told to remove', () => {
    const { recipient, note } = replace({ recipient: { street: 'Weg 2' }, remove: ['note', 'recipient.email'] });
    expect([recipient.street2, recipient.email, note]).toEqual([undefined, undefined, undefined]);
  });

  test('keeps a delivery address that it names only with blank fields', () => {
    const old = stored(draft({ shipTo: { city: 'Bonn' } }));
    expect(replace({ shipTo: {} }, [], old).shipTo.city).toBe('Bonn');
  });

  test('takes shipping along to a late VAT ID, and shows what was paid too much', () => {
    const lines = [line(5000, { vatCategory: 'K', vatRatePercent: 0 })];
    const { totals } = replace({ recipient: { vatId: 'FI20774740' }, lines });
    expect(totals).toMatchObject({ vatCents: 0, grossCents: 5500, dueCents: -1045 });
  });

  test('derives the tax case again when the country changes', () => {
    const old = stored(
      draft({ recipient: RECIPIENTS.euConsumer, lines: [line(1, { vatRatePercent: 13.5 })] }, { oss: true }),
    );
    expect(attempt(() => replace({ recipient: { country: 'DE' } }, [], old)).paths).toEqual([
      'lines[0].vatRatePercent',
    ]);
  });

  test.each([
    ['lines', { lines: [line(5000)] }, credit(invoice, [{ grossCents: 119 }])],
    ['currency', { currency: 'USD', exchangeRate: 1.1 }, []],
    ['payments[0]', { payments: [{ amountCents: 1, method: 'cash' }] }, []],
  ])('is refused where its %s would misstate what is owed', (path, changes, corrections) => {
    expect(attempt(() => replace(changes, corrections)).paths).toEqual([path]);
  });
});
