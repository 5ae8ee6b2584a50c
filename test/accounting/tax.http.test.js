import { describe, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { balancesOf, datevRows, download, readCsv, report } from './files.js';
import { act, bookkeepingTenant, pay, TWO_RATES } from './year.js';

const VIENNA = { ...RECIPIENT, postcode: '1010', city: 'Wien', country: 'AT' };
const FIRM = { ...VIENNA, vatId: 'ATU13585627' };
const [Q3, Q4] = ['from=2026-07-01&to=2026-09-30', 'from=2026-10-01&to=2026-12-31'];

const at = (unitPriceCents, vatRatePercent, more) => line({ unitPriceCents, vatRatePercent, ...more });
const free = (unitPriceCents, vatCategory, more) => at(unitPriceCents, undefined, { vatCategory, ...more });
const month = (number) =>
  `from=2026-${String(number).padStart(2, '0')}-01&to=2026-${String(number).padStart(2, '0')}-${new Date(2026, number, 0).getDate()}`;
const close = async (api, through) => bodyOf(await api.post('/v1/periods/close', { through }));
const issue = (api, fields) => api.issue({ issueDate: '2026-11-10', lines: [at(100_000, 19)], ...fields });
const toFile = async (api) => (await api.all('/v1/attention')).filter(({ kind }) => kind === 'amendmentToFile');

/** `{month: [net, VAT]}` for the months of 2026 that have any. */
async function byMonth(api, basis = 'supply') {
  const months = {};
  for (let number = 6; number <= 12; number++) {
    const { netCents, vatCents } = (await report(api, `vat?basis=${basis}&${month(number)}`)).totals;
    if (netCents || vatCents) months[number] = [netCents, vatCents];
  }
  return months;
}

const paid = (amountCents, paidOn, method = 'transfer', reason) => [
  'payments',
  { amountCents, paidOn, method, reason },
];
const SKONTO = { dueDate: '2026-12-10', cashDiscount: { days: 14, percent: 2 } };
const period = (from, to) => ({ servicePeriod: { from: `2026-${from}`, to: `2026-${to}` } });

// An invoice, what happens to it, and the months' figures on the bases supply, issue and payment.
test.each([
  [
    'a new address',
    {},
    [['replacement', { issueDate: '2026-12-05', recipient: { street: 'Weg 2' } }]],
    [{ 11: [100_000, 19_000] }, { 11: [100_000, 19_000] }, {}],
  ],
  [
    'a new address after a credit note',
    { issueDate: '2026-10-10' },
    [
      ['credit-notes', { issueDate: '2026-11-02', grossCents: 11_900 }],
      ['replacement', { issueDate: '2026-12-05', recipient: { street: 'Weg 2' } }],
    ],
    [...Array(2).fill({ 10: [100_000, 19_000], 11: [-10_000, -1900] }), {}],
  ],
  [
    "a consumer's lower rate",
    {},
    [['replacement', { issueDate: '2026-12-05', lines: [at(100_000, 7)] }]],
    [{ 11: [100_000, 7000] }, { 11: [100_000, 19_000], 12: [0, -12_000] }, {}],
  ],
  [
    "a business's lower rate, until the difference is paid back",
    { issueDate: '2026-10-10', recipient: { ...RECIPIENT, business: true } },
    [
      paid(119_000, '2026-10-12'),
      ['replacement', { issueDate: '2026-11-05', lines: [at(100_000, 7)] }],
      paid(-12_000, '2026-12-01'),
    ],
    [
      { 10: [100_000, 19_000], 12: [0, -12_000] },
      { 10: [100_000, 19_000], 11: [0, -12_000] },
      { 10: [100_000, 19_000], 12: [0, -12_000] },
    ],
  ],
  [
    'an invoice sent ahead, and half paid',
    { issueDate: '2026-09-25', deliveryDate: '2026-11-15' },
    [paid(59_500, '2026-10-05')],
    [{ 10: [50_000, 9500], 11: [50_000, 9500] }, { 9: [100_000, 19_000] }, { 10: [50_000, 9500] }],
  ],
  [
    'money before supply and invoice, at gross prices',
    {
      issueDate: '2026-10-02',
      pricesIncludeVat: true,
      lines: [at(11_900, 19)],
      payments: [paid(11_900, '2026-09-29')[1]],
    },
    [],
    [{ 9: [10_000, 1900] }, { 10: [10_000, 1900] }, { 9: [10_000, 1900] }],
  ],
  [
    "lines' own periods",
    {
      issueDate: '2026-11-03',
      lines: [at(10_000, 19, period('10-01', '10-31')), at(30_000, 19, period('12-01', '12-31'))],
    },
    [],
    [{ 10: [10_000, 1900], 12: [30_000, 5700] }, { 11: [40_000, 7600] }, {}],
  ],
  [
    'a later line that is taken back',
    {
      issueDate: '2026-10-03',
      lines: [at(10_000, 19, period('09-01', '09-30')), at(30_000, 19, period('12-01', '12-31'))],
    },
    [['credit-notes', { issueDate: '2026-11-02', items: [{ line: 1, quantity: 1 }] }]],
    [{ 9: [10_000, 1900] }, { 10: [40_000, 7600], 11: [-30_000, -5700] }, {}],
  ],
  [
    'a year invoiced ahead',
    { servicePeriod: { from: '2026-11-01', to: '2027-10-31' } },
    [],
    [{ 11: [100_000, 19_000] }, { 11: [100_000, 19_000] }, {}],
  ],
  [
    'Skonto',
    SKONTO,
    [paid(116_620, '2026-11-18'), paid(2380, '2026-11-18', 'writeOff')],
    Array(3).fill({ 11: [98_000, 18_620] }),
  ],
  [
    'Skonto in dollars, at two rates',
    { ...SKONTO, lines: TWO_RATES, currency: 'USD', exchangeRate: 1.25, issueDate: '2026-11-25' },
    [paid(22_148, '2026-12-01'), paid(452, '2026-12-01', 'writeOff')],
    [...Array(2).fill({ 11: [16_000, 2080], 12: [-320, -41] }), { 12: [15_680, 2039] }],
  ],
  [
    'a credit on a paid invoice',
    { issueDate: '2026-10-10' },
    [paid(119_000, '2026-10-10'), ['cancellation', { issueDate: '2026-11-28' }], paid(-119_000, '2026-12-02')],
    [12, 11, 12].map((back) => ({ 10: [100_000, 19_000], [back]: [-100_000, -19_000] })),
  ],
  [
    'a bad debt that is cancelled afterwards',
    { issueDate: '2026-06-10', lines: TWO_RATES },
    [paid(22_600, '2026-11-15', 'writeOff'), ['cancellation', { issueDate: '2026-12-01' }]],
    [...Array(2).fill({ 6: [20_000, 2600], 11: [-20_000, -2600] }), {}],
  ],
  [
    'too much money',
    {},
    [paid(238_000, '2026-12-01')],
    [{ 11: [100_000, 19_000] }, { 11: [100_000, 19_000] }, { 12: [100_000, 19_000] }],
  ],
  [
    'EU goods',
    { issueDate: '2026-11-03', deliveryDate: '2026-10-28', recipient: FIRM, lines: [free(500, 'K')] },
    [],
    Array(3).fill({ 11: [500, 0] }),
  ],
  [
    'EU goods invoiced late',
    { deliveryDate: '2026-08-05', recipient: FIRM, lines: [free(500, 'K')] },
    [],
    Array(3).fill({ 9: [500, 0] }),
  ],
  [
    'an EU service paid ahead',
    { issueDate: '2026-10-28', deliveryDate: '2026-11-15', recipient: FIRM, lines: [free(500, 'AE')] },
    [paid(500, '2026-10-29')],
    Array(3).fill({ 11: [500, 0] }),
  ],
  [
    'a gift card beside a book',
    { pricesIncludeVat: true, lines: [at(2140, 7), free(5000, undefined, { taxCase: 'voucher' })] },
    [paid(3570, '2026-12-01')],
    [{ 11: [2000, 140] }, { 11: [2000, 140] }, { 12: [1000, 70] }],
  ],
  [
    'a margin',
    { lines: [free(50_000, undefined, { taxCase: 'margin', purchasePriceCents: 38_100 })] },
    [paid(50_000, '2026-12-01')],
    [{ 11: [10_000, 1900] }, { 11: [10_000, 1900] }, { 12: [10_000, 1900] }],
  ],
])('%s counts as the law has it', async (_, fields, events, expected) => {
  const api = await bookkeepingTenant();
  let invoice = await issue(api, fields);
  for (const [route, body] of events) {
    const answer = await act(api, invoice, route, body);
    if (route === 'replacement') invoice = answer;
  }
  expect(await Promise.all(['supply', 'issue', 'payment'].map((basis) => byMonth(api, basis)))).toEqual(expected);
  expect((await download(api, 'ledger/verify')).body.problems).toEqual([]);
});

describe('a down payment', () => {
  async function paidAhead(fields, cents) {
    const api = await bookkeepingTenant();
    const deposit = await issue(api, {
      type: 'downPayment',
      issueDate: '2026-09-10',
      lines: [at(300_000, 19)],
      ...fields,
    });
    await pay(api, deposit, cents, '2026-10-02');
    return [api, [deposit.id]];
  }

  test('is taxed when paid, and released in DATEV by its final invoice', async () => {
    const [api, deducts] = await paidAhead({}, 357_000);
    expect((await report(api, `vat?${month(9)}`)).notYetDue).toEqual({ netCents: 300_000, vatCents: 57_000 });
    expect(await datevRows(api, month(9))).toEqual([]);
    expect(balancesOf(await datevRows(api, month(10)))).toEqual({ 10000: 357_000, 1718: -357_000 });
    await issue(api, { lines: [at(1_000_000, 19)], deducts });
    expect(await byMonth(api)).toEqual({ 10: [300_000, 57_000], 11: [700_000, 133_000] });
    expect(balancesOf(await datevRows(api, month(11)))).toEqual({ 10000: 833_000, 1718: 357_000, 8400: -1_190_000 });
    expect((await report(api, 'journal')).data.map((row) => row.vatCents)).toEqual([57_000, 133_000]);
  });

  test('that was too high lowers the VAT when the rest goes back', async () => {
    const [api, deducts] = await paidAhead({}, 357_000);
    await pay(api, await issue(api, { lines: [at(250_000, 19)], deducts }), -59_500, '2026-12-01');
    expect(await byMonth(api)).toEqual({ 10: [300_000, 57_000], 12: [-50_000, -9500] });
  });

  test('on EU goods leaves all to the final invoice', async () => {
    const [api, deducts] = await paidAhead(
      { recipient: FIRM, deliveryDate: '2026-11-10', lines: [free(300, 'K')] },
      300,
    );
    await issue(api, { recipient: FIRM, lines: [free(1000, 'K')], deducts });
    expect(await byMonth(api)).toEqual({ 11: [1000, 0] });
    expect((await report(api, `ec-sales?${month(11)}`)).notYetDue.netCents).toBe(0);
  });
});

describe('a closed month', () => {
  test('names what came late, and asks for an amendment until that is filed', async () => {
    const api = await bookkeepingTenant();
    const first = await issue(api);
    await close(api, '2026-11-30');
    await act(api, first, 'replacement', { issueDate: '2026-12-05', recipient: { street: 'Weg 2' } });
    expect(await report(api, `vat?${month(12)}`)).toMatchObject({ data: [], amendments: [] });
    expect(await toFile(api)).toEqual([]);

    const late = { issueDate: '2026-12-08', deliveryDate: '2026-11-20' };
    await issue(api, late);
    const change = { netCents: 100_000, vatCents: 19_000 };
    const december = await report(api, `vat?${month(12)}`);
    expect(december).toMatchObject({
      totals: { vatCents: 0 },
      amendments: [{ period: '2026-11', returnLine: '81', ...change }],
    });
    expect(december.changedSinceClose).toBeUndefined();
    expect(await report(api, `vat?${month(11)}`)).toMatchObject({
      totals: { vatCents: 38_000 },
      changedSinceClose: change,
    });
    expect((await report(api, `vat?${month(11)}&afterPosition=1`)).totals).toEqual(change);
    expect((await report(api, `vat?${Q4}`)).amendments).toEqual([]);
    expect(readCsv((await download(api, `reports/vat?${month(12)}&format=csv`)).bytes)).toMatchObject([
      { Steuerfall: 'Summe', 'Umsatzsteuer EUR': '0,00' },
      { Steuerfall: 'Berichtigungen früherer Zeiträume, nicht in der Summe' },
      { Steuerfall: 'Inland', 'Umsatzsteuer EUR': '190,00', 'Berichtigter Zeitraum': '2026-11' },
    ]);

    const [entry] = await toFile(api);
    expect(entry.subject).toEqual({ report: 'vat', period: '2026-11', from: '2026-11-01', to: '2026-11-30' });
    bodyOf(await api.post(`/v1/attention/${entry.id}/dismiss`));
    expect(await toFile(api)).toEqual([]);
    await issue(api, { ...late, recipient: FIRM, lines: [free(500, 'AE')] });
    expect((await toFile(api)).map(({ subject }) => subject.report).sort()).toEqual(['ec-sales', 'vat']);
    expect((await report(api, `ec-sales?${month(12)}`)).amendments).toMatchObject([
      { period: '2026-11', vatId: FIRM.vatId },
    ]);
  });

  test('counts what came while only a part of it was closed as filed', async () => {
    const api = await bookkeepingTenant();
    await close(api, '2026-11-15');
    await issue(api, { issueDate: '2026-12-01', deliveryDate: '2026-11-10' });
    await close(api, '2026-11-30');
    expect((await report(api, `vat?${month(11)}`)).changedSinceClose).toEqual({ netCents: 0, vatCents: 0 });
    expect((await report(api, `vat?${month(12)}`)).amendments).toEqual([]);
  });
});

describe('OSS', () => {
  const sale = { issueDate: '2026-09-20', recipient: VIENNA, lines: [at(10_000, 20)] };
  const rowsOf = (rows) =>
    rows.map(({ period: quarter, country, vatCents }) => [quarter, country, vatCents].join(' ').trim());
  async function quarters(api) {
    const answers = await Promise.all([Q3, Q4].map((range) => report(api, `oss?${range}`)));
    return answers.map(({ data, amendments }) => rowsOf([...data, ...amendments]));
  }

  test("files a return as a correction of the sale's quarter", async () => {
    const api = await bookkeepingTenant();
    await act(api, await issue(api, sale), 'cancellation', { issueDate: '2026-10-08' });
    expect(await quarters(api)).toEqual([['AT 2000'], ['2026-Q3 AT -2000']]);
  });

  test('corrects each quarter by no more than it had', async () => {
    const api = await bookkeepingTenant();
    const invoice = await issue(api, { ...sale, deliveryDate: '2026-10-05', payments: [paid(3000, '2026-09-20')[1]] });
    await act(api, invoice, 'cancellation', { issueDate: '2026-11-08' });
    expect(await quarters(api)).toEqual([['AT 500'], ['2026-Q3 AT -500']]);
  });

  test('takes a late sale into an open quarter, and leaves a closed one as it was', async () => {
    const api = await bookkeepingTenant();
    const late = { ...sale, issueDate: '2026-10-02', deliveryDate: '2026-09-30' };
    await issue(api, late);
    await close(api, '2026-09-30');
    await issue(api, { ...late, lines: [at(500, 20)] });
    expect(await quarters(api)).toEqual([['AT 2000'], ['2026-Q3 AT 100']]);
    expect((await report(api, `oss?${Q3}`)).changedSinceClose).toEqual({ netCents: 0, vatCents: 0 });
    expect(await toFile(api)).toMatchObject([{ subject: { report: 'oss', period: '2026-Q3' } }]);
  });

  test('loses a sale whose VAT ID comes late', async () => {
    const api = await bookkeepingTenant();
    const invoice = await issue(api, { ...sale, issueDate: '2026-11-10' });
    await act(api, invoice, 'replacement', {
      issueDate: '2026-12-05',
      recipient: { vatId: FIRM.vatId },
      lines: [free(10_000, 'K')],
    });
    expect([await byMonth(api), await quarters(api)]).toEqual([{ 11: [10_000, 0] }, [[], []]]);
  });

  test("says so where it converts at the invoices' rates", async () => {
    const api = await bookkeepingTenant();
    await issue(api, { ...sale, currency: 'USD', exchangeRate: 1.25 });
    expect(await report(api, `oss?${Q3}`)).toMatchObject({
      totals: { netCents: 8000, vatCents: 1600 },
      exchangeRates: [{ currency: 'USD', period: '2026-Q3', rate: null }],
    });
  });
});

test('the details lead from a figure to its documents, and from the journal to the return', async () => {
  const api = await bookkeepingTenant();
  await issue(api, { issueDate: '2026-10-20', deliveryDate: '2026-11-02', lines: [at(1000, 19)] });
  await issue(api, { deliveryDate: '2026-11-03', lines: [at(2000, 7)] });
  await issue(api, { deliveryDate: '2026-12-03', lines: [at(4000, 19)] });
  await pay(api, await issue(api, { issueDate: '2026-06-01', lines: [at(8000, 19)] }), 9520, '2026-11-20', 'writeOff');

  const vat = await report(api, `vat?${month(11)}`);
  expect(vat).toMatchObject({
    totals: { vatCents: -1190 },
    notYetDue: { vatCents: 760 },
    badDebts: { netCents: 8000 },
  });
  const details = await report(api, `vat-details?${month(11)}`);
  expect(details.totals).toMatchObject({ journalVatCents: 900, vatCents: -1190 });
  expect(Object.fromEntries(details.bridge.map(({ cause, vatCents }) => [cause, vatCents]))).toEqual({
    invoice: -760,
    supply: 190,
    badDebt: -1520,
  });
  expect((await report(api, `vat-details?${month(11)}&returnLine=86`)).data).toMatchObject([
    { number: 'RE-2026-2', day: '2026-11-03', cause: 'supply', vatCents: 140 },
    { number: 'RE-2026-2', day: '2026-11-10', cause: 'invoice', vatCents: 0, journalVatCents: 140 },
  ]);
});

test('files are in German, end in their totals, and never share a name', async () => {
  const api = await bookkeepingTenant();
  await pay(api, await issue(api, { recipient: FIRM, lines: [free(500, 'K')] }), 500, '2026-11-11');
  const names = [];
  for (const name of ['vat', 'vat', 'ec-sales', 'vat-details', 'journal', 'payments']) {
    const { text, headers } = await download(api, `reports/${name}?format=csv`);
    expect(text, name).not.toMatch(/intraEuGoods|invoice|transfer/);
    expect(text, name).toMatch(/\r\nSumme;.*;5,00.*\r\n$/);
    names.push(headers.get('content-disposition'));
  }
  expect(new Set(names).size).toBe(names.length);
});
