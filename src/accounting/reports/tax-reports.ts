import { TAX_CASES, type TaxCase } from '../../domain/invoice.js';
import type { Scope } from '../selection/scope.js';
import { column, type Table } from '../tables/table.js';
import { receivedSums } from './received-sums.js';
import { returnLine } from './return-line.js';
import { invoicedSums, Tally, type TaxQuestion, type TaxSum } from './tax-sums.js';

export type Basis = 'supply' | 'issue' | 'payment';

const NET = column('netCents', 'Netto EUR', 'cents');
const VAT = column('vatCents', 'Umsatzsteuer EUR', 'cents');
const RATE = column('vatRatePercent', 'Steuersatz', 'decimal');
const COUNTRY = column('country', 'Land');

async function tally<Labels extends object>(
  scope: Scope,
  basis: Basis,
  question: TaxQuestion,
  labelsOf: (sum: TaxSum) => Labels,
) {
  const sums = await (basis === 'payment'
    ? receivedSums(scope, question)
    : invoicedSums(scope, basis === 'issue' ? 'issue_date' : 'tax_date', question));
  const result = new Tally<Labels>();
  for (const sum of sums) result.add(labelsOf(sum), sum.netCents, sum.vatCents);
  return result.rows();
}

type Rate = Pick<TaxSum, 'country' | 'vatRatePercent'>;
const byCountryAndRate = (a: Rate, b: Rate) =>
  a.country.localeCompare(b.country) || b.vatRatePercent - a.vatRatePercent;
const rank = (taxCase: TaxCase) => TAX_CASES.indexOf(taxCase);

/** The figures for the Umsatzsteuer-Voranmeldung. `country` is the state whose return a row belongs in. */
export async function vatReport(scope: Scope, basis: Basis) {
  const rows = await tally(scope, basis, { taxCases: TAX_CASES }, ({ taxCase, vatRatePercent, country }) => ({
    taxCase,
    vatRatePercent,
    country: taxCase === 'oss' ? country : 'DE',
    returnLine: returnLine(taxCase, vatRatePercent),
  }));
  return {
    title: 'Umsatzsteuer',
    columns: [column('taxCase', 'Steuerfall'), RATE, COUNTRY, column('returnLine', 'Kennzahl'), NET, VAT],
    totals: ['netCents', 'vatCents'],
    pages: [rows.sort((a, b) => rank(a.taxCase) - rank(b.taxCase) || byCountryAndRate(a, b))],
  } satisfies Table<(typeof rows)[number]>;
}

/** The Zusammenfassende Meldung. */
export async function ecSalesReport(scope: Scope, basis: Basis) {
  const question: TaxQuestion = { taxCases: ['intraEuGoods', 'euService'], byVatId: true };
  const rows = await tally(scope, basis, question, ({ vatId = '', taxCase }) => ({
    country: vatId.slice(0, 2),
    vatId,
    taxCase,
    kind: taxCase === 'euService' ? 'S' : 'L',
  }));
  return {
    title: 'Zusammenfassende Meldung',
    columns: [COUNTRY, column('vatId', 'USt-IdNr.'), column('taxCase', 'Steuerfall'), column('kind', 'Art'), NET],
    totals: ['netCents'],
    pages: [rows.sort((a, b) => a.vatId.localeCompare(b.vatId) || rank(a.taxCase) - rank(b.taxCase))],
  } satisfies Table<(typeof rows)[number]>;
}

export async function ossReport(scope: Scope, basis: Basis) {
  const rows = await tally(scope, basis, { taxCases: ['oss'] }, ({ country, vatRatePercent }) => ({
    country,
    vatRatePercent,
  }));
  return {
    title: 'One-Stop-Shop',
    columns: [COUNTRY, RATE, NET, VAT],
    totals: ['netCents', 'vatCents'],
    pages: [rows.sort(byCountryAndRate)],
  } satisfies Table<(typeof rows)[number]>;
}
