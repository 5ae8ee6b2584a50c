import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { AttemptOutcome } from '../idempotency/attempt-log.js';
import { OperationWorker } from '../operations/operation-worker.js';
import type { Book } from './book.js';
import { Lane, type GroupReport, type LaneHooks } from './lane/lane.js';
import type { EventListener, LedgerEvent } from './ledger-event.js';
import type { Action } from './action.js';

/** The one way to write to a tenant's books. */
@Injectable()
export class Books implements LaneHooks, OnApplicationShutdown {
  readonly listeners: EventListener[] = [];
  /** What has been committed, for metrics. */
  readonly observed = new EventEmitter<{ group: [GroupReport, LedgerEvent[]]; attempt: [AttemptOutcome] }>();
  private readonly lanes = new Map<string, Lane>();

  constructor(
    private readonly database: Database,
    private readonly worker: OperationWorker,
  ) {}

  /** Settles once the task's transaction has committed. Never call it while holding a connection. */
  run<Result>(tenantId: string, task: Action<Result>): Promise<Result> {
    let lane = this.lanes.get(tenantId);
    if (!lane) this.lanes.set(tenantId, (lane = new Lane(tenantId, this.database, this)));
    return lane.run(task);
  }

  async beforeCommit(book: Book): Promise<void> {
    if (book.events.length > 0) for (const listener of this.listeners) await listener(book, book.events);
  }

  afterCommit(book: Book, group: GroupReport): void {
    if (book.queuedWork) this.worker.wake();
    this.observed.emit('group', group, book.events);
  }

  /** A caller that has hung up no longer holds the server open, but its task may still be running. */
  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.lanes.values()].map((lane) => lane.draining));
  }
}
