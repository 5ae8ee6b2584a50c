import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sumOf } from '../../dist/src/domain/money.js';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import {
  balancesOf,
  bookedEurCents,
  datevFiles,
  datevRows,
  download,
  readCsv,
  readExtf,
  report,
  unquoted,
  unzip,
} from './files.js';
import { act, bookkeepingTenant, pay, TWO_RATES } from './year.js';

const DEBTORS_EXAMPLE = new URL('../../../shared/bank-samples/datev-debtors-example.csv', import.meta.url);
const VIENNA = { ...RECIPIENT, postcode: '1010', city: 'Wien', country: 'AT' };
const MONEY = 'content=payments';

const balances = async (api, query) => balancesOf(await datevRows(api, query));
const pending = async (api, query = '') => (await download(api, `exports/datev/pending?${query}`)).body;
const writeOff = (api, invoice, amountCents, reason) =>
  act(api, invoice, 'payments', { amountCents, reason, method: 'writeOff', paidOn: '2026-06-01' });

test('Skonto and bad debts are booked per rate, in their own month, and once', async () => {
  const api = await bookkeepingTenant();
  const [domestic, abroad] = [
    await api.issue({ lines: TWO_RATES }),
    await api.issue({ recipient: VIENNA, lines: [line({ vatRatePercent: 10 })] }),
  ];
  await datevRows(api);
  await writeOff(api, domestic, 452, 'cashDiscount');
  await writeOff(api, domestic, 11_300, 'badDebt');
  await writeOff(api, abroad, 110, 'cashDiscount');
  expect(await pending(api, 'to=2026-05-31')).toEqual({ documents: 0, bookings: 0, controlTotalCents: 0 });
  expect(await pending(api)).toEqual({ documents: 0, bookings: 5, controlTotalCents: -11_862 });

  const rows = await datevRows(api, 'onlyNew=true');
  expect(balancesOf(rows)).toEqual({ 10000: -11_862, 8736: 238, 8731: 214, 2406: 5950, 2401: 5350, 8320: 110 });
  expect(rows.at(-1)).toMatchObject({ 9: '"240"', 10: '0106', 11: '"RE-2026-2"', 40: '"AT"', 41: '10,00' });
  await writeOff(api, domestic, -11_300, 'badDebt');
  expect(await balances(api, 'onlyNew=true')).toEqual({ 10000: 11_300, 2406: -5950, 2401: -5350 });
  expect(await datevRows(api, 'export=2')).toEqual(rows);
});

test('the tax period is that of the VAT report', async () => {
  const api = await bookkeepingTenant();
  const ahead = await api.issue({ deliveryDate: '2026-07-15' });
  await api.issue({ payments: [{ amountCents: 5950, method: 'card', paidOn: '2026-04-29' }] });
  await act(api, ahead, 'replacement', { issueDate: '2026-08-03', note: 'Neu' });
  expect((await datevRows(api)).map((row) => `${row[2]} ${row[115]} ${row[116]}`)).toEqual([
    '"S" 15072026 15072026',
    '"S" 02052026 29042026',
    '"H" 15072026 15072026',
    '"S" 15072026 15072026',
  ]);
});

test.each([
  ['USD', 1.2, ['59,50', '"USD"', '1,20', '49,59']],
  ['GBP', 0.85, ['70,00', '""', '', '']],
  ['IDR', 19_000, ['0,01', '""', '', '']],
])("a rate of %s %d fits DATEV's pattern, or the row is in EUR alone", async (currency, exchangeRate, fields) => {
  const api = await bookkeepingTenant();
  await api.issue({ currency, exchangeRate, lines: [line({ unitPriceCents: currency === 'IDR' ? 19_000 : 5000 })] });
  const [row] = await datevRows(api);
  expect([row[1], row[3], row[4], row[5]]).toEqual(fields);
});

test('vouchers, money passed through and margins have accounts of their own', async () => {
  const api = await bookkeepingTenant();
  const special = (taxCase, unitPriceCents, more) => ({
    name: 'Artikel',
    quantity: 1,
    unitPriceCents,
    taxCase,
    ...more,
  });
  await api.issue({
    lines: [
      special('voucher', 2500),
      special('passThrough', 300),
      special('margin', 50_000, { purchasePriceCents: 38_100 }),
    ],
  });
  expect(await balances(api)).toEqual({ 10000: 52_800, 1796: -2500, 1590: -300, 8191: -11_900, 8193: -38_100 });
  expect((await report(api, 'journal')).data).toMatchObject([{ netCents: 52_800, vatCents: 0 }]);
});

