import { describe, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { report } from './files.js';
import { act, bookkeepingTenant, pay, TWO_RATES } from './year.js';

const ROUTES = [
  ...[
    'vat',
    'vat-details',
    'journal',
    'ec-sales',
    'oss',
    'open-items',
    'payments',
    'completeness',
    'duplicates',
  ].flatMap((name) => ['json', 'csv', 'xlsx'].map((format) => `reports/${name}?format=${format}`)),
  ...['datev', 'datev?content=payments', 'datev/pending', 'datev/history', 'datev-documents', 'documents', 'gobd'].map(
    (name) => `exports/${name}`,
  ),
  'ledger/verify',
];

/** `{rate: [net, VAT]}` of one month of 2026. */
async function received(api, month) {
  const { data } = await report(api, `vat?basis=payment&from=2026-0${month}-01&to=2026-0${month}-28`);
  return Object.fromEntries(data.map((row) => [row.vatRatePercent, [row.netCents, row.vatCents]]));
}

describe('the payment basis', () => {
  const WHOLE = { 19: [10_000, 1900], 7: [10_000, 700] };
  async function invoiced(fields) {
    const api = await bookkeepingTenant();
    return [api, await api.issue({ issueDate: '2026-01-05', lines: TWO_RATES, ...fields })];
  }

  test('spreads part payments over the rates, and the last one closes them to the cent', async () => {
    const [api, invoice] = await invoiced();
    await pay(api, invoice, 12_600, '2026-03-01');
    await pay(api, invoice, 10_000, '2026-02-01');
    expect(await received(api, 1)).toEqual({});
    expect(await received(api, 2)).toEqual({ 19: [4424, 841], 7: [4425, 310] });
    expect(await received(api, 3)).toEqual({ 19: [5576, 1059], 7: [5575, 390] });
  });

  test('takes a refund off the rate that was credited, once the money has gone back', async () => {
    const [api, invoice] = await invoiced({ payments: [{ amountCents: 22_600, method: 'card' }] });
    await act(api, invoice, 'credit-notes', { issueDate: '2026-02-01', items: [{ line: 1, quantity: 1 }] });
    await pay(api, invoice, -10_700, '2026-03-01');
    expect(await received(api, 1)).toEqual(WHOLE);
    expect(await received(api, 2)).toEqual({});
    expect(await received(api, 3)).toEqual({ 7: [-10_000, -700] });
  });

  test('puts a refund right when its credit note comes later, and leaves earlier months alone', async () => {
    const [api, invoice] = await invoiced({ payments: [{ amountCents: 22_600, method: 'card' }] });
    await pay(api, invoice, -10_700, '2026-02-01');
    const february = await received(api, 2);
    await act(api, invoice, 'credit-notes', { issueDate: '2026-03-01', items: [{ line: 1, quantity: 1 }] });
    expect(await received(api, 2)).toEqual(february);
    expect((await report(api, 'vat?basis=payment')).totals).toEqual({ netCents: 10_000, vatCents: 1900 });
  });

  test('counts no write-off', async () => {
    const [api, invoice] = await invoiced();
    await pay(api, invoice, 22_148, '2026-02-01');
    await pay(api, invoice, 452, '2026-02-01', 'writeOff');
    expect(await received(api, 2)).toEqual({ 19: [9800, 1862], 7: [9800, 686] });
    expect((await report(api, 'payments')).totals).toEqual({ amountCents: 22_148, writtenOffCents: 452 });
    expect((await report(api, 'open-items')).data).toEqual([]);
  });

  test("moves a payment to its replacement's rates in the month that it was received", async () => {
    const [api, invoice] = await invoiced({ lines: [line({ unitPriceCents: 10_000 })] });
    await pay(api, invoice, 11_900, '2026-01-10');
    const lines = [line({ unitPriceCents: 10_000, vatRatePercent: 7 })];
    await act(api, invoice, 'replacement', { issueDate: '2026-02-01', lines });
    expect(await received(api, 1)).toEqual({ 7: [10_000, 700] });
    expect(await received(api, 2)).toEqual({});
    expect((await report(api, 'payments?from=2026-02-01')).totals.amountCents).toBe(0);
    expect((await report(api, 'open-items')).totals.openCents).toBe(-1200);
  });

  test("converts at the invoice's rate, and ends at its amounts in EUR", async () => {
    const [api, invoice] = await invoiced({ currency: 'USD', exchangeRate: 1.25 });
    await pay(api, invoice, 11_300, '2026-02-01');
    await pay(api, invoice, 11_300, '2026-03-01');
    expect(await received(api, 2)).toEqual({ 19: [4000, 760], 7: [4000, 280] });
    expect((await report(api, 'vat?basis=payment')).data).toEqual((await report(api, 'vat')).data);
    expect((await report(api, 'payments')).data[0]).toMatchObject({ amountCents: 9040, foreignAmountCents: 11_300 });
  });

  test("counts the refund of a credit note for another tool's invoice, and follows the setting", async () => {
    const api = await bookkeepingTenant();
    const corrects = { number: 'ALT-1', issueDate: '2025-12-01' };
    const request = { idempotencyKey: 'a', issueDate: '2026-01-05', recipient: RECIPIENT, lines: [line()], corrects };
    await pay(api, bodyOf(await api.post('/v1/credit-notes', request), 201), -2975, '2026-02-01');
    bodyOf(await api.patch('/v1/settings', { vatBasis: 'payment' }));
    expect(await report(api, 'vat')).toMatchObject({ basis: 'payment', totals: { netCents: -2500, vatCents: -475 } });
  });
});

test('open items are those of the day asked for', async () => {
  const api = await newTenant();
  const invoice = await api.issue({ issueDate: '2026-01-05', dueDate: '2026-01-19' });
  await pay(api, invoice, 950, '2026-02-01');
  await act(api, invoice, 'credit-notes', { issueDate: '2026-03-01', grossCents: 5000 });
  const on = async (day) =>
    (await report(api, `open-items?asOf=${day}`)).data.map((row) => [row.openCents, row.daysOverdue]);
  expect(await on('2026-01-04')).toEqual([]);
  expect(await on('2026-01-19')).toEqual([[5950, 0]]);
  expect(await on('01.02.2026')).toEqual([[5000, 13]]);
  expect(await on('2026-03-01')).toEqual([]);
});

test('a number dated in another month is not missing, nor are those before a series began', async () => {
  const api = await newTenant();
  bodyOf(await api.put('/v1/series/invoice', { pattern: 'RE-{YYYY}-{N}', start: { year: 2026, nextNumber: 98 } }));
  for (const issueDate of ['2026-05-01', '2026-04-30', '2026-05-02', '2025-12-31']) await api.issue({ issueDate });
  const numbers = { firstNumber: 'RE-2026-98', lastNumber: 'RE-2026-100' };
  expect((await report(api, 'completeness?from=2026-05-01&to=2026-05-31')).data).toEqual([
    {
      series: 'invoice',
      year: 2026,
      ...numbers,
      documents: 2,
      elsewhere: 1,
      missing: 0,
      gaps: '',
      lost: 0,
      lostNumbers: '',
    },
  ]);
});

test('look-alikes are listed until one is cancelled', async () => {
  const api = await newTenant();
  const first = await api.issue();
  const second = await api.issue({ recipient: { ...RECIPIENT, name: 'ERIKA MUSTER' } });
  await api.issue({ issueDate: '2026-05-03' });
  await api.issue({ lines: TWO_RATES });
  expect((await report(api, 'duplicates?afterPosition=1')).data).toMatchObject([
    { number: second.number, duplicateOf: first.number, grossCents: 5950 },
  ]);
  await act(api, first, 'cancellation');
  expect((await report(api, 'duplicates')).data).toEqual([]);
});

test("every route answers an accountant with empty books, refuses an issuer, and shows no other tenant's data", async () => {
  await (await newTenant()).issue({ payments: [{ amountCents: 100, method: 'cash' }] });
  const api = await bookkeepingTenant();
  const [accountant, issuer] = [await api.as('accountant'), await api.as('issuer')];
  for (const route of ROUTES) {
    const answer = await accountant.get(`/v1/${route}`);
    expect([route, answer.status, answer.body?.data ?? []]).toEqual([route, 200, []]);
    expect((await issuer.get(`/v1/${route}`)).status).toBe(403);
  }
});

test.each([
  ['reports/vat?from=2026-05-02&to=2026-05-01', 'to'],
  ['reports/vat?basis=cash', 'basis'],
  ['reports/journal?form=2026-05-01', 'form'],
  ['reports/journal?format=pdf', 'format'],
  ['exports/gobd?from=05/02/2026', 'from'],
  ['exports/datev?export=1&from=2026-05-01', 'from'],
  ['exports/datev?content=payments&afterPosition=1', 'afterPosition'],
  ['ledger/verify?position=3', 'hash'],
])('%s is refused, naming %s', async (route, path) => {
  const api = await bookkeepingTenant();
  expect(bodyOf(await api.get(`/v1/${route}`), 400).errors).toMatchObject([{ path }]);
});
