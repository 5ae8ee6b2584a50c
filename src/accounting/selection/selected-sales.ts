import { historyAt } from '../../books/history.js';
import { loadHistories } from '../../books/stored-histories.js';
import type { History } from '../../domain/tax/counting/sale.js';
import { DOCUMENTS, PAYMENTS, type DayIndex } from './days.js';
import { bulkManagerOf } from './pages.js';
import type { Scope } from './scope.js';
import { invoiceWith, selectedRows, type PageSql } from './selected-rows.js';
import { alongside } from './selection.js';

const SALES_AT_ONCE = 200;

const TAX_DAYS: DayIndex = { table: 'tax_days', day: 'day', of: (tenantId) => `tenant_id = ${tenantId}` };

const ofDocuments: PageSql = (from) => `SELECT id, position FROM ${from('invoices')} i ORDER BY position`;
const ofPayments: PageSql = (from) =>
  `SELECT i.id, i.position FROM ${from('payments')} p, ${invoiceWith('p.invoice_id')} ORDER BY p.position`;

/** Every sale that may count in the period, once, as it was at the scope's head. Positions are left to the caller. */
export async function* salesOfPeriod({ database, selection, head }: Scope): AsyncGenerator<History[]> {
  const seen = new Set<number>();
  for (const [index, last, sql] of [
    [DOCUMENTS, head.position, ofDocuments],
    [PAYMENTS, head.paymentPosition, ofPayments],
    [TAX_DAYS, head.position, ofDocuments],
  ] as const) {
    const pages = selectedRows<{ id: string; position: number }>(database, index, alongside(selection, last), sql);
    for await (const page of pages) {
      while (page.length > 0) {
        const ids = page.splice(0, SALES_AT_ONCE).flatMap(({ id, position }) => (seen.has(position) ? [] : id));
        const histories = await loadHistories(bulkManagerOf(database), selection.tenantId, ids);
        for (const { documents } of histories) for (const { position } of documents) seen.add(position);
        yield histories.map((history) => historyAt(history, head.position, head.paymentPosition));
      }
    }
  }
}
