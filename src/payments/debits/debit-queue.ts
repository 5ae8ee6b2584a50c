import type { EntityManager } from 'typeorm';
import type { Book } from '../../books/book.js';
import type { Table } from '../../database/writes.js';
import { balanceOf } from '../../domain/account.js';
import type { Day } from '../../domain/calendar.js';
import { hasSuggestedPayment, liveDebitOf, type Receivable } from '../standing.js';

export const DEBIT_RETURNED = 'debitReturned';
export const MAX_DEBITS = 5000;

/** Its rows are the positions of invoices. */
export const DEBIT_QUEUE: Table<number> = {
  name: 'debit_queue',
  columns: { position: ['bigint', (position) => position] },
  onConflict: 'DO NOTHING',
};

/** An invoice with a mandate is queued while it is open, so a run never reads those that were paid otherwise. */
export async function queueMandatedInvoices(book: Book): Promise<void> {
  const settled: number[] = [];
  for (const account of book.touched) {
    const { id, directDebit, currency, position } = account.invoice;
    if (!directDebit || currency !== 'EUR') continue;
    if (balanceOf(account).status === 'open') {
      book.insert(DEBIT_QUEUE, [position]);
    } else {
      book.settle(DEBIT_RETURNED, id);
      settled.push(position);
    }
  }
  if (settled.length > 0) await unqueue(book, settled);
}

export async function unqueue({ manager, tenant }: Book, positions: number[]): Promise<void> {
  await manager.query('DELETE FROM debit_queue WHERE tenant_id = $1 AND position = ANY($2)', [tenant.id, positions]);
}

/** The ids of the queued invoices that are open, and due by `collectOn`. Oldest first. */
export async function queuedInvoiceIds(manager: EntityManager, tenantId: string, collectOn: Day): Promise<string[]> {
  const rows = await manager.query<{ id: string }[]>(
    `SELECT invoice.id FROM debit_queue AS queued,
       LATERAL (SELECT status, due_date FROM invoice_states
         WHERE position = queued.position AND tenant_id = queued.tenant_id LIMIT 1) AS state,
       LATERAL (SELECT id FROM invoices WHERE tenant_id = queued.tenant_id AND position = queued.position
         AND state.status = 'open' AND (state.due_date <= $2 OR state.due_date = 'infinity') LIMIT 1) AS invoice
     WHERE queued.tenant_id = $1 ORDER BY queued.position LIMIT (SELECT ${MAX_DEBITS})`,
    [tenantId, collectOn],
  );
  return rows.map(({ id }) => id);
}

export function isCollectable(receivable: Receivable, collectOn: Day): boolean {
  const { directDebit, dueDate = collectOn, issueDate } = receivable.account.invoice;
  return (
    directDebit !== undefined &&
    [directDebit.signedOn, dueDate, issueDate].every((day) => day <= collectOn) &&
    balanceOf(receivable.account).openCents > 0 &&
    !liveDebitOf(receivable) &&
    !hasSuggestedPayment(receivable)
  );
}
