import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresBin, sql } from '../../test/support/postgres.js';
import { scratchFolder } from '../../test/support/service.js';

const TABLES = `
  CREATE TABLE counter (id integer PRIMARY KEY, last bigint NOT NULL);
  CREATE TABLE numbered (number bigint PRIMARY KEY);
  INSERT INTO counter VALUES (1, 0)`;

const TRANSACTION = `BEGIN;
UPDATE counter SET last = last + 1 WHERE id = 1 RETURNING last \\gset
INSERT INTO numbered VALUES (:last);
COMMIT;
`;

/** Transactions a second of `pgbench` with 64 clients that do the least that a gapless number needs. */
export async function pgbenchBaseline(cluster, seconds = 10) {
  const url = await cluster.createDatabase();
  await sql(url, TABLES);
  const script = join(scratchFolder(), 'counter.sql');
  writeFileSync(script, TRANSACTION);
  const options = ['-n', '-c', '64', '-j', '2', '-T', String(seconds), '-f', script, url];
  const { stdout } = await promisify(execFile)(join(postgresBin, 'pgbench'), options);
  return Number(/tps = ([\d.]+)/.exec(stdout)[1]);
}
