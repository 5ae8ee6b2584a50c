import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import { Database } from '../../database/database.js';
import { newId } from '../../database/ids.js';
import type { LookUp } from '../../database/look-up.js';
import { Chores } from '../../operations/chores.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { answersTo } from '../answers-to.js';
import { receivablesIn } from '../standing.js';
import type { BankRow } from './bank-transaction.entity.js';
import { BankTransactions } from './bank-transactions.js';
import { Bookings } from './bookings.js';
import { inTurns } from './in-turns.js';
import { findLeads, invoiceIdsOf, type Lead } from './leads.js';
import { recordFees } from './provider-fees.js';
import { indexPaymentReferences } from './payment-references.js';
import { verdictOn } from './verdict-on.js';

/** Few enough that the ledger is locked only for a moment. */
const ROWS_PER_ACTION = 500;
/** How many of those that wait for a person are looked at again. */
const REVIEWED = 250;
const BYTES_PER_ROW = 4000;

const STATE: LookUp<BankRow, Pick<BankRow, 'status' | 'reason' | 'allocations'>> = {
  columns: { id: ['uuid', (row) => row.id] },
  sql: 'SELECT status, reason, allocations FROM bank_transactions WHERE id = wanted.id',
};

/** Matches imported transactions against the invoices. Any number of instances may do so at once. */
@Injectable()
export class Matcher implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly books: Books,
    private readonly tenants: TenantsService,
    private readonly transactions: BankTransactions,
    private readonly chores: Chores,
  ) {
    books.listeners.push(indexPaymentReferences);
  }

  onApplicationBootstrap(): void {
    this.chores.every(30_000, 'finish bank imports', async () => {
      for (const tenantId of await this.transactions.tenantsWithNew()) await this.matchNew(tenantId, newId());
    });
  }

  /** Oldest first. The leads of the next rows are looked for while these are booked. */
  async matchNew(tenantId: string, correlationId: string): Promise<void> {
    const leadsAfter = async (last?: BankRow) =>
      this.leadsOf(tenantId, await this.transactions.page(tenantId, ['new'], 'ASC', ROWS_PER_ACTION, last));
    for (let leads = await leadsAfter(); leads.length > 0;) {
      [leads] = await Promise.all([leadsAfter(leads.at(-1)!.row), this.book(tenantId, correlationId, leads)]);
    }
  }

  /** Looks at the newest that wait for a person again: their invoice may have been issued or partly paid since. */
  async reviewWaiting(tenantId: string, correlationId: string): Promise<void> {
    for (const status of ['suggested', 'unmatched'] as const) {
      const rows = await this.transactions.page(tenantId, [status], 'DESC', REVIEWED);
      const leads = await this.leadsOf(tenantId, rows.filter(({ reason }) => reason !== 'undone').reverse());
      const isNews = (lead: Lead) => lead.verdict || status === 'suggested' || invoiceIdsOf(lead).length > 0;
      if (leads.some(isNews)) await this.book(tenantId, correlationId, leads.filter(isNews));
    }
  }

  private async leadsOf(tenantId: string, rows: BankRow[]): Promise<Lead[]> {
    return rows.length > 0 ? findLeads(this.database.manager, await this.tenants.get(tenantId), rows) : [];
  }

  private book(tenantId: string, correlationId: string, leads: Lead[]): Promise<void> {
    const accounts = [...new Set(leads.flatMap(invoiceIdsOf))];
    const bytes = BYTES_PER_ROW * Math.max(leads.length, accounts.length);
    return this.books.run(tenantId, {
      correlationId,
      plan: () => ({ accounts, bytes, decide: (book) => bookLeads(book, leads, accounts) }),
    });
  }
}

async function bookLeads(book: Book, leads: Lead[], invoiceIds: string[]): Promise<void> {
  const receivables = await receivablesIn(book, invoiceIds);
  const stateOf = await answersTo(
    book.manager,
    book.tenant.id,
    STATE,
    leads.map(({ row }) => row),
  );
  const bookings = new Bookings(book, receivables);
  for await (const lead of inTurns(leads)) {
    const row = { ...lead.row, ...stateOf(lead.row)[0] };
    // Else another instance or a person was quicker.
    if (row.status === lead.row.status && row.reason === lead.row.reason)
      bookings.apply(row, verdictOn(lead, receivables));
  }
  await bookings.save();
  await recordFees(
    book,
    leads.map(({ row }) => row),
  );
}
