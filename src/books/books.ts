import { EventEmitter, once } from 'node:events';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';
import { isLockTimeout } from '../database/errors.js';
import type { AttemptOutcome } from '../idempotency/attempt-log.js';
import { endOverdueHolders } from '../ledger/ledger.js';
import { SeenHeads } from '../ledger/seen-heads.js';
import { OperationWorker } from '../operations/operation-worker.js';
import type { Action } from './action.js';
import { Dispatcher, type Departure } from './dispatcher.js';
import { Group } from './group.js';
import { Call } from './lane.js';
import type { EventListener, LedgerEvent } from './ledger-event.js';

export interface GroupReport {
  size: number;
  lockWaitMs: number;
}

/** The one way to write to the books. Nothing in this process is needed for correctness: the database decides. */
@Injectable()
export class Books implements OnApplicationShutdown {
  readonly listeners: EventListener[] = [];
  /** What has been committed, for metrics. */
  readonly observed = new EventEmitter<{ group: [GroupReport, LedgerEvent[]]; attempt: [AttemptOutcome] }>();
  readonly heads = new SeenHeads();
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: Database,
    private readonly worker: OperationWorker,
  ) {
    this.dispatcher = new Dispatcher(database.poolSize, (departure) => this.runGroup(departure));
  }

  /** Settles once the action's transaction has committed. Never call it while holding a connection. */
  run<Result>(tenantId: string, action: Action<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.dispatcher.add(tenantId, new Call(action, resolve as (result: unknown) => void, reject));
    });
  }

  /** A caller that has hung up no longer holds the server open, but its action may still be running. */
  async onApplicationShutdown(): Promise<void> {
    if (this.dispatcher.isBusy) await once(this.dispatcher, 'idle');
  }

  /** Returns the way to answer the callers. Even a replay waits for the commit: its invoice may be of this group. */
  private async runGroup(departure: Departure): Promise<(() => void)[]> {
    const { lanes, isOwn } = departure;
    const start = performance.now();
    const setBack: string[] = [];
    try {
      const { group, answers, lockWaitMs } = await this.database.pipelined(async (pipeline) => {
        const group = new Group(pipeline);
        await group.open(lanes, isOwn);
        const lockWaitMs = performance.now() - start;
        for (const [lane, { head }] of group.books) {
          lane.lockWantedSince = undefined;
          if (this.heads.isSetBack(lane.tenantId, head) && group.books.delete(lane)) setBack.push(lane.tenantId);
        }
        try {
          const answers = await group.decide(this.listeners);
          this.dispatcher.whileWriting(departure);
          await group.commit();
          return { group, answers, lockWaitMs };
        } catch (error) {
          await group.written();
          throw error;
        }
      });
      for (const [{ tenantId }, { head }] of group.books) this.heads.remember(tenantId, head);
      for (const tenantId of setBack) await this.heads.review(tenantId);
      for (const lane of lanes) {
        if (group.books.has(lane)) lane.committed();
        else lane.putBack();
      }
      if (group.write.hasQueuedWork) this.worker.wake();
      const events = [...group.books.values()].flatMap((book) => book.events);
      if (answers.length > 0) this.observed.emit('group', { size: answers.length, lockWaitMs }, events);
      return answers;
    } catch (error) {
      const waitedForLedger = isOwn && lanes[0]?.lockWantedSince !== undefined;
      const onlyWaited = isLockTimeout(error) && (waitedForLedger || !isOwn);
      for (const lane of lanes) {
        if (onlyWaited) lane.putBack();
        else lane.failed(error, lanes.length === 1);
      }
      if (onlyWaited && isOwn) await this.endOverdueHolders();
      return [];
    }
  }

  private async endOverdueHolders(): Promise<void> {
    try {
      const ended = await endOverdueHolders(this.database.manager);
      if (ended > 0) log.warn({ ended }, 'Took the ledger lock from a stalled instance');
    } catch (error) {
      log.warn({ err: error }, 'Could not look for a stalled holder of the ledger lock');
    }
  }
}