test('each kind of money goes to its account, and is handed out once', async () => {
  const api = await bookkeepingTenant({ clearingAccounts: [{ provider: 'Klarna', account: 1205 }] });
  const payments = [
    { amountCents: 1, method: 'transfer' },
    { amountCents: 20, method: 'cash' },
    { amountCents: 300, method: 'voucher' },
    { amountCents: 400, method: 'card', provider: 'stripe' },
    { amountCents: 500, method: 'online', provider: 'paypal' },
    { amountCents: 600, method: 'online', provider: 'klarna' },
  ];
  const invoice = await api.issue({ payments });
  await datevRows(api);
  expect(await pending(api, MONEY)).toEqual({ documents: 0, bookings: 6, controlTotalCents: 1821 });
  const [{ header, rows }] = await datevFiles(api, `${MONEY}&onlyNew=true&from=2026-05-01&to=2026-05-31`);
  expect(header[17]).toBe('"Zahlungen 05/2026"');
  expect(balancesOf(rows)).toEqual({ 1200: 1, 1000: 20, 1796: 300, 1201: 400, 1202: 500, 1205: 600, 10000: -1821 });
  expect(new Set(rows.map((row) => row[11]))).toEqual(new Set(['"RE-2026-1"']));

  await pay(api, invoice, -1, '2026-05-20');
  expect(await balances(api, `${MONEY}&onlyNew=true`)).toEqual({ 1200: -1, 10000: 1 });
  const { headers } = await download(api, `exports/datev?${MONEY}&onlyNew=true`);
  expect([headers.get('x-datev-bookings'), headers.get('content-disposition')]).toEqual([
    '0',
    expect.stringContaining('_leer_'),
  ]);
  expect((await api.all('/v1/exports/datev/history')).map(({ content }) => content)).toEqual([
    'payments',
    'payments',
    'sales',
  ]);
  expect(await datevRows(api, 'export=2')).toEqual(rows);

  bodyOf(await api.patch('/v1/settings', { datev: { bankPayments: false } }));
  expect((await datevRows(api, MONEY)).map((row) => row[7])).not.toContain('1200');
});

test.each([
  [true, { bookings: 5, controlTotalCents: 11_950 }],
  [false, { bookings: 3, controlTotalCents: 10_400 }],
])('with bankPayments %s, what is pending counts each payment as its row will', async (bankPayments, expected) => {
  const api = await bookkeepingTenant({ bankPayments });
  const transfer = (amountCents, reference) => ({ amountCents, method: 'transfer', reference });
  await api.issue({ payments: [transfer(550, 'Überweisung'), transfer(300, 'pi_3PendingCount0000000001')] });
  await api.issue({ payments: [{ amountCents: 100, method: 'cash' }] });
  const dollars = { currency: 'USD', exchangeRate: 1.25, lines: [line({ unitPriceCents: 20_000 })] };
  await api.issue({ ...dollars, payments: [transfer(1250), { amountCents: 12_500, method: 'card' }] });
  await writeOff(api, await api.issue(), 50, 'cashDiscount');

  expect(await pending(api, MONEY)).toEqual({ documents: 0, ...expected });
  const rows = await datevRows(api, MONEY);
  expect({ bookings: rows.length, controlTotalCents: sumOf(rows, bookedEurCents) }).toEqual(expected);
});

test('interest that was paid is booked apart, and the auditor gets the reminder and the transfer', async () => {
  const api = await bookkeepingTenant();
  const invoice = await api.issue({ dueDate: '2026-05-16' });
  await act(api, invoice, 'reminders', { issueDate: '2026-06-01' });
  const statement = [
    'Auftragskonto;Buchungstag;Verwendungszweck;Beguenstigter/Zahlungspflichtiger;Betrag;Waehrung',
    'DE02120300000000202051;05.06.26;Danke;Erika Muster;60,00;EUR',
  ];
  const headers = { 'content-type': 'application/octet-stream' };
  bodyOf(await api.post('/v1/bank-statements', Buffer.from(statement.join('\r\n')), headers));
  const [{ id }] = await api.all('/v1/bank-transactions');
  const allocations = [{ invoiceId: invoice.id, amountCents: 5950, interestCents: 50 }];
  bodyOf(await api.post(`/v1/bank-transactions/${id}/match`, { idempotencyKey: 'match', allocations }), 201);
  expect(await balances(api, `${MONEY}&onlyNew=true`)).toEqual({ 1200: 6000, 10000: -5950, 2650: -50 });
  expect((await pending(api, MONEY)).bookings).toBe(0);

  const files = await unzip((await download(api, 'exports/gobd')).bytes);
  expect(
    ['bank-transactions', 'reminders', 'reminder-receipts'].map((name) => readCsv(files[`${name}.csv`])),
  ).toMatchObject([
    [{ 'Umsatz-ID': id, Betrag: '60,00', Stand: 'Zugeordnet' }],
    [{ Belegnummer: invoice.number, Stufe: '1', Offen: '59,50' }],
    [{ Belegnummer: invoice.number, Zinsen: '0,50' }],
  ]);
});

