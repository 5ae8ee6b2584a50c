import type { Matter } from '../../attention/matter.js';
import type { Book } from '../../books/book.js';
import type { Warning } from '../../books/stored-invoice.js';
import type { InvoiceRequest } from '../../domain/invoice-request.js';
import type { Invoice } from '../../domain/invoice.js';

/** What is known of a sale beyond its draft. */
export interface Circumstances {
  /** A line that names its own `taxCase` is the caller's responsibility. */
  request?: Partial<InvoiceRequest>;
  /** The buyer has been charged already, so a limit can only warn. */
  vatCharged?: boolean;
  /** The invoice that this one replaces. Only what is added to it can be refused. */
  replaces?: Invoice;
}

/** What a sale that may be issued has to say. */
export interface Verdict {
  warning: Warning;
  matter?: Matter;
  /** Keys of the matter's kind that it takes the place of. */
  outdates?: string[];
}

type Years = [year: number, cents: number][];

/** A tenant's turnover by year: read once under each lock, and from there kept up with what the book issues. */
export class Tally {
  private readonly known = new WeakMap<Book, { years: Map<number, number>; position: number; events: number }>();

  constructor(
    /** The stored sums, and the position of the last of this book's documents that they hold. */
    private readonly load: (book: Book) => Promise<{ years: Years; position: number }>,
    private readonly added: (book: Book, document: Invoice) => Years,
  ) {}

  async of(book: Book): Promise<Map<number, number>> {
    let tally = this.known.get(book);
    if (!tally) {
      const { years, position } = await this.load(book);
      this.known.set(book, (tally = { years: new Map(years), position, events: 0 }));
    }
    for (const event of book.events.slice(tally.events)) {
      if (event.type !== 'invoice.issued' && event.type !== 'invoice.corrected') continue;
      if (event.account.invoice.position <= tally.position) continue;
      for (const [year, cents] of this.added(book, event.account.invoice)) {
        tally.years.set(year, (tally.years.get(year) ?? 0) + cents);
      }
    }
    tally.events = book.events.length;
    return tally.years;
  }
}
