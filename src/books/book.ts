import type { EntityManager } from 'typeorm';
import type { Matter } from '../attention/matter.js';
import { newId } from '../database/ids.js';
import type { Table } from '../database/writes.js';
import { balanceOf, type NewPayment, type Payment } from '../domain/account.js';
import { dayIn, type Day } from '../domain/calendar.js';
import type { Draft, Invoice } from '../domain/invoice.js';
import { notFound } from '../http/problem.js';
import { ATTEMPTS, type NewAttempt } from '../idempotency/attempt-log.js';
import { KEYS, type FoundKey, type KeyName, type KeyRow } from '../idempotency/key-table.js';
import { chainHash, paymentText } from '../ledger/hash-chain.js';
import { HEADS, type LedgerHead } from '../ledger/ledger.js';
import { COUNTERS, drawNumber, type CounterRow } from '../numbering/counters.js';
import type { Claimed, Ending, NewOperation } from '../operations/operation.js';
import { checkMayIssue } from '../tenants/hold.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { accountOf, type StoredAccount } from './accounts.js';
import type { Needs } from './action.js';
import type { BookContents } from './book-contents.js';
import { isPaidInvoice, issuedEventOf, paymentsWithin } from './consequences.js';
import type { GroupWrite } from './group-write.js';
import type { LedgerEvent } from './ledger-event.js';
import { likenessOf, type LookAlike } from './look-alikes.js';
import type { Changes } from './rows/changes.js';
import { stampedPayment } from './rows/payment-rows.js';
import { writeRows } from './rows/write-rows.js';
import type { StoredText, Warning } from './stored-invoice.js';

export interface Origin {
  idempotencyKey: string;
  source?: Invoice['source'];
  warnings?: Warning[];
  /** `JSON.stringify(draft)`, if that was done outside the lock. */
  draftJson?: string;
}

/** A book's way to the database, which is its group's. */
export interface Storage {
  manager: EntityManager;
  write: GroupWrite;
  load(contents: BookContents, needs: Needs): Promise<unknown>;
  flush(): Promise<unknown>;
}

const nothing = () => ({
  issued: new Set<StoredAccount>(),
  changed: new Set<StoredAccount>(),
  payments: [] as Changes['payments'],
  counters: new Set<CounterRow>(),
});

/**
 * A tenant's books while its ledger is locked. The tenant's actions in a group share it, each seeing what the ones
 * before it did. It works in memory: the group loads what it needs, and writes what it has changed.
 */
export class Book {
  readonly now = new Date().toISOString();
  readonly today: Day;
  readonly events: LedgerEvent[] = [];
  /** The accounts that were issued or changed. */
  readonly touched = new Set<StoredAccount>();
  /** Of the action that is deciding. */
  correlationId = '';
  /** Rises with every change, which tells a clean refusal from one that left something half done. */
  writes = 0;

  private readonly accounts = new Map<string, StoredAccount>();
  private readonly issuedByLikeness = new Map<string, Invoice>();
  private readonly recordedByReference = new Map<string, Payment[]>();
  private attempts = 0;
  private unwritten = nothing();

  constructor(
    readonly tenant: Tenant,
    readonly head: LedgerHead,
    private readonly contents: BookContents,
    private readonly storage: Storage,
  ) {
    this.today = dayIn(tenant.settings.timeZone, Date.parse(this.now));
  }

  /** For SQL of your own, on this tenant's rows. It sees the book's changes only after a `flush`. */
  get manager(): EntityManager {
    return this.storage.manager;
  }

  async flush(): Promise<void> {
    await this.storage.flush();
  }

  /** Loads what a plan could not name beforehand. That is a round trip under the lock. */
  async lookUp(needs: Needs): Promise<void> {
    await this.storage.load(this.contents, needs);
  }

  /** A key that was looked up. */
  key(name: KeyName): FoundKey | undefined {
    return this.contents.keys.get(name)[0];
  }

