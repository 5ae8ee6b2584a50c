import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Any, type EntityManager } from 'typeorm';
import type { AttentionRow } from '../../attention/attention-row.entity.js';
import { entryOf } from '../../attention/attention.js';
import { Database } from '../../database/database.js';
import { Chores } from '../../operations/chores.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import { webhooksFor } from './queue-webhooks.js';
import { WebhookEndpoint } from './webhook-endpoint.entity.js';

const EVERY_MS = 1000;
const AT_ONCE = 500;
/** A flood is worked off over several rounds, so that it holds up no shutdown. */
const BATCHES_A_ROUND = 20;

const CLAIM = `
  UPDATE attention SET announced = true WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM attention WHERE NOT announced ORDER BY id LIMIT ${AT_ONCE} FOR UPDATE SKIP LOCKED))
  RETURNING id, tenant_id AS "tenantId", kind, detail, subject, created_at AS "createdAt"`;

/** Queues `attention.raised` once for each new entry of the attention list, whichever feature has raised it. */
@Injectable()
export class Announcer implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly worker: OperationWorker,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(EVERY_MS, 'announce new matters', async () => {
      for (let batch = 0; batch < BATCHES_A_ROUND; batch++) {
        if ((await this.database.transaction((manager) => this.announce(manager))) < AT_ONCE) return;
      }
    });
  }

  /** Returns how many entries there were. */
  private async announce(manager: EntityManager): Promise<number> {
    const [rows] = await manager.query<[AttentionRow[]]>(CLAIM);
    if (rows.length === 0) return 0;
    const byTenant = Map.groupBy(rows, ({ tenantId }) => tenantId);
    const endpoints = await manager.findBy(WebhookEndpoint, { tenantId: Any([...byTenant.keys()]) });
    for (const [tenantId, own] of Map.groupBy(endpoints, (endpoint) => endpoint.tenantId)) {
      const webhooks = byTenant.get(tenantId)!.flatMap((row) => {
        const timestamp = row.createdAt.toISOString();
        return webhooksFor(own, { type: 'attention.raised', timestamp, data: entryOf(row) }, row.id);
      });
      await this.worker.enqueue(tenantId, webhooks, manager);
    }
    return rows.length;
  }
}
