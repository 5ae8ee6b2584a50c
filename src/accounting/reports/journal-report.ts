import { readPostings } from '../../books/rows/posting-rows.js';
import { sumOf } from '../../domain/money.js';
import { PRINTED_KINDS } from '../../domain/tax/counting/postings.js';
import type { Scope } from '../selection/scope.js';
import { documentPages, postingsRowOf } from '../selection/selected-rows.js';
import { DOCUMENT_WORDS, TAX_CASE_WORDS } from '../tables/german-words.js';
import { codeColumn, column, mapPages, type Table } from '../tables/table.js';

const germanTaxCases = (codes: string) =>
  codes.replace(/(\w+) ([\d.]+)%/g, (_, taxCase: keyof typeof TAX_CASE_WORDS, rate: string) => {
    return `${TAX_CASE_WORDS[taxCase]} ${rate.replace('.', ',')} %`;
  });

const COLUMNS = [
  column('position', 'Position', 'integer'),
  column('number', 'Belegnummer'),
  codeColumn('type', 'Belegart', DOCUMENT_WORDS),
  column('issueDate', 'Belegdatum', 'date'),
  column('supplyDate', 'Leistungsdatum', 'date'),
  column('recipientName', 'Empfänger'),
  column('customerNumber', 'Kundennummer'),
  column('vatId', 'USt-IdNr.'),
  column('correctsNumber', 'Korrigiert Beleg'),
  column('country', 'Land'),
  { ...column('taxCases', 'Steuerfälle'), german: germanTaxCases },
  column('netCents', 'Netto EUR', 'cents'),
  column('vatCents', 'Umsatzsteuer EUR', 'cents'),
  column('grossCents', 'Brutto EUR', 'cents'),
  column('net19Cents', 'Netto 19 %', 'cents'),
  column('vat19Cents', 'Umsatzsteuer 19 %', 'cents'),
  column('net7Cents', 'Netto 7 %', 'cents'),
  column('vat7Cents', 'Umsatzsteuer 7 %', 'cents'),
  column('currency', 'Währung'),
  column('foreignGrossCents', 'Brutto Fremdwährung', 'foreignCents'),
];

type JournalRow = Record<(typeof COLUMNS)[number]['key'], unknown>;

/** Fills in the amounts, which the query has left as the text of the postings in `taxCases`. */
function withAmounts(row: JournalRow): JournalRow {
  const printed = readPostings(row.taxCases as string).filter(({ kind }) => PRINTED_KINDS.includes(kind));
  const taxCases = new Set<string>();
  const domestic: Record<number, [number, number] | undefined> = {};
  let [netCents, vatCents] = [0, 0];
  for (const { taxCase, vatRatePercent, netEurCents, vatEurCents } of printed) {
    // An invoice shows no VAT on a margin.
    const isMargin = taxCase === 'margin';
    taxCases.add(`${taxCase} ${isMargin ? 0 : vatRatePercent}%`);
    netCents += isMargin ? netEurCents + vatEurCents : netEurCents;
    vatCents += isMargin ? 0 : vatEurCents;
    if (taxCase !== 'domestic') continue;
    const [net, vat] = domestic[vatRatePercent] ?? [0, 0];
    domestic[vatRatePercent] = [net + netEurCents, vat + vatEurCents];
  }
  row.taxCases = [...taxCases].join(', ');
  [row.netCents, row.vatCents, row.grossCents] = [netCents, vatCents, netCents + vatCents];
  [row.net19Cents = null, row.vat19Cents = null] = domestic[19] ?? [];
  [row.net7Cents = null, row.vat7Cents = null] = domestic[7] ?? [];
  row.foreignGrossCents = row.currency === 'EUR' ? null : sumOf(printed, ({ grossCents }) => grossCents);
  return row;
}

/** The Rechnungsausgangsbuch: one row a document, in the order they were issued. */
export function journalReport({ database, selection }: Scope): Table<JournalRow> {
  const documents = documentPages<JournalRow>(
    database,
    selection,
    (from) => `
      SELECT position, number, type, issue_date AS "issueDate", supply_date AS "supplyDate",
        recipient_name AS "recipientName", customer_number AS "customerNumber", recipient_vat_id AS "vatId",
        corrects_number AS "correctsNumber", country, amounts AS "taxCases", currency
      FROM ${from('invoices')} i, LATERAL ${postingsRowOf('i', 'country, amounts')} posted ORDER BY position`,
  );
  return {
    title: 'Rechnungsausgangsbuch',
    columns: COLUMNS,
    totals: ['netCents', 'vatCents', 'grossCents'],
    pages: mapPages(documents, withAmounts),
  };
}
