import type { Matter } from '../../attention/matter.js';
import type { Book } from '../../books/book.js';
import type { LedgerEvent } from '../../books/ledger-event.js';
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

interface Sums {
  years: Map<number, number>;
  /** Of the last of the book's documents that the stored sums hold. */
  position: number;
  /** How many of the book's events have been added. */
  events: number;
}

/** A tenant's turnover in a year and the one before: read once under each lock, then kept up with what the book issues. */
export class Tally {
  private readonly known = new WeakMap<Book, Map<number, Sums>>();

  constructor(
    private readonly load: (book: Book, year: number) => Promise<{ years: Years; position: number }>,
    private readonly added: (book: Book, document: Invoice) => Years,
  ) {}

  async of(book: Book, year: number): Promise<{ lastYearCents: number; thisYearCents: number }> {
    const byYear = this.known.getOrInsertComputed(book, () => new Map());
    if (!byYear.has(year)) {
      const { years, position } = await this.load(book, year);
      byYear.set(year, { years: new Map(years), position, events: 0 });
    }
    const sums = byYear.get(year)!;
    for (const document of documentsOf(book.events.slice(sums.events))) {
      for (const [its, cents] of document.position > sums.position ? this.added(book, document) : []) {
        sums.years.set(its, (sums.years.get(its) ?? 0) + cents);
      }
    }
    sums.events = book.events.length;
    return { lastYearCents: sums.years.get(year - 1) ?? 0, thisYearCents: sums.years.get(year) ?? 0 };
  }
}

export function documentsOf(events: LedgerEvent[]): Invoice[] {
  return events.flatMap((event) =>
    event.type === 'invoice.issued' || event.type === 'invoice.corrected' ? event.account.invoice : [],
  );
}
