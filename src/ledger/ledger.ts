import type { EntityManager } from 'typeorm';
import { APPLICATION_NAME } from '../database/database.js';
import type { Pipeline } from '../database/pipeline.js';
import type { Table } from '../database/writes.js';
import { GENESIS_HASH } from './hash-chain.js';

/** The ends of a tenant's two chains. `version` rises with every change to what pricing and numbering depend on. */
export interface LedgerHead {
  version: number;
  position: number;
  hash: string;
  paymentPosition: number;
  paymentHash: string;
}

export interface LockedHead extends LedgerHead {
  tenantId: string;
  /** Changes with the version, but never takes an earlier value again after the database was rewound. */
  setUp: string;
}

/** No transaction of a healthy instance keeps the lock waiting on its client for this long. */
const OVERDUE_SECONDS = 7;

const HEAD = `version, position, hash, payment_position AS "paymentPosition", payment_hash AS "paymentHash"`;

/** The row exists, so this is an update that can only use the primary key. */
export const HEADS: Table<LedgerHead> = {
  name: 'ledgers',
  columns: {
    version: ['bigint', (head) => head.version],
    position: ['bigint', (head) => head.position],
    hash: ['text', (head) => head.hash],
    payment_position: ['bigint', (head) => head.paymentPosition],
    payment_hash: ['text', (head) => head.paymentHash],
  },
  onConflict: `(tenant_id) DO UPDATE SET position = excluded.position, hash = excluded.hash,
    payment_position = excluded.payment_position, payment_hash = excluded.payment_hash`,
};

export async function createLedger(manager: EntityManager, tenantId: string): Promise<void> {
  await manager.query('INSERT INTO ledgers VALUES ($1, 0, 0, $2, 0, $2)', [tenantId, GENESIS_HASH]);
}

export async function readHead(manager: EntityManager, tenantId: string): Promise<LedgerHead> {
  const [head] = await manager.query<[LedgerHead]>(`SELECT ${HEAD} FROM ledgers WHERE tenant_id = $1`, [tenantId]);
  return head;
}

/**
 * Takes the locks that give each tenant one commit order. It has to be a statement of its own: a look-up in the same
 * statement would not see what the previous holder wrote. Unless it `waits`, it leaves out the ledgers that are held.
 */
export function lockLedgers(pipeline: Pipeline, tenantIds: string[], waits: boolean): Promise<LockedHead[]> {
  return pipeline.query<LockedHead>(
    `SELECT head.* FROM unnest(string_to_array($1, ',')::uuid[]) AS wanted, LATERAL (
       SELECT tenant_id AS "tenantId", set_up AS "setUp", ${HEAD} FROM ledgers WHERE tenant_id = wanted
       FOR UPDATE ${waits ? '' : 'SKIP LOCKED'}) AS head`,
    [tenantIds.join()],
  );
}

/** Takes the same lock in order to change the tenant's set-up, and returns the new version. */
export async function lockForChange(manager: EntityManager, tenantId: string): Promise<number | undefined> {
  const sql = 'UPDATE ledgers SET version = version + 1, set_up = DEFAULT WHERE tenant_id = $1 RETURNING version';
  const [[ledger]] = await manager.query<[{ version: number }[]]>(sql, [tenantId]);
  return ledger?.version;
}

/**
 * Ends the sessions of frozen instances. One that stalls in the middle of a message is neither idle nor running a
 * statement, so none of PostgreSQL's timeouts would ever take the lock from it.
 */
export async function endOverdueHolders(manager: EntityManager): Promise<number> {
  const ended = await manager.query<unknown[]>(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND usename = current_user AND application_name = $1
       AND wait_event_type = 'Client' AND xact_start IS NOT NULL AND state_change < now() - make_interval(secs => $2)
       AND pid IN (SELECT pid FROM pg_locks WHERE relation = 'ledgers'::regclass)`,
    [APPLICATION_NAME, OVERDUE_SECONDS],
  );
  return ended.length;
}
