import type { EntityManager } from 'typeorm';
import { SetupError } from '../../config/config.js';
import { checkpointIfDue } from '../embedded/upkeep.js';
import { isOutage } from '../errors.js';
import { appliedMigrations, migrate, refuseUnknown } from '../migrate.js';
import { DamagedBackup, type BackupHeader, type Page } from './backup-file.js';
import { advanceSequences, listOf, obstaclesOf, tablesOf, type Table } from './catalogue.js';
import type { OnProgress } from './write-backup.js';

export interface Restored {
  rows: number;
  /** Tables that shared the backed-up database, but that no migration of einmal makes. */
  foreignTables: string[];
}

/** Builds the tables as the backup's release had them, fills them, and migrates the rest of the way. */
export async function restoreBackup(
  manager: EntityManager,
  { header, pages }: { header: BackupHeader; pages: AsyncIterable<Page> },
  embedded: { dataDir: string } | undefined,
  onProgress: OnProgress,
): Promise<Restored> {
  await manager.query('SET LOCAL idle_in_transaction_session_timeout = 0');
  const tables = await emptyTablesFor(manager, header);
  const obstacles = await obstaclesOf(manager);
  for (const { remove } of obstacles) await manager.query(remove);

  const foreignTables = new Set<string>();
  let rows = 0;
  for await (const page of pages) {
    const table = tables.find(({ name }) => name === page.table);
    if (table) onProgress((rows += await insert(manager, table, page)), header.estimatedRows);
    else foreignTables.add(page.table);
    if (embedded) await checkpointIfDue(manager, embedded.dataDir);
  }

  for (const { putBack } of obstacles) await manager.query(putBack);
  await advanceSequences(manager);
  await migrate(manager);
  // A migration may have added or dropped some.
  await manager.query(`ANALYZE ${listOf(await tablesOf(manager))}`);
  return { rows, foreignTables: [...foreignTables] };
}

async function emptyTablesFor(manager: EntityManager, { migrations }: BackupHeader): Promise<Table[]> {
  refuseUnknown(manager, migrations, 'The backup');
  // Checked before any lock too, so that a restore aimed at a busy database by mistake holds nobody up.
  await refuseRows(manager, await tablesOf(manager));
  if ((await appliedMigrations(manager)).some((name) => !migrations.includes(name))) {
    throw new SetupError(
      'The database has newer tables than the backup. Restore into a new one, without migrating it.',
    );
  }
  await migrate(manager, { only: migrations });
  const tables = await tablesOf(manager);
  await manager.query(`LOCK ${listOf(tables)}`);
  await refuseRows(manager, tables);
  return tables;
}

async function refuseRows(manager: EntityManager, tables: Table[]): Promise<void> {
  for (const { name } of tables) {
    const rows = await manager.query<unknown[]>(`SELECT FROM ${name} LIMIT 1`);
    if (rows.length > 0) throw new SetupError(`The database is not empty: ${name} has rows. Restore into a new one.`);
  }
}

/** Only names from the catalogue reach the SQL, never one from the file. */
async function insert(manager: EntityManager, { name, columns, types }: Table, page: Page): Promise<number> {
  if (String(page.columns) !== String(columns)) throw new DamagedBackup(`Its table ${name} has other columns.`);
  const cells = types.map((type, index) => `(cells ->> ${index})::${type}`).join(', ');
  const sql = `
    WITH inserted AS (
      INSERT INTO ${name} (${columns.join(', ')}) OVERRIDING SYSTEM VALUE
      SELECT ${cells} FROM jsonb_array_elements($1::jsonb) cells RETURNING 1
    ) SELECT count(*) FROM inserted`;
  try {
    return (await manager.query<[{ count: number }]>(sql, [page.json]))[0].count;
  } catch (error) {
    throw isOutage(error) ? error : new DamagedBackup(`Its rows do not fit ${name}: ${(error as Error).message}`);
  }
}
