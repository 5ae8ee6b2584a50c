import type { EntityManager } from 'typeorm';
import { newId } from '../database/ids.js';
import { runPrepared } from '../database/prepared.js';
import { allAtOnce, Statement } from '../database/statement.js';
import { balanceOf, type NewPayment, type Payment } from '../domain/account.js';
import { dayIn, type Day } from '../domain/calendar.js';
import type { Draft, Invoice } from '../domain/invoice.js';
import { ATTEMPT_COLUMNS, type NewAttempt } from '../idempotency/attempt-log.js';
import { dropReservations, KeyTable, type KeyName, type KeyRow } from '../idempotency/key-table.js';
import { chainHash, paymentText } from '../ledger/hash-chain.js';
import { saveHead, type LedgerHead } from '../ledger/ledger.js';
import { Counters, type CounterRow } from '../numbering/counters.js';
import { endOperations, insertOperations, type Ended } from '../operations/operation-rows.js';
import type { Claimed, Ending, NewOperation } from '../operations/operation.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { loadAccount, type StoredAccount } from './accounts.js';
import type { StoredText, Warning } from './stored-invoice.js';
import type { LedgerEvent } from './ledger-event.js';
import { LookAlikes, type LookAlikeRow } from './look-alikes.js';
import { isPaidInvoice, issuedEventOf, paymentsWithin } from './consequences.js';
import type { Needs } from './action.js';
import type { Changes } from './rows/changes.js';
import { PAYMENT_JSON, stampedPayment } from './rows/payment-rows.js';
import { writeRows } from './rows/write-rows.js';
import { Writes, type Table } from '../database/writes.js';
import { deleteMatters, MATTERS, type Matter } from '../attention/matter.js';

export interface Origin {
  idempotencyKey: string;
  source?: Invoice['source'];
  warnings?: Warning[];
  /** `JSON.stringify(draft)`, if that was done outside the lock. */
  draftJson?: string;
}

const ATTEMPTS = { name: 'attempts', columns: ATTEMPT_COLUMNS };
const nothing = () => ({
  issued: [] as StoredAccount[],
  changed: new Set<StoredAccount>(),
  payments: [] as Changes['payments'],
  operations: [] as NewOperation[],
  ended: [] as Ended[],
  matters: new Map<string, Matter | Pick<Matter, 'kind' | 'key'>>(),
});

interface Found {
  keys: KeyRow[] | null;
  counters: CounterRow[] | null;
  lookAlikes: LookAlikeRow[] | null;
}

/**
 * A tenant's books during one transaction under the ledger lock. The tasks of a group share it, each seeing what the
 * ones before it did. Writes gather in memory until `flush`, so SQL of your own through `manager` needs one first.
 */
export class Book {
  readonly now = new Date().toISOString();
  readonly today: Day;
  readonly events: LedgerEvent[] = [];
  /** Of the task that is running. */
  correlationId = '';
  /** Rises with every write, which tells a clean refusal from one that left something half done. */
  writes = 0;
  queuedWork = false;

  private readonly keys: KeyTable;
  private readonly counters: Counters;
  private readonly lookAlikes: LookAlikes;
  private readonly accounts = new Map<string, StoredAccount>();
  private readonly texts = new Map<string, StoredText>();
  private attempts = 0;
  private pending = nothing();
  private readonly rows = new Writes();

  constructor(
    readonly manager: EntityManager,
    readonly tenant: Tenant,
    private readonly head: LedgerHead,
  ) {
    this.today = dayIn(tenant.settings.timeZone, Date.parse(this.now));
    this.keys = new KeyTable(tenant.id);
    this.counters = new Counters(tenant);
    this.lookAlikes = new LookAlikes(tenant.id);
  }

  async lookUp({ keys = [], lookAlikesOf = [] }: Needs): Promise<void> {
    const statement = new Statement();
    const list = (query: string) => `(SELECT json_agg(found) FROM (${query}) AS found)`;
    const [found] = await this.manager.query<[Found]>(
      `SELECT ${list(this.keys.query(statement, keys))} AS keys, ${list(this.counters.query(statement))} AS counters,
         ${list(this.lookAlikes.query(statement, lookAlikesOf))} AS "lookAlikes"`,
      statement.parameters,
    );
    this.keys.load(found.keys ?? []);
    this.counters.load(found.counters ?? []);
    this.lookAlikes.load(found.lookAlikes ?? []);
    const ids = (found.keys ?? []).flatMap(({ invoiceId, answer }) => (invoiceId && !answer ? [invoiceId] : []));
    if (ids.length === 0) return;
    const texts = await this.manager.query<(StoredText & { id: string })[]>(
      `SELECT found.* FROM unnest($1::uuid[]) AS wanted,
         LATERAL (SELECT id, document, hash FROM invoices WHERE id = wanted LIMIT 1) AS found`,
      [[...new Set(ids)]],
    );
    for (const text of texts) this.texts.set(text.id, text);
  }

  /** A key that was looked up. */
  key(name: KeyName): KeyRow | undefined {
    return this.keys.get(name);
  }

  /** The look-alike of a draft that was looked up. */
  lookAlikeOf(draft: Draft) {
    return this.lookAlikes.of(draft);
  }

  /** A document that a looked-up key is bound to, or whose account is loaded. */
  textOf(invoiceId: string): StoredText {
    const text = this.accounts.get(invoiceId) ?? this.texts.get(invoiceId);
    if (!text) throw new Error(`The document ${invoiceId} is missing.`);
    return text;
  }

