import { CONVERSION, inEur, type Conversion } from '../accounting/reports/conversion.js';
import { select } from '../accounting/selection/pages.js';
import type { Scope } from '../accounting/selection/scope.js';
import { inPeriod, inPositions } from '../accounting/selection/selection.js';
import { column, mapPages, type Table } from '../accounting/tables/table.js';
import type { Day } from '../domain/calendar.js';
import { sumOf } from '../domain/money.js';
import type { SourceSpec } from './source.js';

const SALES_PER_PAGE = 1_000;

/** Amounts are in the sale's currency. `invoice` is the one that stands after any replacements. */
interface Sale {
  id: string;
  soldOn: Day;
  key: string;
  recipientName: string | null;
  status: string;
  reason: string | null;
  currency: string;
  totalCents: number;
  reversedCents: number;
  invoice: (Conversion & { number: string; creditedCents: number; paidOtherwise: number[] }) | null;
}

const STANDING_INVOICE = `
  WITH RECURSIVE chain AS (
    SELECT s.invoice_id AS id, 0 AS depth
    UNION ALL SELECT next.id, depth + 1 FROM chain, LATERAL (SELECT id FROM invoices WHERE replaces_id = chain.id LIMIT 1) next
  )
  SELECT i.tenant_id, i.position, i.number, ${CONVERSION},
    (SELECT coalesce(sum(gross_cents), 0) FROM invoices WHERE corrects_id = i.id) AS "creditedCents",
    ARRAY(SELECT amount_cents FROM payments WHERE invoice_id = i.id AND method <> 'writeOff'
      AND coalesce(reference, '') <> ALL(ARRAY(SELECT object_id FROM sale_objects WHERE sale_id = s.id))) AS "paidOtherwise"
  FROM invoices i WHERE i.id = (SELECT id FROM chain ORDER BY depth DESC LIMIT 1)`;

/** A sale that is not due, or not this service's to invoice, has nothing to agree with. A dismissed one stays in view. */
const EXPECTS_DOCUMENT = `(s.findings @> '[{"reason": "DISMISSED"}]'
  OR s.status <> 'skipped' AND s.findings -> 0 ->> 'reason' NOT IN ('NOT_PAID', 'NOT_FULFILLED'))`;

async function* sales({ database, selection }: Scope, source: string): AsyncGenerator<Sale[]> {
  let last: Sale | undefined;
  do {
    const page = await select<Sale>(database, (statement) => {
      const after = last && `(${statement.value(last.soldOn, 'date')}, ${statement.value(last.id, 'uuid')})`;
      return `
        SELECT s.id, sold_on AS "soldOn", key, s.recipient_name AS "recipientName", status, s.currency,
          total_cents AS "totalCents", reversed_cents AS "reversedCents", to_json(standing) AS invoice,
          (SELECT it->>'reason' FROM jsonb_array_elements(findings) it WHERE it->>'status' = status LIMIT 1) AS reason
        FROM sales s LEFT JOIN LATERAL (${STANDING_INVOICE} OFFSET 0) standing ON true
        WHERE uuid_send(s.tenant_id) = uuid_send(${statement.value(selection.tenantId, 'uuid')})
          AND s.source = ${statement.value(source, 'text')} AND ${inPeriod(statement, selection, 'sold_on')}
          ${after ? `AND (sold_on, s.id) > ${after}` : ''}
          AND CASE WHEN s.invoice_id IS NULL THEN ${EXPECTS_DOCUMENT} ELSE ${inPositions(statement, selection, 'standing')} END
        ORDER BY sold_on, s.id LIMIT (SELECT ${SALES_PER_PAGE})`;
    });
    yield page;
    last = page[SALES_PER_PAGE - 1];
  } while (last);
}

type Row = Record<string, string | number | null>;

function toRow({ id: _id, invoice, totalCents, reversedCents, ...sale }: Sale, sourceColumn: string): Row {
  const ofInvoice = (cents = 0) => (invoice ? inEur(cents, invoice) : 0);
  // Only an invoice in the sale's currency has a rate for it.
  const ofSale = (cents: number) =>
    sale.currency === 'EUR' ? cents : sale.currency === invoice?.currency ? ofInvoice(cents) : null;
  const [soldCents, netSold] = [ofSale(totalCents), ofSale(totalCents - reversedCents)];
  const invoicedCents = invoice?.grossEurCents ?? 0;
  const netInvoiced = ofInvoice(invoice ? invoice.grossCents - invoice.creditedCents : 0);
  const gap = netSold === null ? null : netSold - netInvoiced;
  // Money under another reference may be the source's all the same, so it counts only if it explains the gap.
  const others = [invoice?.paidOtherwise ?? [], invoice?.paidOtherwise.filter((cents) => cents > 0) ?? []];
  const missing = invoice && invoice.grossCents - invoice.creditedCents - (totalCents - reversedCents);
  const isExplained = others.some((amounts) => sumOf(amounts, Number) === missing);
  const paidOtherwiseCents = isExplained && gap ? 0 - gap : 0;
  return {
    ...sale,
    number: invoice?.number ?? null,
    [sourceColumn]: soldCents,
    reversedCents: soldCents === null || netSold === null ? null : netSold - soldCents,
    paidOtherwiseCents,
    invoicedCents,
    creditedCents: netInvoiced - invoicedCents,
    differenceCents: gap === null ? null : gap + paidOtherwiseCents,
    foreignAmountCents: sale.currency === 'EUR' ? null : totalCents,
  };
}

/** Each of a source's sales of those days, with all its refunds so far, beside its documents. */
export function salesReport(scope: Scope, { name, title }: SourceSpec): Table<Row> {
  const sourceColumn = `${name}Cents`;
  return {
    title: `${title}-Abgleich`,
    columns: [
      column('soldOn', 'Verkaufsdatum', 'date'),
      column('key', `${title}-ID`),
      column('recipientName', 'Empfänger'),
      column('status', 'Status'),
      column('reason', 'Grund'),
      column('number', 'Belegnummer'),
      column(sourceColumn, `${title} EUR`, 'cents'),
      column('reversedCents', 'Erstattet EUR', 'cents'),
      column('paidOtherwiseCents', 'Anders bezahlt EUR', 'cents'),
      column('invoicedCents', 'Berechnet EUR', 'cents'),
      column('creditedCents', 'Gutgeschrieben EUR', 'cents'),
      column('differenceCents', 'Differenz EUR', 'cents'),
      column('currency', 'Währung'),
      column('foreignAmountCents', 'Betrag Fremdwährung', 'foreignCents'),
    ],
    totals: [sourceColumn, 'reversedCents', 'paidOtherwiseCents', 'invoicedCents', 'creditedCents', 'differenceCents'],
    pages: mapPages<Sale, Row>(sales(scope, name), (sale) => toRow(sale, sourceColumn)),
  };
}
