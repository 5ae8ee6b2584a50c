import type { EntityManager } from 'typeorm';
import { APPLICATION_NAME } from '../database/database.js';
import { runPrepared } from '../database/prepared.js';
import type { Statement } from '../database/statement.js';
import { GENESIS_HASH } from './hash-chain.js';

/** The ends of a tenant's two chains. `version` rises with every change to what pricing and numbering depend on. */
export interface LedgerHead {
  version: number;
  position: number;
  hash: string;
  paymentPosition: number;
  paymentHash: string;
}

/** No transaction of a healthy instance keeps the lock waiting on its client for this long. */
const OVERDUE_SECONDS = 7;

const SELECT_HEAD = `
  SELECT version, position, hash, payment_position AS "paymentPosition", payment_hash AS "paymentHash"
  FROM ledgers WHERE tenant_id = $1`;

export async function createLedger(manager: EntityManager, tenantId: string): Promise<void> {
  await manager.query('INSERT INTO ledgers VALUES ($1, 0, 0, $2, 0, $2)', [tenantId, GENESIS_HASH]);
}

export async function readHead(manager: EntityManager, tenantId: string): Promise<LedgerHead> {
  const [head] = await manager.query<[LedgerHead]>(SELECT_HEAD, [tenantId]);
  return head;
}

/**
 * Takes the lock that gives a tenant one commit order. It has to be a statement of its own: a look-up in the same
 * statement would not see what the previous holder wrote.
 */
export async function lockLedger(manager: EntityManager, tenantId: string): Promise<LedgerHead> {
  const [head] = await runPrepared<LedgerHead>(manager, `${SELECT_HEAD} FOR UPDATE`, [tenantId]);
  return head!;
}

/** Takes the same lock in order to change the tenant's set-up, and returns the new version. */
export async function lockForChange(manager: EntityManager, tenantId: string): Promise<number | undefined> {
  const sql = 'UPDATE ledgers SET version = version + 1 WHERE tenant_id = $1 RETURNING version';
  const [[ledger]] = await manager.query<[{ version: number }[]]>(sql, [tenantId]);
  return ledger?.version;
}

export function saveHead(statement: Statement, tenantId: string, head: LedgerHead): string {
  return `
    UPDATE ledgers SET
      position = ${statement.value(head.position, 'bigint')}, hash = ${statement.value(head.hash, 'text')},
      payment_position = ${statement.value(head.paymentPosition, 'bigint')},
      payment_hash = ${statement.value(head.paymentHash, 'text')}
    WHERE tenant_id = ${statement.value(tenantId, 'uuid')}`;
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
