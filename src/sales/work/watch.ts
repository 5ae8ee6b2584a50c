import { Injectable, type OnApplicationBootstrap, type OnModuleInit } from '@nestjs/common';
import { NIL } from 'uuid';
import { Database } from '../../database/database.js';
import { newId } from '../../database/ids.js';
import { DAY_MS, type Day } from '../../domain/calendar.js';
import { Chores } from '../../operations/chores.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import { Connections } from '../connection/connections.js';
import type { SaleSource } from '../source.js';
import { SaleWorker } from './sale-worker.js';
import { SyncWorker } from './sync-worker.js';
import { saleWork, startOf, syncKindOf, type SyncWork } from './work.js';

/** A refund can fail for 30 days. */
const SWEEP_MS = 35 * DAY_MS;
/** For a source whose clock is behind, or whose lists lag. */
const OVERLAP_MS = 900_000;
const POSTED_CHECK_MS = 2000;

interface DueConnection {
  tenantId: string;
  startsOn: Day;
  timeZone: string;
  syncedUntil: Date | null;
  sweptAt: Date | null;
}

/** Starts the work that no event asks for. */
@Injectable()
export class Watch implements OnModuleInit, OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly worker: OperationWorker,
    private readonly chores: Chores,
    private readonly connections: Connections,
    private readonly sales: SaleWorker,
    private readonly syncs: SyncWorker,
  ) {}

  onModuleInit(): void {
    for (const { spec } of this.connections.sources.values()) {
      this.worker.register(this.sales.handlerFor(spec));
      this.worker.register(this.syncs.handlerFor(spec));
    }
  }

  onApplicationBootstrap(): void {
    for (const source of this.connections.sources.values()) {
      const { name, syncMinutes } = source.spec;
      this.chores.every(syncMinutes * 60_000, `sync ${name}`, async () => {
        for (let after: string | undefined = NIL; after;) after = await this.startSync(source, after);
      });
    }
    this.chores.every(POSTED_CHECK_MS, 'match posted documents with sales', () => this.wakeAwaiting());
  }

  /** Queues the regular sync of the next tenant whose last one is over and old enough. Gives that tenant's id. */
  private startSync(source: SaleSource, after: string): Promise<string | undefined> {
    const { name, isShop, syncMinutes } = source.spec;
    return this.database.transaction(async (manager) => {
      const id = newId();
      const [[due]] = await manager.query<[DueConnection[]]>(
        `UPDATE source_connections connection SET sync_id = $1 WHERE source = $2 AND tenant_id = (
           SELECT tenant_id FROM source_connections WHERE tenant_id > $4 AND source = $2 AND NOT coalesce((
             SELECT status IN ('queued', 'running') OR created_at > now() - $3 * interval '50 s'
             FROM operations WHERE id = sync_id), false)
           ORDER BY tenant_id LIMIT 1 FOR UPDATE SKIP LOCKED)
         RETURNING tenant_id AS "tenantId", settings ->> 'startsOn' AS "startsOn", synced_until AS "syncedUntil",
           swept_at AS "sweptAt", (SELECT settings ->> 'timeZone' FROM tenants WHERE id = connection.tenant_id) AS "timeZone"`,
        [id, name, syncMinutes, after],
      );
      if (!due) return undefined;
      const { tenantId, startsOn, timeZone, syncedUntil, sweptAt } = due;
      const now = Date.now();
      const isSweep = Number(sweptAt) < now - DAY_MS;
      // A shop's first sync goes back to startsOn. A provider's would take a call for each payment since then.
      const unseen = syncedUntil ? Number(syncedUntil) - OVERLAP_MS : isShop ? 0 : now;
      const start = Math.max(isSweep ? Math.min(unseen, now - SWEEP_MS) : unseen, startOf(startsOn, timeZone));
      const walk = start < now ? source.walkThrough({ start, end: now + OVERLAP_MS }) : undefined;
      const payload: SyncWork = { walk, thorough: false, queued: 0, regular: isSweep ? 'sweep' : 'sync' };
      const sql = `SELECT key FROM sales WHERE is_watched AND tenant_id::text = $1 AND source = $2`;
      const watched = isSweep ? await manager.query<{ key: string }[]>(sql, [tenantId, name]) : [];
      const looks = watched.map(({ key }) => saleWork(name, { id: key }, id));
      await this.worker.enqueue(
        tenantId,
        [{ id, kind: syncKindOf(name), payload, correlationId: id }, ...looks],
        manager,
      );
      return tenantId;
    });
  }

  /** Looking from this side keeps the sources out of the issuing path. */
  private async wakeAwaiting(): Promise<void> {
    const arrived = `awaited IS NOT NULL AND EXISTS (
      SELECT FROM jsonb_to_recordset(awaited) AS wanted (scope text, key text), LATERAL (
        SELECT FROM idempotency_keys bound WHERE bound.tenant_id = sale.tenant_id AND bound.key = wanted.key
          AND bound.scope = wanted.scope AND bound.invoice_id IS NOT NULL LIMIT 1) AS found)`;
    await this.database.transaction(async (manager) => {
      // Without statistics, nearly every sale is taken to await something.
      await manager.query('SET LOCAL enable_seqscan = off');
      const [sales] = await manager.query<[{ tenantId: string; source: string; key: string }[]]>(
        `UPDATE sales SET awaited = NULL WHERE id = ANY(ARRAY(
           SELECT id FROM sales sale WHERE ${arrived} LIMIT 200 FOR UPDATE SKIP LOCKED))
         RETURNING tenant_id AS "tenantId", source, key`,
      );
      for (const { tenantId, source, key } of sales) {
        await this.worker.enqueue(tenantId, [saleWork(source, { id: key, isForced: true }, newId())], manager);
      }
    });
  }
}
