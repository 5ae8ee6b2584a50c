import type { Statement } from '../../database/statement.js';
import type { Day } from '../../domain/calendar.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { selected, type Selection } from '../selection/selection.js';
import { column, mapPages, type Table } from '../tables/table.js';
import { CONVERSION, type Conversion } from './conversion.js';

const INVOICES_PER_PAGE = 1_000;

interface LookAlike extends Conversion {
  position: number;
  number: string;
  duplicateOf: string;
  issueDate: Day;
  recipientName: string;
  orderReference: string | null;
  paymentReference: string | null;
}

/** Pairs of positions: each look-alike of one day, and the first invoice that it resembles. */
function selectPairs(statement: Statement, selection: Selection, day: Day): string {
  const wholeDay = { ...selection, from: day, to: day, afterPosition: 0 };
  return `
    SELECT position, original FROM (
      SELECT position, min(position) OVER (PARTITION BY gross_cents, recipient_key, currency) AS original
      FROM invoices i
      WHERE ${selected(statement, wholeDay, 'i')} AND type = 'invoice' AND recipient_key IS NOT NULL AND gross_cents >
        (SELECT coalesce(sum(gross_cents), 0) FROM invoices WHERE corrects_id = i.id)
    ) standing
    WHERE position > greatest(original, ${statement.value(selection.afterPosition, 'bigint')}) ORDER BY position`;
}

async function* lookAlikes({ database, selection }: Scope): AsyncGenerator<LookAlike[]> {
  const days = await select<{ day: Day }>(
    database,
    (statement) =>
      `SELECT DISTINCT issue_date AS day FROM invoice_taxes t WHERE ${selected(statement, selection, 't')} ORDER BY 1`,
  );
  for (const { day } of days) {
    const pairs = await select<object>(database, (statement) => selectPairs(statement, selection, day));
    for (let start = 0; start < pairs.length; start += INVOICES_PER_PAGE) {
      yield await database.bulkQuery<LookAlike>(
        `SELECT i.position, i.number, i.issue_date AS "issueDate", i.recipient_name AS "recipientName",
           (SELECT number FROM invoices WHERE tenant_id = $1 AND position = pair.original) AS "duplicateOf",
           i.order_reference AS "orderReference", i.payment_reference AS "paymentReference", ${CONVERSION}
         FROM json_to_recordset($2) pair (position bigint, original bigint),
           LATERAL (SELECT * FROM invoices WHERE tenant_id = $1 AND position = pair.position OFFSET 0) i
         ORDER BY i.position`,
        [selection.tenantId, JSON.stringify(pairs.slice(start, start + INVOICES_PER_PAGE))],
      );
    }
  }
}

function toRow({ grossEurCents, exchangeRate: _rate, currency: _currency, ...invoice }: LookAlike) {
  return { ...invoice, grossCents: grossEurCents };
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
    pages: mapPages(lookAlikes(scope), toRow),
  };
}
