import type { StoredAccount } from './accounts.js';
import type { Book } from './book.js';

export type LedgerEvent = { correlationId: string } & (
  | { type: 'invoice.issued' | 'invoice.corrected' | 'invoice.paid'; account: StoredAccount }
  | { type: 'sale.needs_attention'; sale: object }
);

/** Hears a transaction's events before it commits, to queue follow-up work in it. It must not wait on the network. */
export type EventListener = (book: Book, events: LedgerEvent[]) => Promise<void> | void;
