import type { CountedCase, Label } from '../../domain/tax/counting/parts.js';
import { TAX_CASE_WORDS } from '../tables/german-words.js';
import { codeColumn, column, type Column } from '../tables/table.js';
import { rankOf, returnLine } from './return-line.js';

export type ReturnRow = Record<string, string | number>;
type Named = Omit<Label, 'key'>;

/** How one of the returns lists its figures. */
export interface ReturnForm {
  title: string;
  /** Default: all. */
  taxCases?: CountedCase[];
  columns: Column<ReturnRow>[];
  totals: string[];
  /** Figures with the same cells share a row. */
  cellsOf(label: Named): ReturnRow;
  compare(a: Named, b: Named): number;
}

export const TAX_CASE = codeColumn('taxCase', 'Steuerfall', TAX_CASE_WORDS);
export const RATE = column('vatRatePercent', 'Steuersatz', 'decimal');
export const COUNTRY = column('country', 'Land');
export const VAT_ID = column('vatId', 'USt-IdNr.');
export const RETURN_LINE = column('returnLine', 'Kennzahl');
export const NET = column('netCents', 'Netto EUR', 'cents');
export const VAT = column('vatCents', 'Umsatzsteuer EUR', 'cents');

/** The state whose return a row belongs in. */
const countryOf = ({ taxCase, destination }: Named) => (taxCase === 'oss' ? destination : 'DE');
const byCountryAndRate = (a: Named, b: Named) =>
  countryOf(a).localeCompare(countryOf(b)) || b.vatRatePercent - a.vatRatePercent;

/** The Umsatzsteuer-Voranmeldung. */
export const VAT_RETURN: ReturnForm = {
  title: 'Umsatzsteuer',
  columns: [TAX_CASE, RATE, COUNTRY, RETURN_LINE, NET, VAT],
  totals: ['netCents', 'vatCents'],
  cellsOf(label) {
    const { taxCase, vatRatePercent } = label;
    return { taxCase, vatRatePercent, country: countryOf(label), returnLine: returnLine(taxCase, vatRatePercent) };
  },
  compare: (a, b) => rankOf(a.taxCase) - rankOf(b.taxCase) || byCountryAndRate(a, b),
};

export const EC_SALES_LIST: ReturnForm = {
  title: 'Zusammenfassende Meldung',
  taxCases: ['intraEuGoods', 'euService'],
  columns: [COUNTRY, VAT_ID, TAX_CASE, column('kind', 'Art'), NET],
  totals: ['netCents'],
  cellsOf: ({ destination, taxCase }) => ({
    country: destination.slice(0, 2),
    vatId: destination,
    taxCase,
    kind: taxCase === 'euService' ? 'S' : 'L',
  }),
  compare: (a, b) =>
    Number(a.destination > b.destination) - Number(a.destination < b.destination) ||
    rankOf(a.taxCase) - rankOf(b.taxCase),
};

export const OSS_RETURN: ReturnForm = {
  title: 'One-Stop-Shop',
  taxCases: ['oss'],
  columns: [COUNTRY, RATE, NET, VAT],
  totals: ['netCents', 'vatCents'],
  cellsOf: ({ destination, vatRatePercent }) => ({ country: destination, vatRatePercent }),
  compare: byCountryAndRate,
};
