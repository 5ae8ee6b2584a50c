import type { Day } from '../../domain/calendar.js';
import { STRIPE_REFERENCE } from '../../invoices/stripe-references.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { inPeriod, inPositions } from '../selection/selection.js';
import { column, mapPages, type Table } from '../tables/table.js';
import { CONVERSION, inEur, type Conversion } from './conversion.js';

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
  invoice: (Conversion & { number: string; creditedCents: number; paidOtherwiseCents: number }) | null;
}

const STANDING_INVOICE = `
  WITH RECURSIVE chain AS (
    SELECT s.invoice_id AS id, 0 AS depth
    UNION ALL SELECT next.id, depth + 1 FROM chain JOIN invoices next ON next.replaces_id = chain.id
  )
  SELECT i.tenant_id, i.position, i.number, ${CONVERSION},
    (SELECT coalesce(sum(gross_cents), 0) FROM invoices WHERE corrects_id = i.id) AS "creditedCents",
    (SELECT coalesce(sum(amount_cents), 0) FROM payments
     WHERE invoice_id = i.id AND method <> 'writeOff' AND coalesce(reference, '') !~ ${STRIPE_REFERENCE}) AS "paidOtherwiseCents"
  FROM invoices i WHERE i.id = (SELECT id FROM chain ORDER BY depth DESC LIMIT 1)`;

/** A sale that is unpaid, or not this service's to invoice, has nothing to agree with. A dismissed one stays in view. */
const EXPECTS_DOCUMENT = `(s.findings @> '[{"reason": "DISMISSED"}]'
  OR s.status <> 'skipped' AND NOT s.findings @> '[{"reason": "NOT_PAID"}]')`;

async function* sales({ database, selection }: Scope): AsyncGenerator<Sale[]> {
  let last: Sale | undefined;
  do {
    const page = await select<Sale>(database, (statement) => {
      const after = last && `(${statement.value(last.soldOn, 'date')}, ${statement.value(last.id, 'uuid')})`;
      return `
        SELECT s.id, sold_on AS "soldOn", key, s.recipient_name AS "recipientName", status, s.currency,
          total_cents AS "totalCents", reversed_cents AS "reversedCents", to_json(standing) AS invoice,
          (SELECT it->>'reason' FROM jsonb_array_elements(findings) it WHERE it->>'status' = status LIMIT 1) AS reason
        FROM stripe_sales s LEFT JOIN LATERAL (${STANDING_INVOICE} OFFSET 0) standing ON true
        WHERE s.tenant_id = ${statement.value(selection.tenantId, 'uuid')} AND ${inPeriod(statement, selection, 'sold_on')}
          ${after ? `AND (sold_on, s.id) > ${after}` : ''}
          AND CASE WHEN s.invoice_id IS NULL THEN ${EXPECTS_DOCUMENT} ELSE ${inPositions(statement, selection, 'standing')} END
        ORDER BY sold_on, s.id LIMIT ${SALES_PER_PAGE}`;
    });
    yield page;
    last = page[SALES_PER_PAGE - 1];
  } while (last);
}

function toRow({ id: _id, invoice, totalCents, reversedCents, ...sale }: Sale) {
  const ofInvoice = (cents = 0) => (invoice ? inEur(cents, invoice) : 0);
  // Only an invoice in the sale's currency has a rate for it.
  const ofSale = (cents: number) =>
    sale.currency === 'EUR' ? cents : sale.currency === invoice?.currency ? ofInvoice(cents) : null;
  const [stripeCents, netAtStripe] = [ofSale(totalCents), ofSale(totalCents - reversedCents)];
  const invoicedCents = invoice?.grossEurCents ?? 0;
  const netInvoiced = ofInvoice(invoice ? invoice.grossCents - invoice.creditedCents : 0);
  const gap = netAtStripe === null ? null : netAtStripe - netInvoiced;
  // A payment without Stripe's reference may be Stripe's all the same, so it counts only if it explains the gap.
  const isExplained =
    invoice && totalCents - reversedCents + invoice.paidOtherwiseCents === invoice.grossCents - invoice.creditedCents;
  const paidOtherwiseCents = isExplained && gap ? 0 - gap : 0;
  return {
    ...sale,
    number: invoice?.number ?? null,
    stripeCents,
    reversedCents: stripeCents === null || netAtStripe === null ? null : netAtStripe - stripeCents,
    paidOtherwiseCents,
    invoicedCents,
    creditedCents: netInvoiced - invoicedCents,
    differenceCents: gap === null ? null : gap + paidOtherwiseCents,
    foreignAmountCents: sale.currency === 'EUR' ? null : totalCents,
  };
}

/** Each of Stripe's sales of those days, with all its refunds so far, beside its documents. */
export function stripeReport(scope: Scope): Table<ReturnType<typeof toRow>> {
  return {
    title: 'Stripe-Abgleich',
    columns: [
      column('soldOn', 'Verkaufsdatum', 'date'),
      column('key', 'Stripe-ID'),
      column('recipientName', 'Empfänger'),
      column('status', 'Status'),
      column('reason', 'Grund'),
      column('number', 'Belegnummer'),
      column('stripeCents', 'Stripe EUR', 'cents'),
      column('reversedCents', 'Erstattet EUR', 'cents'),
      column('paidOtherwiseCents', 'Anders bezahlt EUR', 'cents'),
      column('invoicedCents', 'Berechnet EUR', 'cents'),
      column('creditedCents', 'Gutgeschrieben EUR', 'cents'),
      column('differenceCents', 'Differenz EUR', 'cents'),
      column('currency', 'Währung'),
      column('foreignAmountCents', 'Betrag Fremdwährung', 'foreignCents'),
    ],
    totals: ['stripeCents', 'reversedCents', 'paidOtherwiseCents', 'invoicedCents', 'creditedCents', 'differenceCents'],
    pages: mapPages(sales(scope), toRow),
  };
}
