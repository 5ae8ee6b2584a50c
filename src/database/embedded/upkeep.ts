import type { EntityManager } from 'typeorm';
import { checkpointLockOf, lockFile } from './data-folder.js';

/** Bounds the log on the disk, and the time that recovery takes. */
const CHECKPOINT_AFTER_BYTES = 64 * 1024 * 1024;

/**
 * Autovacuum's rules. Its counters are lost in a crash, so a table that has doubled in size counts as changed too.
 * Vacuuming after inserts is what lets a scan read only the index; the cap keeps each run short.
 */
const NEGLECTED_TABLES = `
  SELECT * FROM (
    SELECT relid::regclass::text AS name,
      n_dead_tup > 500 + 0.2 * reltuples OR n_ins_since_vacuum > least(2000 + 0.2 * reltuples, 50000) AS vacuum,
      n_mod_since_analyze > 200 + 0.2 * reltuples OR pg_relation_size(relid) / 8192 > 2 * relpages + 20 AS analyze
    FROM pg_stat_user_tables JOIN pg_class ON oid = relid
  ) tables WHERE vacuum OR "analyze"`;

/** PGlite has no background processes. This does their work, in statements between which requests get their turn. */
export async function keepUp(manager: EntityManager, dataDir: string): Promise<void> {
  await checkpointIfDue(manager, dataDir);
  const tables = await manager.query<{ name: string; vacuum: boolean; analyze: boolean }[]>(NEGLECTED_TABLES);
  for (const { name, vacuum, analyze } of tables) {
    if (analyze) await manager.query(`ANALYZE ${name}`);
    if (vacuum) await manager.query(`VACUUM ${name}`);
  }
}

export async function checkpointIfDue(manager: EntityManager, dataDir: string): Promise<void> {
  const due = await manager.query<unknown[]>(
    'SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1',
    [CHECKPOINT_AFTER_BYTES],
  );
  const release = due.length > 0 && lockFile(checkpointLockOf(dataDir));
  if (release) await manager.query('CHECKPOINT').finally(release);
}
