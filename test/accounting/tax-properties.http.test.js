import { expect, test } from 'vitest';
import { bodyOf } from '../support/api.js';
import { balancesOf, bookedEurCents, datevRows, download, report, sum } from './files.js';
import { addDays, RandomBooks, randomOf } from './random-books.js';
import { taxable } from './tax-model.js';
import { bookkeepingTenant } from './year.js';

const SEEDS = Array.from({ length: Number(process.env.TAX_SEEDS ?? 3) }, (_, index) => index + 1);
const STEPS = 130;
const MONTHS = Array.from({ length: 17 }, (_, months) => Temporal.PlainYearMonth.from('2025-10').add({ months }));
const QUARTERS = [0, 3, 6, 9, 12, 15].map((index) => MONTHS[0].add({ months: index }));

/** The VAT that DATEV works out on each account. */
const RATES = { 8400: 19, 8736: 19, 2406: 19, 1718: 19, 8191: 19, 8300: 7, 8731: 7, 2401: 7, 1711: 7 };

const endOf = (month) => `${month}-${month.daysInMonth}`;
const rangeOf = (month, count = 1) => `from=${month}-01&to=${endOf(month.add({ months: count - 1 }))}`;
const keyOf = ({ taxCase = 'oss', vatRatePercent }) => `${taxCase} ${vatRatePercent}`;

/** `{'case rate': [net, VAT]}`, without what comes to nothing. */
function figures(rows) {
  const sums = Object.entries(Object.groupBy(rows, keyOf)).map(([key, own]) => [
    key,
    [sum(own, (row) => row.netCents), sum(own, (row) => row.vatCents)],
  ]);
  return Object.fromEntries(sums.filter(([, amounts]) => amounts.some(Boolean)));
}

/** The model does not round, so each sale that moves may be a few cents off. */
function expectModel(sales, month, basis, rows) {
  const [before, after] = [addDays(`${month}-01`, -1), endOf(month)];
  const expected = {};
  for (const sale of sales) {
    const [then, now] = [taxable(sale, before, basis), taxable(sale, after, basis)];
    for (const key of Object.keys({ ...then, ...now })) {
      const moved = [0, 1].map((index) => (now[key]?.[index] ?? 0) - (then[key]?.[index] ?? 0));
      const [net, vat, slack] = expected[key] ?? [0, 0, 3];
      expected[key] = [net + moved[0], vat + moved[1], slack + (moved.some(Boolean) ? 3 : 0)];
    }
  }
  const got = figures(rows);
  for (const key of Object.keys({ ...expected, ...got })) {
    const [net, vat, slack] = expected[key] ?? [0, 0, 0];
    const off = Math.max(...[net, vat].map((cents, index) => Math.abs(cents - (got[key]?.[index] ?? 0))));
    expect(off, `${basis} ${month} ${key}: ${got[key]} for ${[net, vat]}`).toBeLessThanOrEqual(slack);
  }
}

