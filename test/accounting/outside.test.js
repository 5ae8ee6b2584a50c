// What needs a service of its own: Stripe, the ECB and a restore.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { barePayment, checkout } from '../../dist/test/stripe/fake/flows.js';
import { ERIKA } from '../../dist/test/stripe/fake/order.js';
import { startWorld } from '../stripe/harness.js';
import { bodyOf, createTenant, eventually, line, RECIPIENT } from '../support/api.js';
import { postgresBin, sql } from '../support/postgres.js';
import { startEcb } from '../vat/fakes.js';
import {
  balancesOf,
  DATEV_NUMBERS,
  datevRows,
  download,
  readCsv,
  readExtf,
  report,
  sum,
  unquoted,
  unzip,
} from './files.js';
import { randomOf } from './random-books.js';
import { act } from './year.js';

let world, ecb;
beforeAll(async () => {
  // 30 September 2023 was a Saturday.
  const rates = { '2023-09-20': { USD: 1.07 }, '2023-09-29': { USD: 1.05 }, '2023-10-02': { USD: 1.25 } };
  ecb = await startEcb({ hist: rates });
  world = await startWorld({ env: { ECB_URL: ecb.url } });
});
afterAll(() => Promise.all([world?.stop(), ecb.stop()]));

test("a year of sales leaves each debtor at its open items, and the clearing account at Stripe's balance", async () => {
  const seller = await world.connect({ defaultVat: { vatCategory: 'S', vatRatePercent: 19 } });
  const { api, account } = seller;
  bodyOf(await api.patch('/v1/settings', { datev: { ...DATEV_NUMBERS, debtors: 'perCustomer' } }));
  const random = randomOf('stripe');
  const upTo = (most) => 1 + Math.floor(random() * most);
  const rows = [];
  async function exportNew() {
    await seller.catchUp();
    const { operationId } = bodyOf(await api.post('/v1/stripe/sync', {}), 202);
    await eventually(async () => bodyOf(await api.get(`/v1/operations/${operationId}`)).status === 'succeeded');
    await seller.idle();
    for (const content of ['sales', 'payments'])
      rows.push(...(await datevRows(api, `content=${content}&onlyNew=true`)));
  }

  for (let month = 0; month < 12; month++) {
    const at = Date.UTC(2026, month, upTo(28), 12) / 1000;
    const customer = { ...ERIKA, name: `Kunde ${upTo(5)}` };
    const lines = [19, 7].map((percent) => ({ name: 'Artikel', unitAmount: 100 * upTo(90), tax: { percent } }));
    const inDollars = month % 4 === 1 && { currency: 'usd', exchangeRate: 0.8 + upTo(99) / 1000 };
    const { payment, total } =
      month % 5 === 4
        ? barePayment(account, { at, customer, amount: upTo(9000) + 500 })
        : checkout(account, { at, customer, lines, ...inDollars });
    if (month % 3 === 1) {
      // The rate has moved since the sale.
      const refund = payment.refund(inDollars ? total : upTo(total), { created: at + 86_400 });
      if (inDollars) account.objects.get(refund.balance_transaction).amount -= 37;
    }
    if (month % 3 === 2 && month < 9) {
      const decide = payment.dispute();
      if (month < 8) decide(month === 2 ? 'won' : 'lost');
    }
    const issueDate = new Date(at * 1000).toISOString().slice(0, 10);
    const onAccount = await api.issue({ issueDate, recipient: { ...RECIPIENT, name: customer.name } });
    await act(api, onAccount, 'payments', {
      amountCents: upTo(5950),
      method: month % 2 ? 'transfer' : 'writeOff',
      paidOn: issueDate,
    });
    if (month !== 5) continue;
    account.move('fee', { amount: -300 });
    account.payOut('2026-07-01');
    await exportNew();
  }
  await exportNew();

  const balances = balancesOf(rows);
  expect(balances[1201]).toBe(account.balance);
  expect(Object.keys(balances)).toEqual(expect.arrayContaining(['1200', '1360', '1590', '2150', '2406', '4970']));
  const open = (await report(api, 'open-items')).data;
  const debtors = readExtf((await download(api, 'exports/datev-debtors')).bytes).rows;
  expect(debtors.length).toBeGreaterThan(3);
  for (const debtor of debtors) {
    const name = `${unquoted(debtor[5])} ${unquoted(debtor[4])}`;
    expect(balances[debtor[1]] ?? 0, name).toBe(
      sum(open, (item) => (item.recipientName === name ? item.openCents : 0)),
    );
  }
  const handover = await unzip((await download(api, 'exports/gobd')).bytes);
  const cents = (text) => Number(text.replace(',', ''));
  expect(sum(readCsv(handover['provider-balance.csv']), (row) => cents(row.Betrag) - cents(row['Gebühr']))).toBe(
    account.balance,
  );
});

test("OSS converts a quarter and its corrections at the ECB's rate of its last day, or else the next", async () => {
  const api = await createTenant(world.services[0].url, { seller: { oss: true } });
  const recipient = { ...RECIPIENT, postcode: '1010', country: 'AT' };
  const lines = [line({ unitPriceCents: 10_000, vatRatePercent: 20 })];
  const invoice = await api.issue({ issueDate: '2023-09-20', currency: 'USD', recipient, lines });
  await act(api, invoice, 'credit-notes', { issueDate: '2023-11-02', grossCents: 6000 });
  const exchangeRates = [{ currency: 'USD', period: '2023-Q3', rate: 1.25 }];
  expect(await report(api, 'oss?from=2023-07-01&to=2023-09-30')).toMatchObject({
    totals: { netCents: 8000, vatCents: 1600 },
    exchangeRates,
  });
  expect(await report(api, 'oss?from=2023-10-01&to=2023-12-31')).toMatchObject({
    data: [],
    amendments: [{ netCents: -4000, vatCents: -800 }],
    exchangeRates,
  });
});

test.skipIf(!postgresBin)('numbers that were lost in a restore are explained, and not missing', async () => {
  const api = await createTenant(world.services[0].url);
  await api.issue();
  const hold = { cause: 'restore', since: new Date(), heldAt: new Date() };
  await sql(world.databaseUrl, 'UPDATE tenants SET hold = $2 WHERE id = $1', [api.tenantId, hold]);
  bodyOf(
    await api.post(`/v1/tenants/${api.tenantId}/resume`, { lastNumbers: ['RE-2026-4'], reason: 'Plattenschaden' }),
  );
  await api.issue();
  expect((await report(api, 'completeness')).data).toMatchObject([
    { documents: 2, elsewhere: 0, missing: 0, lost: 3, lostNumbers: 'RE-2026-2 - RE-2026-4 (Plattenschaden)' },
  ]);
  const handover = await unzip((await download(api, 'exports/gobd')).bytes);
  expect(readCsv(handover['lost-numbers.csv'])).toMatchObject([
    { 'Erste Nummer': 'RE-2026-2', Anzahl: '3', Grund: 'Plattenschaden' },
  ]);
});