  /** The look-alike of a draft that was looked up. Of several, one that a source issued counts. */
  lookAlikeOf(draft: Draft): LookAlike | undefined {
    const [stored] = this.contents.lookAlikes.get(draft);
    return likeliest(stored, this.issuedByLikeness.get(likenessOf(draft)));
  }

  /** The document that a key stands for. */
  textOf({ invoiceId = '', document, hash }: Partial<FoundKey>): StoredText {
    const text = document && hash ? { document, hash } : this.accounts.get(invoiceId);
    if (!text) throw new Error(`The document ${invoiceId} is missing.`);
    return text;
  }

  /** Always up to date with this book. What it replaces or is replaced by is loaded with it. Throws a 404. */
  async account(invoiceId: string): Promise<StoredAccount> {
    const loaded = this.accounts.get(invoiceId);
    if (loaded) return loaded;
    if (!this.contents.accounts.has(invoiceId)) await this.lookUp({ accounts: [invoiceId] });
    const [row] = this.contents.accounts.get(invoiceId);
    if (!row) throw notFound('invoice');
    const account = this.accounts.getOrInsert(invoiceId, accountOf(row));
    for (const id of [account.invoice.replaces?.id, account.replacedBy?.id]) if (id) await this.account(id);
    return account;
  }

  /** An account that was asked for before. */
  loadedAccount(invoiceId: string): StoredAccount {
    const account = this.accounts.get(invoiceId);
    if (!account) throw new Error('An account was used before it was loaded.');
    return account;
  }

  /** A document and its replacements, oldest first, whichever of them is named. The last one stands. */
  async succession(invoiceId: string): Promise<StoredAccount[]> {
    const accounts = [await this.account(invoiceId)];
    for (let id; (id = accounts[0]?.invoice.replaces?.id);) accounts.unshift(this.loadedAccount(id));
    for (let id; (id = accounts.at(-1)?.replacedBy?.id);) accounts.push(this.loadedAccount(id));
    return accounts;
  }

  /** The payments that have this reference, on any document, without those that were carried over. */
  async paymentsWith(reference: string): Promise<Payment[]> {
    if (!this.contents.references.has(reference)) await this.lookUp({ references: [reference] });
    const stored = this.contents.references.get(reference).map(({ payment }) => payment);
    const recorded = this.recordedByReference.get(reference) ?? [];
    const all = [...stored, ...recorded.filter(({ position }) => position > (stored.at(-1)?.position ?? 0))];
    return all.filter(({ carriedOver }) => !carriedOver);
  }

  /**
   * Numbers a draft and extends the chain; the account that it corrects or replaces must be loaded. The draft's
   * payments are recorded with it, except on a replacement, whose payments are carried over.
   */
  issue(draft: Draft, { idempotencyKey, source = 'api', warnings = [], draftJson }: Origin): StoredAccount {
    checkMayIssue(this.tenant, [idempotencyKey]);
    const { number, counter: drawn } = drawNumber(this.tenant, this.contents.counters.get(null), draft);
    const [position, counter] = [++this.head.position, { year: drawn.year, value: drawn.lastNumber }];
    const [id, status, createdAt] = [newId(), 'finalized' as const, this.now];
    const stamp = { id, status, number, position, counter, source, idempotencyKey, createdAt, warnings };
    const document = `${JSON.stringify(stamp).slice(0, -1)},${(draftJson ?? JSON.stringify(draft)).slice(1)}`;
    const hash = (this.head.hash = chainHash(this.head.hash, document));
    const invoice = { ...draft, ...stamp };
    const account: StoredAccount = { invoice, document, hash, corrections: [], payments: [] };
    this.accounts.set(id, account);
    this.touched.add(account);
    this.unwritten.issued.add(account);
    this.unwritten.counters.add(drawn);
    const likeness = likenessOf(draft);
    if (likeness) this.issuedByLikeness.set(likeness, likeliest(this.issuedByLikeness.get(likeness), invoice)!);
    this.emit({ type: issuedEventOf(draft), account });

    if (draft.corrects?.id) this.changing(draft.corrects.id).corrections.push(invoice);
    if (draft.replaces?.id) this.changing(draft.replaces.id).replacedBy = { id, number, issueDate: draft.issueDate };
    for (const payment of paymentsWithin(draft, this.tenant)) this.recordPayment(id, payment);
    return account;
  }