test.each(SEEDS)('a random year gives the figures that the law asks for (seed %i)', async (seed) => {
  const api = await bookkeepingTenant({ debtors: seed % 2 ? 'perCustomer' : 'collective' });
  const books = new RandomBooks(api, randomOf(seed));
  const basisOfSeed = ['supply', 'payment', 'issue'][seed % 3];
  const [filed, filedOss, batches] = [new Map(), new Map(), []];
  const exportNew = async () => {
    for (const content of ['sales', 'payments'])
      batches.push(...(await datevRows(api, `content=${content}&onlyNew=true`)));
  };

  for (let step = 0; step < STEPS; step++) {
    await books.step();
    const over = MONTHS.filter((month) => endOf(month) < books.today && !filed.has(month));
    if (over.length === 0 || books.int(0, 9) > 0) continue;
    bodyOf(await api.post('/v1/periods/close', { through: endOf(over.at(-1)) }));
    for (const month of over) filed.set(month, await report(api, `vat?basis=${basisOfSeed}&${rangeOf(month)}`));
    for (const quarter of QUARTERS.filter((one) => endOf(one.add({ months: 2 })) <= endOf(over.at(-1)))) {
      if (!filedOss.has(quarter)) filedOss.set(quarter, await report(api, `oss?${rangeOf(quarter, 3)}`));
    }
    await exportNew();
  }
  expect(filed.size).toBeGreaterThan(3);

  // Unsettled, each debtor is at its open items.
  await exportNew();
  const debtors = Object.entries(balancesOf(batches)).filter(([account]) => account.length === 5);
  const ofDownPayment = new Set(
    books.sales.flatMap(({ invoices }) =>
      invoices.filter(({ type }) => type === 'downPayment').map(({ number }) => number),
    ),
  );
  const open = (await report(api, 'open-items?asOf=2030-01-01')).data.filter(
    ({ number }) => !ofDownPayment.has(number),
  );
  const foreignSlack = 2 * books.sales.filter(({ invoices }) => invoices[0].exchangeRate).length;
  const overpaidDownPayments = sum(
    books.sales.filter(({ invoices }) => invoices[0].type === 'downPayment'),
    (sale) => {
      const whole =
        sale.invoices.at(-1).totals.grossCents +
        sum(
          sale.credits.filter(({ corrects }) => corrects.id !== sale.invoices.at(-1).id),
          ({ totals }) => totals.grossCents,
        );
      return Math.min(whole - sum(sale.money, ({ cents }) => cents), 0);
    },
  );
  const owed = sum(open, (item) => item.openCents) + overpaidDownPayments;
  expect(Math.abs(sum(debtors, ([, cents]) => cents) - owed)).toBeLessThanOrEqual(foreignSlack);

  await books.settle();
  for (const basis of ['supply', 'payment', 'issue']) {
    const months = await Promise.all(MONTHS.map((month) => report(api, `vat?basis=${basis}&${rangeOf(month)}`)));
    for (const [index, month] of MONTHS.entries()) expectModel(books.sales, month, basis, months[index].data);
    const all = await report(api, `vat?basis=${basis}`);
    expect(figures(months.flatMap(({ data }) => data))).toEqual(figures(all.data));
    if (basis !== basisOfSeed) continue;

    const amendments = months.flatMap((month) => month.amendments);
    for (const [month, then] of filed) {
      const now = months[MONTHS.indexOf(month)];
      const later = amendments.filter(({ period }) => period === String(month));
      expect(figures([...then.data, ...later]), String(month)).toEqual(figures(now.data));
      expect(now.changedSinceClose.vatCents).toBe(now.totals.vatCents - then.totals.vatCents);
      expect(now.amendments).toEqual(then.amendments);
    }
    const june = rangeOf(MONTHS[8]);
    const details = await report(api, `vat-details?basis=${basis}&${june}`);
    expect(figures(details.data)).toEqual(figures(months[8].data));
    const journalVat = (await report(api, `journal?${june}&limit=0`)).totals.vatCents;
    expect(journalVat + sum(details.bridge, (step) => step.vatCents)).toBe(months[8].totals.vatCents);
  }

  const quarters = await Promise.all(QUARTERS.map((quarter) => report(api, `oss?${rangeOf(quarter, 3)}`)));
  for (const [quarter, then] of filedOss) {
    const { data, amendments } = quarters[QUARTERS.indexOf(quarter)];
    expect({ data, amendments }).toEqual({ data: then.data, amendments: then.amendments });
  }
  const all = await report(api, 'vat');
  expect(figures(quarters.flatMap(({ data, amendments }) => [...data, ...amendments]))).toEqual(
    figures(all.data.filter(({ taxCase }) => taxCase === 'oss')),
  );

  await exportNew();
  const vatOf = (row) => {
    const rate = RATES[row[8]] ?? Number(row[41].replace(',', '.'));
    return (bookedEurCents(row) * rate) / (100 + rate);
  };
  const taxed = batches.filter((row) => vatOf(row) !== 0);
  expect(Math.abs(sum(taxed, vatOf) - all.totals.vatCents)).toBeLessThanOrEqual(Math.sqrt(taxed.length) + 3);
  const once = [...(await datevRows(api)), ...(await datevRows(api, 'content=payments'))];
  expect(balancesOf(batches)).toEqual(balancesOf(once));
  expect((await download(api, 'ledger/verify')).body.problems).toEqual([]);
});
