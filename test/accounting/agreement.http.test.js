import { beforeAll, describe, expect, test } from 'vitest';
import { TAX_CASE_WORDS } from '../../dist/src/accounting/tables/german-words.js';
import { TAX_CASES } from '../../dist/src/domain/invoice.js';
import { bookedEurCents, centsOf, datevRows, download, readCsv, report, sum, unquoted, unzip } from './files.js';
import { groupsOf, seedYear } from './year.js';

const PERIODS = [
  ['2026-01-01', '2026-12-31'],
  ['2026-06-01', '2026-06-30'],
  ['2026-06-28', '2026-08-15'],
];

let api;
let documents;
beforeAll(async () => {
  api = await seedYear();
  documents = await api.all('/v1/invoices');
});

function sumsBy(items, keyOf, ...amountsOf) {
  const sums = {};
  for (const item of items) {
    sums[keyOf(item)] = amountsOf.map((amountOf, index) => (sums[keyOf(item)]?.[index] ?? 0) + amountOf(item));
  }
  return sums;
}

const netAndVatBy = (groups, keyOf) =>
  sumsBy(
    groups,
    keyOf,
    (group) => group.net,
    (group) => group.vat,
  );
const reportedBy = (rows, keyOf) =>
  sumsBy(
    rows,
    keyOf,
    (row) => row.netCents,
    (row) => row.vatCents ?? 0,
  );
const tabledBy = (rows, keyOf) =>
  sumsBy(
    rows,
    keyOf,
    (row) => centsOf(row['Netto EUR']),
    (row) => centsOf(row['Umsatzsteuer EUR']),
  );
const numberOf = (group) => group.document.number;
const caseAndRate = (row) => `${row.taxCase} ${row.rate ?? row.vatRatePercent}`;
/** The EC sales list and OSS have their own rules, and some cases are in no return. */
const byItsDate = ({ taxCase }) => !/^(oss|intraEuGoods|euService|voucher|passThrough|margin)$/.test(taxCase);

/** Each answer is held against the documents up to the head that it names itself. */
async function expectAgreement(from, to) {
  const range = `from=${from}&to=${to}`;
  const [journal, vat, datev, gobd] = await Promise.all([
    download(api, `reports/journal?${range}`),
    download(api, `reports/vat?basis=issue&${range}`),
    download(api, `exports/datev?${range}`),
    download(api, `exports/gobd?${range}`),
  ]);
  const all = await api.all(`/v1/invoices?${range}`);
  const headOf = ({ headers }) => Number(headers.get('x-ledger-position'));
  const groupsIn = (answer) => groupsOf(all.filter(({ position }) => position <= headOf(answer)));
  expect(groupsIn(journal).length).toBeGreaterThan(0);

  expect(reportedBy(journal.body.data, (row) => row.number)).toEqual(netAndVatBy(groupsIn(journal), numberOf));
  expect(journal.body.totals.grossCents).toBe(sum(groupsIn(journal), ({ net, vat }) => net + vat));
  const dated = Object.entries(netAndVatBy(groupsIn(vat).filter(byItsDate), caseAndRate));
  expect(reportedBy(vat.body.data.filter(byItsDate), caseAndRate)).toEqual(
    Object.fromEntries(dated.filter(([, amounts]) => amounts.some(Boolean))),
  );

  const booked = groupsIn(datev).filter(({ net, vat }) => net + vat !== 0);
  const rows = await datevRows({ get: async () => datev });
  expect(rows.map((row) => `${unquoted(row[11])} ${bookedEurCents(row)}`).sort()).toEqual(
    booked.map((group) => `${numberOf(group)} ${group.net + group.vat}`).sort(),
  );
  expect(Number(datev.headers.get('x-datev-control-total-cents'))).toBe(sum(rows, bookedEurCents));

  const files = await unzip(gobd.bytes);
  const [tabled, lines, taxes] = ['documents', 'lines', 'vat'].map((name) => readCsv(files[`${name}.csv`]));
  const byNumber = (row) => row.Belegnummer;
  const ownNet = (row) => centsOf(row.Netto);
  expect(tabledBy(tabled, byNumber)).toEqual(netAndVatBy(groupsIn(gobd), numberOf));
  expect(tabledBy(taxes, (row) => `${row.Steuerfall} ${row.Steuersatz.replace(',', '.')}`)).toEqual(
    netAndVatBy(groupsIn(gobd), ({ taxCase, rate }) => `${TAX_CASE_WORDS[taxCase]} ${rate}`),
  );
  expect(sumsBy(lines, byNumber, ownNet)).toEqual(sumsBy(tabled, byNumber, ownNet));
  return headOf(journal);
}

