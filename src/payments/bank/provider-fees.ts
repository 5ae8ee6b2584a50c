import type { Book } from '../../books/book.js';
import { startOf } from '../../schedules/periods.js';
import { addMovements } from '../../sales/balance/balance.js';
import type { BankRow } from './bank-transaction.entity.js';
import { channelOf } from './open-item.js';

/** What PayPal kept goes into its balance, from where DATEV books it. A fee that is there already is left out. */
export async function recordFees(book: Book, rows: BankRow[]): Promise<void> {
  const charged = rows.filter(({ status, reason, feeCents }) => status === 'new' && !reason && feeCents !== 0);
  for (const [provider, some] of Map.groupBy(charged, (row) => channelOf(row).provider!)) {
    const movements = some.map(({ id, bookedOn, currency, feeCents, text }) => ({
      id,
      kind: 'fee' as const,
      at: startOf(bookedOn, book.tenant.settings.timeZone).getTime(),
      currency,
      amountCents: -feeCents,
      feeCents: 0,
      description: text ?? undefined,
    }));
    await addMovements(book, provider, movements);
  }
}
