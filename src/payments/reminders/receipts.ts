import type { Book } from '../../books/book.js';
import type { Table } from '../../database/writes.js';
import type { Day } from '../../domain/calendar.js';

/** Fees and interest that a buyer paid on top of an invoice. Negative if that is taken back. */
export interface Receipt {
  invoiceId: string;
  transactionId: string;
  bookedOn: Day;
  currency: string;
  feeCents: number;
  interestCents: number;
}

const RECEIPTS: Table<Receipt & { position: number }> = {
  name: 'reminder_receipts',
  columns: {
    position: ['bigint', (row) => row.position],
    invoice_id: ['uuid', (row) => row.invoiceId],
    transaction_id: ['uuid', (row) => row.transactionId],
    fee_cents: ['bigint', (row) => row.feeCents],
    interest_cents: ['bigint', (row) => row.interestCents],
    booked_on: ['date', (row) => row.bookedOn],
    currency: ['text', (row) => row.currency],
  },
};

export async function recordReceipts(book: Book, receipts: Receipt[]): Promise<void> {
  if (receipts.length === 0) return;
  await book.flush();
  const sql = 'SELECT position FROM reminder_receipts WHERE tenant_id = $1 ORDER BY position DESC LIMIT 1';
  const [last] = await book.manager.query<{ position: number }[]>(sql, [book.tenant.id]);
  const first = (last?.position ?? 0) + 1;
  book.insert(
    RECEIPTS,
    receipts.map((receipt, index) => ({ ...receipt, position: first + index })),
  );
}
