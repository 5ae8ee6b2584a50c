import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '../config/config.js';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';
import { Statement } from '../database/statement.js';
import { reported } from '../http/problem.filter.js';
import { Chores } from './chores.js';
import {
  claimOperations,
  endOperations,
  insertOperations,
  LEASE_SECONDS,
  renewLeases,
  type Vacancy,
} from './operation-rows.js';
import { LeaseLost, type Claimed, type Ending, type Handler, type NewOperation } from './operation.js';

const POLL_MS = 500;
const LONGEST_PAUSE_MS = 3_600_000;

/** Runs the background work of all tenants. Any number of instances may do so at once. */
@Injectable()
export class OperationWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly handlers = new Map<string, Handler>();
  private readonly running = new Map<Claimed, Promise<void>>();
  private claiming?: Promise<void>;
  private lookAgain = false;
  private active = false;

  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
    private readonly config: Config,
  ) {}

  register<Payload>(handler: Handler<Payload>): void {
    this.handlers.set(handler.kind, handler);
  }

  /** Queues work in the transaction of `manager`, or in one of its own. Under the ledger lock, use the book's `enqueue`. */
  async enqueue(tenantId: string, operations: NewOperation[], manager = this.database.manager): Promise<void> {
    const statement = new Statement();
    const insert = insertOperations(statement, tenantId, operations);
    if (insert) await manager.query(insert, statement.parameters);
    this.wake();
  }

  /** Looks for due work now, instead of at the next poll. */
  wake(): void {
    this.lookAgain = true;
    if (!this.active) return;
    this.claiming ??= this.claim()
      .catch((error: unknown) => log.warn({ err: error }, 'Could not look for operations'))
      .finally(() => {
        this.claiming = undefined;
        if (this.lookAgain) this.wake();
      });
  }

  onApplicationBootstrap(): void {
    this.active = !this.config.pauseOperations;
    this.chores.every(POLL_MS, 'claim operations', async () => this.wake());
    this.chores.every((LEASE_SECONDS * 1000) / 4, 'renew leases', async () => {
      if (this.running.size > 0) await renewLeases(this.database.manager, [...this.running.keys()]);
    });
  }

  async onModuleDestroy(): Promise<void> {
    this.active = false;
    await this.claiming;
    await Promise.all(this.running.values());
  }

  private async claim(): Promise<void> {
    // Operations that end together should free their places before the next claim.
    await new Promise(setImmediate);
    this.lookAgain = false;
    const vacancies = [...this.handlers.values()]
      .map((handler) => this.vacancyOf(handler))
      .filter(({ room }) => room > 0);
    for (const operation of await claimOperations(this.database.manager, vacancies)) this.start(operation);
  }

  private vacancyOf({ kind, concurrency, perLane }: Handler): Vacancy {
    const running = [...this.running.keys()].filter((operation) => operation.kind === kind);
    const busy: Vacancy['busy'] = {};
    for (const { lane } of running) busy[lane] = (busy[lane] ?? 0) + 1;
    return { kind, room: concurrency - running.length, perLane, busy };
  }

  private start(operation: Claimed): void {
    const { id: operationId, correlationId } = operation;
    const work = this.run(this.handlers.get(operation.kind) as Handler, operation)
      // Its lease runs out, and it is claimed again.
      .catch((error: unknown) =>
        log.warn({ err: error, correlationId, operationId }, 'An operation was left unfinished'),
      )
      .finally(() => {
        this.running.delete(operation);
        this.wake();
      });
    this.running.set(operation, work);
  }

  private async run(handler: Handler, operation: Claimed): Promise<void> {
    const ending = await handler.run(operation).catch((error: unknown) => afterFailure(error, operation, handler));
    if (ending === 'ended') return;
    if (ending.status !== 'failed') return endOperations(this.database.manager, [{ operation, ending }]);
    await this.database.transaction(async (manager) => {
      await endOperations(manager, [{ operation, ending }]);
      await handler.onFailed?.(manager, operation, ending.problem);
    });
  }
}

function afterFailure(error: unknown, { attempts, correlationId }: Claimed, handler: Handler): Ending | 'ended' {
  if (error instanceof LeaseLost) return 'ended';
  const cause = reported(error, correlationId);
  const problem = cause.body(correlationId);
  const passes = cause.status >= 500 || cause.retryAfterSeconds !== undefined;
  if (!passes || attempts >= handler.maxAttempts) return { status: 'failed', problem };
  const backoff = Math.min(LONGEST_PAUSE_MS, 1000 * 2 ** (attempts - 1)) * (0.5 + Math.random() / 2);
  const pause = Math.max(backoff, (cause.retryAfterSeconds ?? 0) * 1000);
  return { status: 'queued', runAt: new Date(Date.now() + pause), problem };
}
