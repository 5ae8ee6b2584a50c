import { Gauge, Registry } from 'prom-client';
import type { Database } from '../../database/database.js';
import { answerInTime } from './answer-in-time.js';

interface Backlog {
  queues: { kind: string; waiting: number; failed: number; ageSeconds: number }[] | null;
  matters: { kind: string; count: number }[] | null;
  tenantsHeld: number;
}

const BACKLOG = `
  SELECT (
    SELECT json_agg(queues) FROM (
      SELECT kind, count(*) FILTER (WHERE status <> 'failed') AS waiting, count(*) FILTER (WHERE status = 'failed') AS failed,
        greatest(extract(epoch FROM now() - min(run_at) FILTER (WHERE status <> 'failed' AND tenant_id <> ALL(held))), 0) AS "ageSeconds"
      FROM operations WHERE status <> 'succeeded' GROUP BY kind
    ) queues
  ) AS queues, (
    SELECT json_agg(kinds) FROM (SELECT kind, count(*) FROM attention WHERE dismissed_at IS NULL GROUP BY kind) kinds
  ) AS matters, cardinality(held) AS "tenantsHeld"
  FROM (SELECT ARRAY(SELECT id FROM tenants WHERE hold IS NOT NULL) AS held) AS tenants`;

/** What waits in the database, so the same on every instance. In an outage it is left out, and the scrape still works. */
export async function backlogMetrics(database: Database, backedUpAt?: Date): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []) =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  if (backedUpAt) {
    gauge('einmal_backup_age_seconds', 'The age of the newest daily backup.').set((Date.now() - +backedUpAt) / 1000);
  }
  const [backlog] = (await answerInTime(database.query<Backlog>(BACKLOG))) ?? [];
  gauge('einmal_database_up', 'Whether the database answered this scrape.').set(backlog ? 1 : 0);
  if (!backlog) return registry;

  const queues = backlog.queues ?? [];
  const waiting = gauge('einmal_operations_waiting', 'Operations that are queued or running.', ['kind']);
  const failed = gauge('einmal_operations_failed', 'Operations that were given up.', ['kind']);
  for (const queue of queues) {
    waiting.set({ kind: queue.kind }, queue.waiting);
    failed.set({ kind: queue.kind }, queue.failed);
  }
  const age = Math.max(0, ...queues.map(({ ageSeconds }) => ageSeconds));
  gauge('einmal_queue_age_seconds', 'How long the oldest due operation has waited for a worker.').set(age);
  const matters = gauge('einmal_attention_entries', 'What waits for a person.', ['kind']);
  for (const { kind, count } of backlog.matters ?? []) matters.set({ kind }, count);
  const sales = backlog.matters?.find(({ kind }) => kind === 'stuckSale')?.count ?? 0;
  gauge('einmal_sales_needing_attention', 'Sales of a source that wait for a person.').set(sales);
  gauge('einmal_tenants_held', 'Tenants that are held after a restore.').set(backlog.tenantsHeld);
  return registry;
}