  /** Always up to date with this book. Throws a 404. */
  async account(invoiceId: string): Promise<StoredAccount> {
    const account = this.accounts.get(invoiceId) ?? (await loadAccount(this.manager, this.tenant.id, invoiceId));
    this.accounts.set(invoiceId, account);
    return account;
  }

  /**
   * Numbers a draft and extends the chain; the account that it corrects or replaces must be loaded. The draft's
   * payments are recorded with it, except on a replacement, whose payments are carried over.
   */
  issue(draft: Draft, { idempotencyKey, source = 'api', warnings = [], draftJson }: Origin): StoredAccount {
    const { number, counter } = this.counters.draw(draft);
    const position = ++this.head.position;
    const [id, status, createdAt] = [newId(), 'finalized' as const, this.now];
    const stamp = { id, status, number, position, counter, source, idempotencyKey, createdAt, warnings };
    const document = `${JSON.stringify(stamp).slice(0, -1)},${(draftJson ?? JSON.stringify(draft)).slice(1)}`;
    const hash = (this.head.hash = chainHash(this.head.hash, document));
    const invoice = Object.assign(stamp, draft);
    const account: StoredAccount = { invoice, document, hash, corrections: [], payments: [] };
    this.accounts.set(id, account);
    this.pending.issued.push(account);
    this.lookAlikes.add(invoice);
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
    this.pending.payments.push({ payment, hash: this.head.paymentHash });
    account.payments.push(payment);
    const nowPaid = wasOpen && isPaidInvoice(account);
    if (nowPaid) this.emit({ type: 'invoice.paid', account });
    return payment;
  }

  /** A document and its replacements, oldest first, whichever of them is named. The last one stands. */
  async succession(invoiceId: string): Promise<StoredAccount[]> {
    const accounts = [await this.account(invoiceId)];
    for (let id; (id = accounts[0]?.invoice.replaces?.id);) accounts.unshift(await this.account(id));
    for (let id; (id = accounts.at(-1)?.replacedBy?.id);) accounts.push(await this.account(id));
    return accounts;
  }

  /** The payments that have this reference, on any document, without those that were carried over. */
  async paymentsWith(reference: string): Promise<Payment[]> {
    const stored = await this.manager.query<{ payment: Payment }[]>(
      `SELECT json_strip_nulls(${PAYMENT_JSON}) AS payment FROM payments WHERE tenant_id = $1 AND reference = $2`,
      [this.tenant.id, reference],
    );
    const all = [...stored, ...this.pending.payments].map(({ payment }) => payment);
    return all.filter((payment) => payment.reference === reference && !payment.carriedOver);
  }

  /** Adds rows of a feature's own table to the group's write. */
  insert<Row>(table: Table<Row>, rows: Row[]): void {
    this.writes++;
    this.rows.add(table, this.tenant.id, rows);
  }

  /** Puts a matter on the attention list. */
  raise(matter: Matter): void {
    this.writes++;
    this.pending.matters.set(`${matter.kind} ${matter.key}`, matter);
  }

  /** Takes a matter off the attention list, if it is there. */
  settle(kind: string, key: string): void {
    this.writes++;
    this.pending.matters.set(`${kind} ${key}`, { kind, key });
  }

  bindKey(row: KeyRow): void {
    this.writes++;
    this.keys.add(row);
  }

  logAttempt(attempt: Omit<NewAttempt, 'at' | 'place'>): void {
    this.rows.add(ATTEMPTS, this.tenant.id, [{ at: this.now, place: this.attempts++, ...attempt }]);
  }

  enqueue(operation: NewOperation): void {
    this.writes++;
    this.queuedWork = true;
    this.pending.operations.push(operation);
  }

  /** Ends an operation, and frees what it has reserved. Nothing commits unless the worker still holds its lease. */
  end(operation: Claimed, ending: Ending): void {
    this.writes++;
    this.pending.ended.push({ operation, ending });
  }

  emit(event: OmitEach<LedgerEvent, 'correlationId'>): void {
    this.writes++;
    this.events.push({ ...event, correlationId: this.correlationId });
  }

  async flush(): Promise<void> {
    const { pending, manager, tenant } = this;
    this.pending = nothing();
    if (pending.ended.length > 0) {
      await endOperations(manager, pending.ended);
      const done = pending.ended.filter(({ ending }) => ending.status !== 'queued');
      await dropReservations(
        manager,
        done.map(({ operation }) => operation.id),
      );
    }
    for (const account of pending.issued) pending.changed.delete(account);
    writeRows({
      ...pending,
      tenant,
      changed: [...pending.changed],
      accountOf: (id) => this.accounts.get(id)!,
      insert: (table, rows) => this.rows.add(table, tenant.id, rows),
    });
    const matters = [...pending.matters.values()];
    this.rows.add(
      MATTERS,
      tenant.id,
      matters.filter((matter) => 'detail' in matter),
    );
    const statement = new Statement();
    const headMoved = pending.issued.length + pending.payments.length > 0;
    const sql = allAtOnce([
      ...this.rows.take(statement),
      insertOperations(statement, tenant.id, pending.operations),
      deleteMatters(
        statement,
        matters.filter((matter) => !('detail' in matter)).map((name) => ({ ...name, tenantId: tenant.id })),
      ),
      this.keys.write(statement),
      this.counters.write(statement),
      headMoved ? saveHead(statement, tenant.id, this.head) : undefined,
    ]);
    if (sql) await runPrepared(manager, sql, statement.parameters);
  }

  private changing(invoiceId: string): StoredAccount {
    const account = this.accounts.get(invoiceId);
    if (!account) throw new Error('An account was changed before it was loaded.');
    this.writes++;
    this.pending.changed.add(account);
    return account;
  }
}

type OmitEach<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
