import { documentPages } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { onPage } from '../selection/selection.js';
import { column, type Table } from '../tables/table.js';

const COLUMNS = [
  column('position', 'Position', 'integer'),
  column('number', 'Belegnummer'),
  column('type', 'Belegart'),
  column('issueDate', 'Belegdatum', 'date'),
  column('supplyDate', 'Leistungsdatum', 'date'),
  column('recipientName', 'Empfänger'),
  column('customerNumber', 'Kundennummer'),
  column('vatId', 'USt-IdNr.'),
  column('correctsNumber', 'Korrigiert Beleg'),
  column('country', 'Land'),
  column('taxCases', 'Steuerfälle'),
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

const atRate = (rate: number) => `
  sum(net_eur_cents) FILTER (WHERE vat_rate_percent = ${rate} AND tax_case = 'domestic') AS "net${rate}Cents",
  sum(vat_eur_cents) FILTER (WHERE vat_rate_percent = ${rate} AND tax_case = 'domestic') AS "vat${rate}Cents"`;

/** The Rechnungsausgangsbuch: one row a document, in the order they were issued. */
export function journalReport({ database, selection }: Scope): Table<JournalRow> {
  return {
    title: 'Rechnungsausgangsbuch',
    columns: COLUMNS,
    totals: ['netCents', 'vatCents', 'grossCents'],
    pages: documentPages(
      database,
      selection,
      (statement, page) => `
        SELECT position, number, type, issue_date AS "issueDate", supply_date AS "supplyDate",
          recipient_name AS "recipientName", customer_number AS "customerNumber", recipient_vat_id AS "vatId",
          corrects_number AS "correctsNumber", t.*, currency
        FROM invoices i, LATERAL (
          SELECT min(country) AS country, string_agg(tax_case || ' ' || vat_rate_percent || '%', ', ') AS "taxCases",
            sum(net_eur_cents) AS "netCents", sum(vat_eur_cents) AS "vatCents",
            sum(net_eur_cents + vat_eur_cents) AS "grossCents", ${atRate(19)}, ${atRate(7)},
            sum(net_cents + vat_cents) FILTER (WHERE i.currency <> 'EUR') AS "foreignGrossCents"
          FROM invoice_taxes WHERE tenant_id = i.tenant_id AND position = i.position
        ) t
        WHERE ${onPage(statement, page, 'i')} ORDER BY position`,
    ),
  };
}
