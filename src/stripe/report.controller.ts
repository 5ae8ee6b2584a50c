import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { NIL } from 'uuid';
import { ReportQuery } from '../accounting/accounting.dto.js';
import { reportEndpoint, sendReport } from '../accounting/reports/send-report.js';
import { openScope, type Scope } from '../accounting/selection/scope.js';
import { column, type Table } from '../accounting/tables/table.js';
import { Database } from '../database/database.js';
import type { Day } from '../domain/calendar.js';
import { toEurCents } from '../domain/money.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint } from '../http/endpoint.js';
import { QueryInput } from '../http/input/input.js';
import type { SaleStatus } from './sales/sale-record.entity.js';

const SALES_PER_PAGE = 1000;

interface Reconciled {
  id: string;
  soldOn: Day;
  key: string;
  status: SaleStatus;
  reason: string | null;
  recipientName: string | null;
  invoiceNumber: string | null;
  currency: string;
  exchangeRate: number | null;
  stripeCents: number;
  reversedCents: number;
  invoicedCents: number;
  creditedCents: number;
}

/** A replacement and the cancellation that goes with it are both counted, so they change the sums by their difference. */
const PAGE_OF_SALES = `
  SELECT sale.id, sold_on AS "soldOn", key, status, recipient_name AS "recipientName", currency,
    jsonb_path_query_first(findings, '$[*] ? (@.status == $status).reason', jsonb_build_object('status', status)) AS reason,
    total_cents AS "stripeCents", reversed_cents AS "reversedCents", documents.*
  FROM stripe_sales sale, LATERAL (
    WITH RECURSIVE chain AS (
      SELECT id, replaces_id, position, number, gross_cents, exchange_rate FROM invoices WHERE id = sale.invoice_id
      UNION SELECT next.* FROM chain, LATERAL (
        SELECT id, replaces_id, position, number, gross_cents, exchange_rate FROM invoices
        WHERE id = chain.replaces_id OR replaces_id = chain.id OFFSET 0) next
    )
    SELECT (array_agg(number ORDER BY position DESC))[1] AS "invoiceNumber", max(exchange_rate) AS "exchangeRate",
      max(position) AS position, coalesce(sum(gross_cents), 0) AS "invoicedCents",
      coalesce(sum((SELECT sum(gross_cents) FROM invoices WHERE corrects_id = chain.id AND position <= $7)), 0)
        AS "creditedCents"
    FROM chain WHERE position <= $7
  ) documents
  WHERE tenant_id = $1 AND (sold_on, sale.id) > ($2, $3) AND sold_on <= $4 AND coalesce(documents.position > $6, true)
    AND NOT findings @> ANY(ARRAY['[{"reason": "NOT_PAID"}]', '[{"reason": "NEVER_PAID"}]']::jsonb[])
  ORDER BY sold_on, sale.id LIMIT $5`;

async function* pagesOfSales({ database, selection }: Scope) {
  const { tenantId, from, to, afterPosition, throughPosition } = selection;
  let last: Pick<Reconciled, 'soldOn' | 'id'> | undefined = { soldOn: from, id: NIL };
  while (last) {
    const place: unknown[] = [tenantId, last.soldOn, last.id, to, SALES_PER_PAGE, afterPosition, throughPosition];
    const sales = await database.bulkQuery<Reconciled>(PAGE_OF_SALES, place);
    yield sales.map(toRow);
    last = sales[SALES_PER_PAGE - 1];
  }
}

function toRow(sale: Reconciled) {
  const { soldOn, key, status, reason, recipientName, invoiceNumber, currency, exchangeRate } = sale;
  // Without an invoice a foreign currency has no rate, and only the amount in that currency is shown.
  const inEur = (cents: number) =>
    currency === 'EUR' || exchangeRate ? toEurCents(cents, currency, exchangeRate ?? undefined) : null;
  return {
    soldOn,
    key,
    status,
    reason,
    recipientName,
    invoiceNumber,
    stripeCents: inEur(sale.stripeCents),
    reversedCents: inEur(0 - sale.reversedCents),
    invoicedCents: inEur(sale.invoicedCents),
    creditedCents: inEur(0 - sale.creditedCents),
    differenceCents: inEur(sale.stripeCents - sale.reversedCents - sale.invoicedCents + sale.creditedCents),
    currency,
    totalInCurrency: sale.stripeCents,
  };
}

@Controller('v1/reports/stripe')
export class ReportController {
  constructor(private readonly database: Database) {}

  @Get()
  @Endpoint(reportEndpoint("Stripe's sales and refunds beside their documents, by the day of the sale"))
  async report(@Res() reply: FastifyReply, @CurrentCaller() { tenantId }: Caller, @QueryInput() query: ReportQuery) {
    const scope = await openScope(this.database, tenantId, query);
    const table: Table<ReturnType<typeof toRow>> = {
      title: 'Stripe-Abgleich',
      columns: [
        column('soldOn', 'Datum', 'date'),
        column('key', 'Stripe-ID'),
        column('status', 'Status'),
        column('reason', 'Grund'),
        column('recipientName', 'Empfänger'),
        column('invoiceNumber', 'Belegnummer'),
        column('stripeCents', 'Stripe-Umsatz EUR', 'cents'),
        column('reversedCents', 'Stripe-Erstattungen EUR', 'cents'),
        column('invoicedCents', 'Rechnungen EUR', 'cents'),
        column('creditedCents', 'Korrekturen EUR', 'cents'),
        column('differenceCents', 'Differenz EUR', 'cents'),
        column('currency', 'Währung'),
        column('totalInCurrency', 'Umsatz in Währung', 'foreignCents'),
      ],
      totals: ['stripeCents', 'reversedCents', 'invoicedCents', 'creditedCents', 'differenceCents'],
      pages: pagesOfSales(scope),
    };
    await sendReport(reply, scope, query, table);
  }
}
