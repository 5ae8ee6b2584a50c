import type { Day } from '../../domain/calendar.js';
import { DOCUMENTS, selectDays, type Run } from '../selection/days.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { rowsAt } from '../selection/selected-rows.js';
import { column, type Table } from '../tables/table.js';
import { CONVERSION, type Conversion } from './conversion.js';

interface LookAlike extends Conversion {
  position: number;
  number: string;
  issueDate: Day;
  recipientName: string;
  orderReference: string | null;
  paymentReference: string | null;
}

/** Each look-alike of one day, with the first invoice that it resembles. A schedule's periods may well look alike. */
function pairsOn({ database, selection }: Scope, day: Day) {
  return select<{ position: number; duplicateOf: string }>(database, (statement) => {
    const tenant = statement.value(selection.tenantId, 'uuid');
    return `
      SELECT position, "duplicateOf" FROM (
        SELECT position, source, first_value(position) OVER alike AS original,
          first_value(number) OVER alike AS "duplicateOf", first_value(source) OVER alike AS original_source
        FROM (
          SELECT position AS at FROM postings WHERE ${DOCUMENTS.of(tenant)} AND day = ${statement.value(day, 'date')}
            AND position <= ${statement.value(selection.throughPosition, 'bigint')}
        ) issued, LATERAL (SELECT * FROM invoices WHERE tenant_id = ${tenant} AND position = at LIMIT 1) i
        WHERE type = 'invoice' AND recipient_key IS NOT NULL
          AND abs(gross_cents) > (SELECT abs(coalesce(sum(gross_cents), 0)) FROM invoices WHERE corrects_id = i.id)
        WINDOW alike AS (PARTITION BY look_alike(tenant_id, issue_date, gross_cents, currency, recipient_key) ORDER BY position)
      ) standing
      WHERE position > greatest(original, ${statement.value(selection.afterPosition, 'bigint')})
        AND (source, original_source) <> ('schedule', 'schedule')
      ORDER BY position`;
  });
}

function toRow(invoice: LookAlike, duplicateOf?: string) {
  const { position, number, issueDate, recipientName, orderReference, paymentReference } = invoice;
  const grossCents = invoice.grossEurCents;
  return { position, number, issueDate, recipientName, duplicateOf, orderReference, paymentReference, grossCents };
}

async function* lookAlikes(scope: Scope) {
  const { database, selection } = scope;
  for (const { day } of await selectDays(database, DOCUMENTS, selection)) {
    const originals = new Map((await pairsOn(scope, day)).map(({ position, duplicateOf }) => [position, duplicateOf]));
    const pages = rowsAt<LookAlike>(
      database,
      selection.tenantId,
      [...originals.keys()].map((position): Run => [position, position]),
      (from) => `
        SELECT position, number, issue_date AS "issueDate", recipient_name AS "recipientName",
          order_reference AS "orderReference", payment_reference AS "paymentReference", ${CONVERSION}
        FROM ${from('invoices')} i ORDER BY position`,
    );
    for await (const page of pages) yield page.map((invoice) => toRow(invoice, originals.get(invoice.position)));
  }
}

/** Invoices with the recipient, issue date and total of an earlier one. Cancelling either takes them off the list. */
export function duplicatesReport(scope: Scope): Table<ReturnType<typeof toRow>> {
  return {
    title: 'Mögliche Doppelrechnungen',
    columns: [
      column('number', 'Belegnummer'),
      column('duplicateOf', 'Gleicht Beleg'),
      column('issueDate', 'Belegdatum', 'date'),
      column('recipientName', 'Empfänger'),
      column('orderReference', 'Bestellnummer'),
      column('paymentReference', 'Zahlungsreferenz'),
      column('grossCents', 'Brutto EUR', 'cents'),
    ],
    totals: ['grossCents'],
    pages: lookAlikes(scope),
  };
}
