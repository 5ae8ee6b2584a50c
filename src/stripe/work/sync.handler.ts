import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending, Handler } from '../../operations/operation.js';
import type { Anchor } from '../api/anchor.js';
import { rethrowWithoutSecrets } from '../api/stripe-api.js';
import { StripeClients } from '../api/stripe-clients.js';
import { Connections } from '../connection/connections.js';
import { nextPage, type Listed, type Walk } from './walk.js';
import { SALE_WORK, saleWork, SYNC_WORK } from './work.js';

export interface SyncWork {
  /** Absent once every list is read. */
  walk?: Walk;
  /** Also look again at sales that were skipped or need attention, as the settings may have changed. */
  thorough: boolean;
  queued: number;
}

const PAUSE_MS = 250;

/** Finds what no event has told of. It reads one page of Stripe's lists on each run. */
@Injectable()
export class SyncHandler implements Handler<SyncWork> {
  readonly kind = SYNC_WORK;
  readonly concurrency = 4;
  readonly perLane = 1;
  readonly maxAttempts = 30;

  constructor(
    private readonly database: Database,
    private readonly connections: Connections,
    private readonly clients: StripeClients,
    private readonly worker: OperationWorker,
  ) {}

  async run(operation: Claimed<SyncWork>): Promise<Ending> {
    const { tenantId, correlationId, payload, createdAt } = operation;
    // A page at a time, so that a long sync does not stand in the queue before today's events.
    if (await this.hasWorkLeft(operation)) return { status: 'queued', runAt: new Date(Date.now() + PAUSE_MS) };
    if (!payload.walk) return { status: 'succeeded', result: { objectsLookedAt: payload.queued } };

    const api = this.clients.of(await this.connections.get(tenantId));
    const { listed, walk } = await nextPage(api, payload.walk).catch(rethrowWithoutSecrets);
    const anchors = await this.unsettled(tenantId, listed, payload.thorough);
    const since = createdAt.toISOString();
    await this.worker.enqueue(
      tenantId,
      anchors.map((anchor) => saleWork({ ...anchor, since }, correlationId)),
    );
    return {
      status: 'queued',
      runAt: new Date(),
      payload: { ...payload, walk, queued: payload.queued + anchors.length },
    };
  }

  /** Work that waits for something of its own, or keeps failing, does not hold the sync back. */
  private async hasWorkLeft({ tenantId, correlationId }: Claimed): Promise<boolean> {
    const left = await this.database.query(
      `SELECT FROM operations WHERE tenant_id = $1 AND correlation_id = $2 AND kind = $3 AND status <> 'succeeded'
         AND (status = 'running' OR status = 'queued' AND (run_at <= now() OR attempts BETWEEN 1 AND 4)) LIMIT 1`,
      [tenantId, correlationId, SALE_WORK],
    );
    return left.length > 0;
  }

  private async unsettled(tenantId: string, listed: Listed[], thorough: boolean): Promise<Anchor[]> {
    const settled = await this.database.query<{ id: string; status: string | null }>(
      `SELECT object_id AS id, object.status FROM stripe_objects object JOIN stripe_sales sale ON sale.id = sale_id
       WHERE object.tenant_id = $1 AND object_id = ANY($2) AND (NOT $3 OR sale.status = 'invoiced')`,
      [tenantId, listed.map(({ id }) => id), thorough],
    );
    const statuses = new Map(settled.map(({ id, status }) => [id, status]));
    return listed
      .filter(({ id, status }) => statuses.get(id) !== status)
      .map(({ object, id }) => ({ kind: object, id }));
  }
}
