import { createHash } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Database } from '../../database/database.js';
import { newId } from '../../database/ids.js';
import { Statement } from '../../database/statement.js';
import { DAY_MS, type Day } from '../../domain/calendar.js';
import { Chores } from '../../operations/chores.js';
import { insertOperations } from '../../operations/operation-rows.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import { anchorOfKey } from '../api/anchor.js';
import { SaleHandler } from './sale.handler.js';
import { firstSecondOf } from './sync.controller.js';
import { SyncHandler, type SyncWork } from './sync.handler.js';
import { walkThrough } from './walk.js';
import { saleWork, SYNC_WORK } from './work.js';

/** A refund can fail for 30 days. */
const SWEEP_DAYS = 35;
const SWEEP_CHECK_MS = 3_600_000;
const POSTED_CHECK_MS = 2000;

/** Starts the work that no event asks for. */
@Injectable()
export class Watch implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly worker: OperationWorker,
    private readonly chores: Chores,
    saleHandler: SaleHandler,
    syncHandler: SyncHandler,
  ) {
    worker.register(saleHandler);
    worker.register(syncHandler);
  }

  onApplicationBootstrap(): void {
    this.chores.every(SWEEP_CHECK_MS, 'sweep Stripe', () => this.sweep());
    this.chores.every(POSTED_CHECK_MS, 'match posted documents with Stripe sales', () => this.wakeAwaiting());
  }

  /** Once a day for each tenant: the operation's id follows from the two, so no instance can queue it again. */
  private async sweep(): Promise<void> {
    const now = Date.now();
    const tenants = await this.database.query<{ id: string; startsOn: Day; timeZone: string }>(
      `SELECT id, connection.settings ->> 'startsOn' AS "startsOn", tenants.settings ->> 'timeZone' AS "timeZone"
       FROM stripe_connections connection JOIN tenants ON id = tenant_id`,
    );
    for (const { id: tenantId, startsOn, timeZone } of tenants) {
      const id = uuid({ msecs: now - (now % DAY_MS), random: createHash('md5').update(tenantId).digest() });
      if ((await this.database.query('SELECT FROM operations WHERE id = $1', [id])).length > 0) continue;
      const start = Math.max(Math.floor((now - SWEEP_DAYS * DAY_MS) / 1000), firstSecondOf(startsOn, timeZone));
      const payload: SyncWork = { walk: walkThrough(start, Math.ceil(now / 1000)), thorough: false, queued: 0 };
      // These can be paid long after they have left the days that are swept.
      const unpaid = await this.database.query<{ key: string }>(
        `SELECT key FROM stripe_sales WHERE tenant_id = $1 AND status = 'waiting' UNION
         SELECT key FROM stripe_sales sale JOIN stripe_objects object ON sale.id = sale_id
         WHERE object.tenant_id = $1 AND kind = 'invoice' AND object.status = 'open'`,
        [tenantId],
      );
      await this.worker.enqueue(tenantId, [
        { id, kind: SYNC_WORK, payload, correlationId: id },
        ...unpaid.map(({ key }) => saleWork(anchorOfKey(key), id)),
      ]);
    }
  }

  /** Looking from this side keeps Stripe out of the issuing path. */
  private async wakeAwaiting(): Promise<void> {
    const arrived = `awaited IS NOT NULL AND EXISTS (
      SELECT FROM jsonb_to_recordset(awaited) AS wanted (scope text, key text), LATERAL (
        SELECT FROM idempotency_keys bound WHERE bound.tenant_id = sale.tenant_id AND bound.key = wanted.key
          AND bound.scope = wanted.scope AND bound.invoice_id IS NOT NULL LIMIT 1) AS found)`;
    await this.database.transaction(async (manager) => {
      const [sales] = await manager.query<[{ tenantId: string; key: string }[]]>(
        `UPDATE stripe_sales SET awaited = NULL WHERE id = ANY(ARRAY(
           SELECT id FROM stripe_sales sale WHERE ${arrived} LIMIT 200 FOR UPDATE SKIP LOCKED))
         RETURNING tenant_id AS "tenantId", key`,
      );
      for (const { tenantId, key } of sales) {
        const statement = new Statement();
        const insert = insertOperations(statement, tenantId, [saleWork(anchorOfKey(key), newId())]);
        await manager.query(insert!, statement.parameters);
      }
    });
  }
}
