import { Injectable } from '@nestjs/common';
import { log } from '../../config/log.js';
import { Database } from '../../database/database.js';
import { newId } from '../../database/ids.js';
import { addDays, dayIn } from '../../domain/calendar.js';
import type { Caller } from '../../http/caller.js';
import { invalid } from '../../http/problem.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending, Handler } from '../../operations/operation.js';
import { Balance } from '../balance/balance.js';
import type { Terms } from '../booking/booking.js';
import { ConnectionHealth } from '../connection/connection-health.js';
import { StoredConnection } from '../connection/connection.entity.js';
import { Connections } from '../connection/connections.js';
import type { SyncDto } from '../routes/sales.dto.js';
import type { Connection, ListPage, SourceSpec } from '../source.js';
import { SaleWorker } from './sale-worker.js';
import { saleKindOf, saleWork, startOf, syncKindOf, type SyncWork } from './work.js';

const PAUSE_MS = 250;

type Listed = ListPage<unknown>['listed'];

/** Finds what no event has told of. It reads one page of a source's lists on each run. */
@Injectable()
export class SyncWorker {
  constructor(
    private readonly database: Database,
    private readonly connections: Connections,
    private readonly health: ConnectionHealth,
    private readonly sales: SaleWorker,
    private readonly balance: Balance,
    private readonly worker: OperationWorker,
  ) {}

  handlerFor(spec: SourceSpec): Handler<SyncWork> {
    const limits = { concurrency: 4, perLane: 1, maxAttempts: 30 };
    return { kind: syncKindOf(spec.name), ...limits, run: (operation) => this.run(spec, operation) };
  }

  /** Queues a sync of some days, and gives its operation's id. */
  async start({ tenantId, timeZone, correlationId }: Caller, spec: SourceSpec, days: SyncDto): Promise<string> {
    const { settings } = await this.connections.row(tenantId, spec);
    const { from = settings.startsOn, to = dayIn(timeZone, Date.now()) } = days;
    if (to < from) throw invalid([{ path: 'from', message: `Is after ${to}, the last day.` }]);
    const span = { start: startOf(from, timeZone), end: startOf(addDays(to, 1), timeZone) };
    const payload: SyncWork = { walk: this.connections.sourceOf(spec).walkThrough(span), thorough: true, queued: 0 };
    const id = newId();
    await this.worker.enqueue(tenantId, [{ id, kind: syncKindOf(spec.name), payload, correlationId }]);
    return id;
  }

  private async run(spec: SourceSpec, operation: Claimed<SyncWork>): Promise<Ending> {
    const { tenantId, payload } = operation;
    // A page at a time, so that a long sync does not stand in the queue before today's events.
    const { at, hasWorkLeft } = await this.progressOf(spec, operation);
    if (hasWorkLeft) return { status: 'queued', runAt: new Date(Date.now() + PAUSE_MS) };
    const { connection, terms } = await this.connections.forWork(tenantId, spec);
    if (!payload.walk) return this.finish(connection, operation);

    if (!payload.isBegun) await this.health.checkWebhook(connection, spec);
    const source = this.connections.sourceOf(spec);
    const { listed, balance, walk } = await this.health.asking(connection, () => source.list(connection, payload.walk));
    if (balance) await this.balance.store(connection, balance, operation.correlationId);
    const news = await this.unsettled(connection, listed, payload.thorough);
    await this.workOn(news, terms, operation, at);
    const next: SyncWork = { ...payload, walk, isBegun: true, queued: payload.queued + news.length };
    return { status: 'queued', runAt: at, payload: next };
  }

  /** Sales that the list holds whole are booked together. If that fails, each is tried alone. */
  private async workOn(news: Listed, terms: Terms, operation: Claimed<SyncWork>, at: Date): Promise<void> {
    const { tenantId, correlationId, createdAt: askedAt } = operation;
    const workFor = ({ id, kind, neighbour }: Listed[number]) =>
      saleWork(terms.source.name, { id, kind, neighbour, since: at.toISOString() }, correlationId);
    const whole = news.filter(({ sale }) => sale);
    let single = news.filter(({ sale }) => !sale);
    if (whole.length > 0) {
      const look = { sales: whole.map(({ sale }) => sale!), at, askedAt, correlationId };
      const booked = this.sales.book(tenantId, terms, look, (book, outcomes) =>
        outcomes.forEach(
          ({ againAt }, index) => againAt && book.enqueue({ ...workFor(whole[index]!), runAt: againAt }),
        ),
      );
      await booked.catch((error: unknown) => {
        log.warn({ err: error, correlationId }, 'A page of sales could not be booked together');
        single = news;
      });
    }
    await this.worker.enqueue(tenantId, single.map(workFor));
  }

  private async finish(connection: Connection, { payload, createdAt }: Claimed<SyncWork>): Promise<Ending> {
    const { tenantId, source } = connection;
    await this.health.noteAccepted(connection);
    if (payload.regular) {
      const progress = { syncedUntil: createdAt, ...(payload.regular === 'sweep' && { sweptAt: createdAt }) };
      await this.database.manager.update(StoredConnection, { tenantId, source }, progress);
    }
    return { status: 'succeeded', result: { objectsLookedAt: payload.queued } };
  }

  /** Work that waits for something of its own, or keeps failing, does not hold the sync back. */
  private async progressOf({ name }: SourceSpec, { tenantId, correlationId }: Claimed) {
    const [progress] = await this.database.query<{ at: Date; hasWorkLeft: boolean }>(
      `SELECT clock_timestamp() AS at, EXISTS (
         SELECT FROM operations WHERE tenant_id = $1 AND status IN ('queued', 'running') AND kind || '' = $3
           AND correlation_id = $2 AND (status = 'running' OR run_at <= now() OR attempts BETWEEN 1 AND 4)
       ) AS "hasWorkLeft"`,
      [tenantId, correlationId, saleKindOf(name)],
    );
    return progress!;
  }

  private async unsettled({ tenantId, source }: Connection, listed: Listed, thorough: boolean): Promise<Listed> {
    const settled = await this.database.query<{ id: string; state: string | null }>(
      `SELECT wanted AS id, state FROM unnest($3::text[]) AS wanted,
         LATERAL (SELECT sale_id, state FROM sale_objects
           WHERE object_id = wanted AND tenant_id = $1 AND source = $2 LIMIT 1) AS object
       WHERE NOT $4 OR (SELECT status FROM sales WHERE id = sale_id) = 'invoiced'`,
      [tenantId, source, listed.map(({ id }) => id), thorough],
    );
    const states = new Map(settled.map(({ id, state }) => [id, state]));
    return listed.filter(({ id, state }) => states.get(id) !== state);
  }
}
