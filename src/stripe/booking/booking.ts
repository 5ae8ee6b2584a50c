import { DAY_MS } from '../../domain/calendar.js';
import type { KeyName } from '../../idempotency/key-table.js';
import type { StoredAccount } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import type { StripeSettings } from '../connection/connection.entity.js';
import type { AttentionReason, Reason } from '../mapping/reasons.js';
import type { Sale } from '../mapping/sale.js';
import { THE_INVOICE, type Decisions, type Finding } from '../sales/sale-record.entity.js';

const LONGEST_PAUSE_MS = 3_600_000;

/** What earlier looks at a sale have left. */
export interface History {
  saleIds: string[];
  objectIds: string[];
  invoiceIds: string[];
  decisions: Decisions;
  firstSeenAt: number;
}

/** An invoice and its replacements, oldest first. Payments and credits go to the last. */
export type Chain = StoredAccount[];

export const currentOf = (chain: Chain) => chain.at(-1)!;

/** An asynchronous request has reserved one of the sale's keys. Nothing has been written for that key. */
export class KeyReserved extends Error {}

/** One look at one sale under the ledger lock, and what it finds. */
export class Booking {
  readonly findings: Finding[] = [];
  /** Keys under which a document that is missing may still be posted. */
  readonly awaited: KeyName[] = [];
  /** When to look again without being asked. */
  againAt = Infinity;
  readonly now: number;

  constructor(
    readonly book: Book,
    readonly sale: Sale,
    readonly settings: StripeSettings,
    readonly history: History,
  ) {
    this.now = Date.parse(book.now);
  }

  get timeZone(): string {
    return this.book.tenant.settings.timeZone;
  }

  get calendar() {
    return { today: this.book.today, closedThrough: this.book.tenant.closedThrough };
  }

  isDismissed(subject: string): boolean {
    return this.history.decisions.dismissed?.includes(subject) ?? false;
  }

  isDistinct(subject: string): boolean {
    return this.history.decisions.distinct?.includes(subject) ?? false;
  }

  attend(reason: AttentionReason, subject: string, particulars?: string): void {
    if (!this.isDismissed(subject)) this.findings.push({ status: 'needsAttention', reason, subject, particulars });
  }

  skip(reason: Reason<'skipped'>): void {
    this.findings.push({ status: 'skipped', reason, subject: THE_INVOICE });
  }

  wait(reason: Reason<'waiting'>, subject: string, until = Infinity): void {
    this.findings.push({ status: 'waiting', reason, subject });
    this.againAt = Math.min(this.againAt, until);
  }

  /** Asks Stripe again, ever more slowly, for a day after `since`. */
  waitForStripe(subject: string, since: number): void {
    const age = this.now - since;
    if (age > DAY_MS) return this.attend('OBJECTS_MISSING', subject);
    this.wait('STRIPE_INCOMPLETE', subject, this.now + Math.min(Math.max(age / 2, 1000), LONGEST_PAUSE_MS));
  }

  /** The shop has a day from Stripe's instant `at` to post a document. */
  waitForShop(overdue: AttentionReason, subject: string, at: number): void {
    const deadline = at * 1000 + DAY_MS;
    if (this.now < deadline) this.wait('AWAITING_SHOP', subject, deadline);
    else this.attend(overdue, subject);
  }

  /** The documents that some of these keys are bound to. */
  async documentsOf(keys: KeyName[]): Promise<string[]> {
    await this.book.lookUp({ keys });
    return keys.flatMap((name) => {
      const row = this.book.key(name);
      if (row && !row.invoiceId) throw new KeyReserved();
      return row?.invoiceId ?? [];
    });
  }

  /** Of keys that were looked up. */
  unbound(keys: KeyName[]): KeyName[] {
    return keys.filter((name) => !this.book.key(name));
  }

  /** Binds the key under which a document was just issued, and logs that as the key's first attempt. */
  bindFirst(name: KeyName, invoiceId: string): void {
    const { book } = this;
    const { correlationId } = book;
    book.bindKey({ ...name, invoiceId, firstStatus: 201, correlationId });
    const actor = { name: 'Stripe', correlationId };
    book.logAttempt({ ...name, actor, outcome: 'created', boundKey: true });
  }

  bindAliases(keys: KeyName[], invoiceId: string): void {
    for (const name of this.unbound(keys)) this.book.bindKey({ ...name, invoiceId, firstStatus: 200 });
  }

  async chainOf(invoiceId: string): Promise<Chain> {
    const chain = [await this.book.account(invoiceId)];
    for (let id; (id = chain[0]?.invoice.replaces?.id);) chain.unshift(await this.book.account(id));
    for (let id; (id = currentOf(chain).replacedBy?.id);) chain.push(await this.book.account(id));
    return chain;
  }
}