  /** Extends the chain of payments. The invoice's account must be loaded. */
  recordPayment(invoiceId: string, given: NewPayment): Payment {
    const account = this.changing(invoiceId);
    const wasOpen = balanceOf(account).status === 'open';
    const position = ++this.head.paymentPosition;
    const payment = stampedPayment(given, { id: newId(), invoiceId, position, createdAt: this.now });
    this.head.paymentHash = chainHash(this.head.paymentHash, paymentText(payment));
    this.unwritten.payments.push({ payment, hash: this.head.paymentHash });
    account.payments.push(payment);
    if (payment.reference) this.recordedByReference.getOrInsert(payment.reference, []).push(payment);
    if (wasOpen && isPaidInvoice(account)) this.emit({ type: 'invoice.paid', account });
    return payment;
  }

  bindKey(row: KeyRow): void {
    this.contents.keys.set(row, [row]);
    this.insert(KEYS, [row]);
  }

  /** A refusal is logged too, so this does not count as a change. */
  logAttempt(attempt: Omit<NewAttempt, 'at' | 'place'>): void {
    this.storage.write.rows.add(ATTEMPTS, this.tenant.id, [{ at: this.now, place: this.attempts++, ...attempt }]);
  }

  /** Adds rows of any table to the group's write. */
  insert<Row>(table: Table<Row>, rows: Row[]): void {
    this.writes++;
    this.storage.write.rows.add(table, this.tenant.id, rows);
  }

  /** Puts a matter on the attention list. */
  raise(matter: Matter): void {
    this.writes++;
    this.storage.write.note({ ...matter, tenantId: this.tenant.id });
  }

  /** Takes a matter off the attention list, if it is there. */
  settle(kind: string, key: string): void {
    this.writes++;
    this.storage.write.note({ kind, key, tenantId: this.tenant.id });
  }

  enqueue(operation: NewOperation): void {
    this.writes++;
    this.storage.write.enqueue(this.tenant.id, operation);
  }

  /** Ends an operation, and frees what it has reserved. Nothing commits unless the worker still holds its lease. */
  end(operation: Claimed, ending: Ending): void {
    this.writes++;
    this.storage.write.ended.push({ operation, ending });
  }

  emit(event: OmitEach<LedgerEvent, 'correlationId'>): void {
    this.writes++;
    this.events.push({ ...event, correlationId: this.correlationId });
  }

  /** Turns the new documents and payments into rows of the group's write. */
  handOver(): void {
    const { issued, changed, payments, counters } = this.unwritten;
    if (issued.size + payments.length === 0) return;
    this.unwritten = nothing();
    writeRows({
      tenant: this.tenant,
      issued: [...issued],
      changed: [...changed.difference(issued)],
      payments,
      accountOf: (id) => this.loadedAccount(id),
      insert: (table, rows) => this.insert(table, rows),
      raise: (matter) => this.raise(matter),
    });
    this.insert(COUNTERS, [...counters]);
    this.insert(HEADS, [this.head]);
  }

  private changing(invoiceId: string): StoredAccount {
    const account = this.loadedAccount(invoiceId);
    this.writes++;
    this.touched.add(account);
    this.unwritten.changed.add(account);
    return account;
  }
}

function likeliest<Found extends LookAlike>(earlier?: Found, later?: Found): Found | undefined {
  return earlier?.source === 'api' && later && later.source !== 'api' ? later : (earlier ?? later);
}

type OmitEach<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
