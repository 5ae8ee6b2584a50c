import type { EntityManager } from 'typeorm';
import { Statement, type Columns } from '../database/statement.js';
import { Writes, type Table } from '../database/writes.js';
import { LeaseLost, type Claimed, type Ending, type NewOperation } from './operation.js';

/** A worker renews its leases well before this. After a crash it is how long the work lies still. */
export const LEASE_SECONDS = 10;

export interface Ended {
  operation: Claimed;
  ending: Ending;
}

const json = (value: object | undefined) => value && JSON.stringify(value);

const OPERATIONS: Table<NewOperation> = {
  name: 'operations',
  columns: {
    id: ['uuid', ({ id }) => id],
    kind: ['text', ({ kind }) => kind],
    lane: ['text', ({ lane }) => lane],
    payload: ['json', ({ payload }) => json(payload)],
    correlation_id: ['text', ({ correlationId }) => correlationId],
    invoice_id: ['uuid', ({ invoiceId }) => invoiceId],
    run_at: ['timestamptz', ({ runAt }) => runAt?.toISOString() ?? 'now'],
  },
  onConflict: '(id) DO NOTHING',
};

const ENDED_COLUMNS: Columns<Ended> = {
  id: ['uuid', ({ operation }) => operation.id],
  lease: ['integer', ({ operation }) => operation.lease],
  status: ['text', ({ ending }) => ending.status],
  invoice_id: ['uuid', ({ ending }) => (ending.status === 'succeeded' ? ending.invoiceId : undefined)],
  result: ['json', ({ ending }) => (ending.status === 'succeeded' ? json(ending.result) : undefined)],
  problem: ['json', ({ ending }) => (ending.status === 'succeeded' ? undefined : json(ending.problem))],
  payload: ['json', ({ ending }) => (ending.status === 'queued' ? json(ending.payload) : undefined)],
  run_at: ['timestamptz', ({ ending }) => (ending.status === 'queued' ? ending.runAt.toISOString() : undefined)],
};

export function addOperations(writes: Writes, tenantId: string, operations: NewOperation[]): void {
  writes.add(
    OPERATIONS,
    tenantId,
    operations.map((operation) => ({ ...operation, lane: operation.lane ?? tenantId })),
  );
}

export function insertOperations(statement: Statement, tenantId: string, rows: NewOperation[]): string | undefined {
  const writes = new Writes();
  addOperations(writes, tenantId, rows);
  return writes.take(statement)[0];
}

/**
 * Stores how operations ended. Throws `LeaseLost` unless all of them were still held.
 * `IS TRUE` hides the status from the planner, which leaves it only the primary key.
 */
export async function endOperations(manager: EntityManager, rows: Ended[]): Promise<void> {
  const statement = new Statement();
  const ids = rows.map(({ operation }) => operation.id);
  const [, count] = await manager.query<[unknown, number]>(
    `UPDATE operations SET status = ended.status, result = ended.result, problem = ended.problem,
       invoice_id = coalesce(ended.invoice_id, operations.invoice_id),
       payload = coalesce(ended.payload, operations.payload), run_at = coalesce(ended.run_at, now()),
       attempts = CASE WHEN ended.status = 'queued' AND ended.problem IS NULL THEN 0 ELSE attempts END,
       finished_at = CASE WHEN ended.status <> 'queued' THEN now() END
     FROM (${statement.select(ENDED_COLUMNS, rows)}) AS ended
     WHERE operations.id = ANY(${statement.value(ids, 'uuid[]')}) AND operations.id = ended.id
       AND (operations.lease = ended.lease AND operations.status = 'running') IS TRUE`,
    statement.parameters,
  );
  if (count !== rows.length) throw new LeaseLost();
}

/** What a worker can take on of one kind. */
export interface Vacancy {
  kind: string;
  room: number;
  perLane: number;
  /** How many it runs already, by lane. */
  busy: Record<string, number>;
}

/**
 * Claims due operations, among them those whose lease has run out. It jumps from lane to lane in the index, so that
 * the backlog of a full lane is never read, and serves the least busy lanes first, so that none starves.
 * The work of a tenant that is held after a restore waits.
 */
export async function claimOperations(manager: EntityManager, vacancies: Vacancy[]): Promise<Claimed[]> {
  const pending = `FROM operations WHERE kind = wanted.kind AND status IN ('queued', 'running')`;
  const [claimed] = await manager.query<[Claimed[]]>(
    `UPDATE operations SET status = 'running', lease = lease + 1, attempts = attempts + 1,
       run_at = now() + make_interval(secs => $2)
     WHERE id = ANY(ARRAY(
       SELECT id FROM jsonb_to_recordset($1) AS wanted (kind text, room integer, "perLane" integer, busy jsonb),
       LATERAL (
         WITH RECURSIVE lanes AS (
           (SELECT lane, run_at, tenant_id ${pending} ORDER BY lane, run_at LIMIT 1)
           UNION ALL
           SELECT next.* FROM lanes,
             LATERAL (SELECT lane, run_at, tenant_id ${pending} AND lane > lanes.lane ORDER BY lane, run_at LIMIT 1) AS next)
         SELECT id FROM (
           SELECT lane, "perLane" - coalesce((busy ->> lane)::integer, 0) AS room FROM lanes
           WHERE run_at <= now() AND tenant_id <> ALL(ARRAY(SELECT id FROM tenants WHERE hold IS NOT NULL))
           ORDER BY 2 DESC, random()) AS ready,
         LATERAL (
           SELECT id ${pending} AND lane = ready.lane AND run_at <= now()
           ORDER BY run_at LIMIT ready.room FOR UPDATE SKIP LOCKED) AS due
         LIMIT wanted.room) AS taken))
     RETURNING id, tenant_id AS "tenantId", kind, lane, payload, correlation_id AS "correlationId", lease, attempts,
       created_at AS "createdAt"`,
    [JSON.stringify(vacancies), LEASE_SECONDS],
  );
  // Ids rise with time, and requests should be numbered in the order that they came.
  return claimed.sort((one, other) => (one.id < other.id ? -1 : 1));
}

/** Skips rows that are locked: an issuing transaction is ending those, and waiting for it could deadlock. */
export async function renewLeases(manager: EntityManager, held: Claimed[]): Promise<void> {
  await manager.query(
    `UPDATE operations SET run_at = now() + make_interval(secs => $3) WHERE id = ANY(ARRAY(
       SELECT own.id FROM unnest($1::uuid[], $2::integer[]) AS held (id, lease), LATERAL (
         SELECT id FROM operations WHERE id = held.id AND (lease = held.lease AND status = 'running') IS TRUE
         FOR UPDATE SKIP LOCKED) AS own))`,
    [held.map(({ id }) => id), held.map(({ lease }) => lease), LEASE_SECONDS],
  );
}
