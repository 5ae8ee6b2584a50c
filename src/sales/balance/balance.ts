import { Injectable } from '@nestjs/common';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import type { Table } from '../../database/writes.js';
import { dayIn } from '../../domain/calendar.js';
import { storable } from '../records/sale-records.js';
import type { BalanceMovement, Connection } from '../source.js';

type Row = BalanceMovement & { position: number; provider: string; bookedOn: string };

const ENTRIES: Table<Row> = {
  name: 'balance_entries',
  columns: {
    position: ['bigint', (it) => it.position],
    provider: ['text', (it) => it.provider],
    id: ['text', (it) => it.id],
    kind: ['text', (it) => it.kind],
    booked_on: ['date', (it) => it.bookedOn],
    currency: ['text', (it) => it.currency],
    amount_cents: ['bigint', (it) => it.amountCents],
    fee_cents: ['bigint', (it) => it.feeCents],
    reference: ['text', (it) => it.reference],
    arrives_on: ['date', (it) => it.arrivesOn],
    description: ['text', (it) => it.description],
  },
};

const UNREADABLE = 'balanceUnreadable';

/** Stores each movement of a provider's balance once. */
@Injectable()
export class Balance {
  constructor(private readonly books: Books) {}

  /** Under the ledger lock, so that positions rise in the order of commit. */
  store({ tenantId, source }: Connection, movements: BalanceMovement[] | 'unreadable', correlationId: string) {
    const decide = async (book: Book) => {
      if (movements !== 'unreadable') return addMovements(book, source, movements);
      const detail = 'The key may not read the balance, so fees and payouts are not booked. Give it that permission.';
      book.raise({ kind: UNREADABLE, key: source, detail, subject: { source } });
    };
    return this.books.run(tenantId, { correlationId, plan: () => ({ decide }) });
  }
}

/** Stores those that are new. */
export async function addMovements(book: Book, provider: string, movements: BalanceMovement[]): Promise<void> {
  await book.flush();
  const [stored] = await book.manager.query<[{ last: number | null; known: string[] }]>(
    `SELECT (SELECT position FROM balance_entries WHERE tenant_id = $1 ORDER BY position DESC LIMIT 1) AS last,
       ARRAY(SELECT id FROM balance_entries WHERE id = ANY($3) AND provider = $2 AND tenant_id::text = $1::text) AS known`,
    [book.tenant.id, provider, movements.map(({ id }) => id)],
  );
  const rows = movements
    .filter(({ id }) => !stored.known.includes(id))
    .map((movement, index) => ({
      ...movement,
      provider,
      position: (stored.last ?? 0) + index + 1,
      bookedOn: dayIn(book.tenant.settings.timeZone, movement.at),
      description: storable(movement.description),
    }));
  book.insert(ENTRIES, rows);
  book.settle(UNREADABLE, provider);
  for (const { kind, id, amountCents, currency, bookedOn, description } of rows) {
    if (kind !== 'other') continue;
    const detail = `${id} moved the balance at ${provider}, and is no payment, refund, fee or payout. Book it by hand.`;
    const subject = { provider, id, amountCents, currency, bookedOn, description };
    book.raise({ kind: 'unknownBalanceEntry', key: `${provider} ${id}`, detail, subject });
  }
}
