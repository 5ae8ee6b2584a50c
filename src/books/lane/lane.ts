import { log } from '../../config/log.js';
import type { Database } from '../../database/database.js';
import { isLockTimeout, isOutage } from '../../database/errors.js';
import { refusalOf } from '../../http/problem.js';
import { endOverdueHolders, lockLedger } from '../../ledger/ledger.js';
import { Tenant } from '../../tenants/tenant.entity.js';
import { Book } from '../book.js';
import { DueAnswers } from './due-answers.js';
import type { Action } from '../action.js';
import { Member, WaitingRoom } from './waiting-room.js';

export interface GroupReport {
  size: number;
  lockWaitMs: number;
}

export interface LaneHooks {
  beforeCommit(book: Book): Promise<void>;
  afterCommit(book: Book, group: GroupReport): void;
}

const WATCH_MS = 200;
/** A healthy holder passes the lock on sooner than this. */
const LOCKED_ELSEWHERE_MS = 1000;

/**
 * Runs one tenant's tasks on one connection. Those that arrive during a transaction share the next one. A lone
 * request waits for nothing. Nothing here is needed for correctness: the database decides.
 */
export class Lane {
  /** Settles when nothing is left to run. */
  draining?: Promise<void>;
  private readonly room = new WaitingRoom();
  private readonly due = new DueAnswers();
  private running: Member[] = [];
  private setUp?: { version: number; tenant: Tenant };
  private isAboutToPrepare = false;
  private lockWantedSince?: number;

  constructor(
    private readonly tenantId: string,
    private readonly database: Database,
    private readonly hooks: LaneHooks,
  ) {}

  run<Result>(task: Action<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.room.add(new Member(task, resolve as (result: unknown) => void, reject));
      this.draining ??= this.drain();
      this.prepareSoon();
    });
  }

  /** Not at once: an answer of the database may have come in the same turn, and its next statement goes first. */
  private prepareSoon(): void {
    if (this.isAboutToPrepare) return;
    this.isAboutToPrepare = true;
    setImmediate(() => {
      this.isAboutToPrepare = false;
      if (this.setUp) this.room.prepareGroup(this.setUp.tenant);
    });
  }

  private async drain(): Promise<void> {
    const watch = setInterval(() => {
      const waited = performance.now() - (this.lockWantedSince ?? Infinity);
      this.room.dismissOverdue(this.running, waited > LOCKED_ELSEWHERE_MS);
    }, WATCH_MS);
    while (!this.room.isEmpty) {
      await this.commitGroup().catch((error: unknown) => this.recover(error));
      this.running = [];
    }
    clearInterval(watch);
    this.due.give();
    this.draining = this.lockWantedSince = undefined;
  }

  private async commitGroup(): Promise<void> {
    const { book, answers, lockWaitMs } = await this.database.transaction(async (manager) => {
      const wantedSince = (this.lockWantedSince ??= performance.now());
      const head = await lockLedger(manager, this.tenantId);
      const lockWaitMs = performance.now() - wantedSince;
      this.lockWantedSince = undefined;
      if (this.setUp?.version !== head.version) {
        this.setUp = { version: head.version, tenant: await manager.findOneByOrFail(Tenant, { id: this.tenantId }) };
      }
      const book = new Book(manager, this.setUp.tenant, head);
      this.running = this.room.takeGroup(book.tenant, this.due.count);
      const answers = await runTasks(book, this.running);
      await this.hooks.beforeCommit(book);
      // While the database writes this group, the one before is answered.
      if (this.due.count > 0) setImmediate(() => this.due.give());
      this.prepareSoon();
      await book.flush();
      return { book, answers, lockWaitMs };
    });
    // Only now: even a replay may be of an invoice that this very transaction issued.
    this.due.add(answers);
    if (this.room.isEmpty) this.due.give();
    this.hooks.afterCommit(book, { size: answers.length, lockWaitMs });
  }

  private async recover(error: unknown): Promise<void> {
    const group = this.running;
    if (group.length === 0 && isLockTimeout(error)) return this.endOverdueHolder();
    this.lockWantedSince = undefined;
    if (group.length === 0 || isOutage(error)) {
      // Once more, as a pooled connection may just be stale. If a COMMIT went unanswered, the keys now tell.
      const hit = group.length > 0 ? group : this.room.takeAll();
      for (const member of hit) if (++member.outages > 1) member.reject(error);
      return this.room.putBack(hit.filter(({ outages }) => outages <= 1));
    }
    if (group.length === 1) return group[0]?.reject(error);
    for (const member of group) member.groupSize = Math.ceil(group.length / 2);
    this.room.putBack(group);
  }

  private async endOverdueHolder(): Promise<void> {
    try {
      const ended = await endOverdueHolders(this.database.manager);
      if (ended > 0) log.warn({ tenantId: this.tenantId, ended }, 'Took the ledger lock from a stalled instance');
    } catch (error) {
      log.warn({ tenantId: this.tenantId, err: error }, 'Could not look for a stalled holder of the ledger lock');
    }
  }
}

/** Returns the way to answer each member, for after the commit. */
async function runTasks(book: Book, group: Member[]): Promise<(() => void)[]> {
  const prepared = group.map((member) => member.preparedFor(book.tenant));
  await book.lookUp({
    keys: prepared.flatMap(({ keys }) => keys ?? []),
    references: prepared.flatMap(({ references }) => references ?? []),
    lookAlikesOf: prepared.flatMap(({ lookAlikesOf }) => lookAlikesOf ?? []),
  });
  const answers: (() => void)[] = [];
  for (const member of group) {
    const writesBefore = book.writes;
    book.correlationId = member.task.correlationId;
    try {
      const result = await member.preparedFor(book.tenant).decide(book);
      answers.push(() => member.resolve(result));
    } catch (error) {
      if (!refusalOf(error) || book.writes !== writesBefore) throw error;
      answers.push(() => member.reject(error));
    }
  }
  return answers;
}
