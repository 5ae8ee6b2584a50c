import type { Book } from '../../books/book.js';
import type { LookAlike } from '../../books/look-alikes.js';
import { DAY_MS, dayIn } from '../../domain/calendar.js';
import type { DraftContext } from '../../domain/invoice-request.js';
import type { Draft } from '../../domain/invoice.js';
import { refusalOf } from '../../http/problem.js';
import type { KeyName } from '../../idempotency/key-table.js';
import { checkMayIssue, mayBeLost } from '../../tenants/hold.js';
import { draftContextOf } from '../../tenants/settings.js';
import { attentionFor, openDay, type MappingContext } from '../mapping/invoice-request.js';
import type { ObservedSale } from '../observed-sale.js';
import { Undecidable, type AttentionReason, type Reason } from '../reasons.js';
import {
  THE_INVOICE,
  type Decisions,
  type Finding,
  type Memo,
  type SaleRecord,
} from '../records/sale-record.entity.js';
import type { SourceSettings, SourceSpec } from '../source.js';

const LONGEST_PAUSE_MS = 3_600_000;

/** The connection that sales are booked for. */
export interface Terms {
  source: SourceSpec;
  settings: SourceSettings;
  /** The tenant's connected shops. */
  shops: { source: string; url: string }[];
}

/** What earlier looks at a sale have left. */
export interface History {
  saleIds: string[];
  invoiceIds: string[];
  decisions: Decisions;
  memo: Memo;
  firstSeenAt: number;
  /** What other sources know of the same sale. */
  related: SaleRecord[];
}

/** An asynchronous request has reserved one of the sale's keys. Nothing has been written for that key. */
export class KeyReserved extends Error {}

/** One look at one sale under the ledger lock, and what it finds. */
export class Booking {
  readonly findings: Finding[] = [];
  /** Keys under which a document that is missing may still be posted. */
  readonly awaited: KeyName[] = [];
  /** When to look again without being asked. */
  againAt = Infinity;
  /** The invoice that the sale would get. If drafting was refused, it is refused again when it is needed. */
  drafted?: { draft: Draft; lookAlikes: LookAlike[] };
  readonly now: number;
  readonly timeZone: string;

  constructor(
    readonly book: Book,
    readonly terms: Terms,
    readonly sale: ObservedSale,
    readonly history: History,
    /** Since when this look has been wanted. */
    private readonly askedAt: number,
  ) {
    this.now = Date.parse(book.now);
    this.timeZone = book.tenant.settings.timeZone;
  }

  get context(): DraftContext & MappingContext {
    const { book, terms, timeZone } = this;
    const context = draftContextOf(book.tenant, book.today);
    return {
      ...context,
      vatCharged: true,
      supplies: terms.settings.supplies ?? context.supplies,
      timeZone,
      closedThrough: book.tenant.closedThrough,
      defaultVat: terms.settings.defaultVat,
      supplement: this.history.decisions,
    };
  }

  /** The day on which something that happened at this instant is booked. */
  openDayOf(at: number, notBefore = ''): string {
    const day = dayIn(this.timeZone, at);
    const { today, tenant } = this.book;
    return openDay(day < notBefore ? notBefore : day, { today, closedThrough: tenant.closedThrough });
  }

  /** The order that this payment is for, as its connected shop has it. */
  get shopsSale(): SaleRecord | undefined {
    const { source, shops } = this.terms;
    if (source.isShop) return undefined;
    return this.history.related.find((record) => shops.some((shop) => shop.source === record.source));
  }

  /** A shop issues the documents of this sale, so this source only records its money. */
  get shopDecides(): boolean {
    const { settings, shops } = this.terms;
    const site = siteOf(this.sale.shopUrl);
    const isShops = site !== undefined && shops.some(({ url }) => siteOf(url) === site);
    return settings.issuer === 'shop' || isShops || this.shopsSale !== undefined;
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

  /** Asks the source again, ever more slowly, for a day. */
  waitForSource(subject: string): void {
    const age = this.now - this.askedAt;
    if (age > DAY_MS) return this.attend('OBJECTS_MISSING', subject);
    this.wait('SOURCE_INCOMPLETE', subject, this.now + Math.min(Math.max(age / 2, 1000), LONGEST_PAUSE_MS));
  }

  /** For a cause that may pass by itself: looks again each hour, for a day. */
  tryLater(): void {
    if (this.now - this.askedAt < DAY_MS) this.againAt = Math.min(this.againAt, this.now + LONGEST_PAUSE_MS);
  }

  /** The shop has a day from `at` to issue a document. */
  waitForShop(overdue: AttentionReason, subject: string, at: number): void {
    if (this.now < at + DAY_MS) this.wait('AWAITING_SHOP', subject, at + DAY_MS);
    else this.attend(overdue, subject);
  }

  /** Issues what fell due at `at`. A refusal becomes `Undecidable`, and then no number was drawn. */
  async issuing<Result>(subject: string, at: number, keys: string[], issue: () => Promise<Result> | Result) {
    const { book, history } = this;
    if (mayBeLost(book.tenant, at) && !history.decisions.notLost?.includes(subject)) {
      throw new Undecidable('POSSIBLY_LOST');
    }
    const writesBefore = book.writes;
    try {
      checkMayIssue(book.tenant, keys);
      return await issue();
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal || refusal.status >= 500 || book.writes !== writesBefore) throw error;
      if (refusal.code === 'INVOICE_LOST') throw new Undecidable('POSSIBLY_LOST', refusal.message);
      throw attentionFor(refusal.extras.errors ?? [{ path: '', message: refusal.message }]);
    }
  }

  /** The documents that some of these keys, which were looked up, are bound to. */
  documentsOf(keys: KeyName[]): string[] {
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

  originOf({ key }: KeyName) {
    return { idempotencyKey: key, source: this.terms.source.name };
  }

  /** Binds the key under which a document was just issued, and logs that as the key's first attempt. */
  bindFirst(name: KeyName, invoiceId: string): void {
    const { book } = this;
    const { correlationId } = book;
    book.bindKey({ ...name, invoiceId, firstStatus: 201, correlationId });
    const actor = { name: this.terms.source.title, correlationId };
    book.logAttempt({ ...name, actor, outcome: 'created', boundKey: true });
  }

  bindAliases(keys: KeyName[], invoiceId: string): void {
    for (const name of this.unbound(keys)) this.book.bindKey({ ...name, invoiceId, firstStatus: 200 });
  }
}

/** A shop's address, whichever way it is written. */
function siteOf(url: string | undefined): string | undefined {
  const parsed = URL.parse(url ?? '');
  return parsed ? parsed.host.replace(/^www\./, '') + parsed.pathname.replace(/\/+$/, '') : undefined;
}
