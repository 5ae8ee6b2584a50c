import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Database } from '../../dist/src/database/database.js';
import { checkpointLockOf, lockFile } from '../../dist/src/database/embedded/data-folder.js';
import { keepUp } from '../../dist/src/database/embedded/upkeep.js';
import { isOutage } from '../../dist/src/database/errors.js';
import { eventually } from '../support/api.js';
import { scratchFolder } from '../support/service.js';

const dataDir = join(scratchFolder(), 'data');
let database;
beforeAll(async () => void (database = await Database.connect({ dataDir })));
afterAll(() => database.close());

const value = async (sql) => Object.values((await database.query(sql))[0])[0];
const onceBack = (sql) => eventually(() => value(sql).catch(() => {}));

test('a table that has grown gets statistics, and one that churns stays small', async () => {
  await database.query('CREATE TABLE churn AS SELECT n FROM generate_series(1, 5000) n');
  const size = () => value(`SELECT pg_relation_size('churn')`);
  const firstSize = await size();
  for (let round = 0; round < 10; round++) {
    await database.query('UPDATE churn SET n = n + 1; SELECT pg_stat_force_next_flush()');
    await keepUp(database.manager, dataDir);
  }
  expect(await value(`SELECT n_distinct FROM pg_stats WHERE tablename = 'churn'`)).toBe(-1);
  expect(await size()).toBeLessThan(3 * firstSize);
});

test('the log is checkpointed once it is long, but not under a backup', async () => {
  const backlog = () => value('SELECT pg_current_wal_lsn() - redo_lsn FROM pg_control_checkpoint()');
  await database.query(`SELECT pg_logical_emit_message(true, '', repeat('x', 1000000)) FROM generate_series(1, 70)`);
  const release = lockFile(checkpointLockOf(dataDir), { shared: true });
  await keepUp(database.manager, dataDir);
  expect(await backlog()).toBeGreaterThan(70e6);
  release();
  await keepUp(database.manager, dataDir);
  expect(await backlog()).toBeLessThan(1e6);
});

test('an SQL error is no crash', async () => {
  await database.query('CREATE TEMPORARY TABLE session_mark AS SELECT 1');
  await expect(database.query('SELECT 1 / 0')).rejects.toThrow('division by zero');
  expect(await value('TABLE session_mark')).toBe(1);
});

test('a thread that ends in mid-statement is an outage, comes back, and has only what was committed', async () => {
  await database.query('CREATE TABLE kept AS SELECT 1 AS n');
  const endless = database.transaction(async (manager) => {
    await manager.query('INSERT INTO kept VALUES (2)');
    setTimeout(() => database.embedded.restart(), 200);
    await manager.query('DO $$ BEGIN LOOP END LOOP; END $$');
  });
  expect(isOutage(await endless.catch((error) => error))).toBe(true);
  expect(await onceBack('SELECT array_agg(n) FROM kept')).toEqual([1]);
});