test('each customer keeps a debtor, which the master file names', async () => {
  const api = await bookkeepingTenant({ accounts: { card: 10_002 } });
  expect(bodyOf(await api.get('/v1/exports/datev-debtors'), 422).errors).toMatchObject([{ path: 'datev.debtors' }]);
  bodyOf(await api.patch('/v1/settings', { datev: { debtors: 'perCustomer' } }));
  const firm = { ...VIENNA, name: 'Alpen "Nord" GmbH', vatId: 'ATU13585627', customerNumber: 'K-7' };
  const goods = [line({ vatCategory: 'K', vatRatePercent: 0 })];
  const first = await api.issue();
  await api.issue({ recipient: firm, lines: goods });
  await api.issue({ recipient: undefined });
  await api.issue({ recipient: { ...RECIPIENT, name: 'ERIKA  MUSTER' }, lines: TWO_RATES });
  await pay(api, first, 5950, '2026-05-03');
  // It was meant for someone else, and takes its payment along.
  await act(api, first, 'replacement', { issueDate: '2026-06-01', recipient: { name: 'Max Muster' } });
  await api.issue({ recipient: { ...firm, street: 'Ring 2' }, lines: goods });

  const all = [...(await datevRows(api)), ...(await datevRows(api, MONEY))];
  expect(Object.entries(balancesOf(all)).filter(([account]) => account >= 10_000)).toEqual([
    ['10000', 5950],
    ['10001', 22_600],
    ['10003', 10_000],
  ]);
  const { header, headings, rows } = readExtf((await download(api, 'exports/datev-debtors')).bytes);
  expect(header.slice(1, 6).join(';')).toBe('"EXTF";700;16;"Debitoren/Kreditoren";5');
  expect([header, headings, ...rows].map((fields) => fields.length - 1)).toEqual([31, 254, 254, 254, 254]);
  expect(rows).toMatchObject([
    { 1: '10001', 7: '"1"', 15: '"STR"', 18: '"51147"', 19: '"Köln"', 20: '"DE"' },
    { 1: '10003', 7: '"2"', 9: '"AT"', 10: '"U13585627"', 16: '"Ring 2"', [headings.indexOf('Kundennummer')]: '"K-7"' },
    { 1: '10004', 4: '"Muster"', 5: '"Max"' },
  ]);
  expect(unquoted(rows[1][2])).toBe(firm.name);
});

test.skipIf(!existsSync(DEBTORS_EXAMPLE))("the master file has the headings of DATEV's format", async () => {
  const api = await bookkeepingTenant({ debtors: 'perCustomer' });
  const headingsOf = (bytes) => bytes.toString('latin1').split(/\r?\n/)[1];
  expect(headingsOf((await download(api, 'exports/datev-debtors')).bytes)).toBe(
    headingsOf(readFileSync(DEBTORS_EXAMPLE)),
  );
});

test.each([
  [{ accounts: { domestic19: '0000' } }, 'datev.accounts.domestic19'],
  [{ accounts: { domestic19: 84_000 } }, 'datev.accounts.domestic19'],
  [{ accounts: { debtor: 100_000 } }, 'datev.accounts.debtor'],
  [{ clearingAccounts: [{ provider: 'paypal', account: 12_030 }] }, 'datev.clearingAccounts[0].account'],
])('an account that DATEV would refuse is refused: %j', async (datev, path) => {
  const api = await bookkeepingTenant();
  expect(bodyOf(await api.patch('/v1/settings', { datev }), 400).errors).toMatchObject([{ path }]);
});