describe('a year with every tax case', () => {
  test('has them all', () => {
    expect(new Set(groupsOf(documents).map(({ taxCase }) => taxCase))).toEqual(new Set(TAX_CASES));
  });

  test.each(PERIODS)('journal, VAT, DATEV and GoBD agree with the documents from %s to %s', expectAgreement);

  test('the OSS returns and the EC sales list have each country and buyer', async () => {
    const of = (...taxCases) => groupsOf(documents).filter(({ taxCase }) => taxCases.includes(taxCase));
    async function rowsOf(name) {
      const { data, amendments } = await report(api, name);
      return [...data, ...amendments];
    }
    expect(reportedBy(await rowsOf('oss'), (row) => row.country + row.vatRatePercent)).toEqual(
      netAndVatBy(of('oss'), ({ document, rate }) => document.recipient.country + rate),
    );
    expect(reportedBy(await rowsOf('ec-sales'), (row) => row.vatId + row.taxCase)).toEqual(
      netAndVatBy(of('intraEuGoods', 'euService'), ({ document, taxCase }) => document.recipient.vatId + taxCase),
    );
  });

  test('each VAT row names its line of the return', async () => {
    const { data } = await report(api, 'vat');
    expect(data.map((row) => `${caseAndRate(row)} ${row.country} ${row.returnLine}`)).toEqual([
      'domestic 19 DE 81',
      'domestic 16 DE 35',
      'domestic 7 DE 86',
      'oss 20 AT OSS',
      'oss 25.5 FI OSS',
      'zeroRated 0 DE 87',
      'intraEuGoods 0 DE 41',
      'euService 0 DE 21',
      'domesticReverseCharge 0 DE 60',
      'export 0 DE 43',
      'notTaxable 0 DE 45',
      'smallBusiness 0 DE 48',
      'exempt 0 DE 48',
    ]);
  });

  test('on the payment basis the months add up to the year, and to the payments', async () => {
    const months = [];
    for (let month = 0; month < 12; month++) {
      const [from, to] = [Date.UTC(2026, month), Date.UTC(2026, month + 1, 0)].map((day) => new Date(day).toJSON());
      months.push(...(await report(api, `vat?basis=payment&from=${from.slice(0, 10)}&to=${to.slice(0, 10)}`)).data);
    }
    const year = await report(api, 'vat?basis=payment&from=2026-01-01&to=2026-12-31');
    expect(reportedBy(months, caseAndRate)).toEqual(reportedBy(year.data, caseAndRate));
    const payments = await report(api, 'payments');
    // A foreign payment is converted whole in one report, and rate by rate in the other.
    const isPlain = ({ number }) => documents.find((one) => one.number === number).vatBreakdown.every(byItsDate);
    const taxed = (await report(api, 'vat-details?basis=payment')).data.filter(isPlain);
    const received = sum(payments.data.filter(isPlain), (payment) => payment.amountCents);
    expect(received).toBeGreaterThan(0);
    expect(Math.abs(sum(taxed, (row) => row.netCents + row.vatCents) - received)).toBeLessThanOrEqual(1);
  });

  test("open items are what each document's state says", async () => {
    const states = await Promise.all(documents.map(async ({ id }) => (await download(api, `invoices/${id}`)).body));
    const open = states.filter(({ state }) => state.openCents !== 0);
    const { data } = await report(api, 'open-items?asOf=2030-01-01');
    expect(data.map((row) => [row.number, row.foreignOpenCents ?? row.openCents])).toEqual(
      open.map(({ number, state }) => [number, state.openCents]),
    );
  });

  test('positions split a report without loss, and limit keeps its totals', async () => {
    const [whole, early, late, short] = await Promise.all(
      ['', 'throughPosition=20', 'afterPosition=20', 'limit=3'].map((query) => report(api, `journal?${query}`)),
    );
    expect([...early.data, ...late.data]).toEqual(whole.data);
    expect(early.count).toBe(20);
    expect(short).toEqual({ ...whole, data: whole.data.slice(0, 3) });
  });

  test('they agree while invoices are being issued', async () => {
    let issuing = true;
    const issuers = ['2026-03-03', '2026-09-09'].map(async (issueDate) => {
      for (let count = 0; issuing && count < 400; count++) await api.issue({ issueDate });
    });
    const heads = new Set();
    try {
      for (let round = 0; round < 3; round++) {
        heads.add(await expectAgreement(...PERIODS[0]));
        expect((await report(api, 'completeness')).totals.missing).toBe(0);
        expect((await download(api, 'ledger/verify')).body.problems).toEqual([]);
      }
    } finally {
      issuing = false;
      await Promise.all(issuers);
    }
    expect(heads.size).toBeGreaterThan(1);
  });
});
