import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import type { EntityManager } from 'typeorm';
import { SetupError } from '../../config/config.js';
import type { Database } from '../database.js';
import { appliedMigrations } from '../migrate.js';
import { BACKUP_FORMAT, backupText, type BackupHeader, type TableHeading } from './backup-file.js';
import { listOf, tablesOf, type Table } from './catalogue.js';

const PAGE_CHARACTERS = 1024 * 1024;
const MAX_PAGE_ROWS = 500;

export type OnProgress = (rows: number, estimatedRows: number) => void;
type Row = (string | null)[];

/** Writes every table as of one moment, and returns the number of rows. It only reads, and holds up no writer. */
export function writeBackup(
  database: Database,
  output: Writable,
  { sealedProbe, onProgress }: { sealedProbe?: string; onProgress: OnProgress },
): Promise<number> {
  return database.longTransaction(async (manager) => {
    await manager.query(`
      SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
      SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL extra_float_digits = 1; SET LOCAL row_security = off`);
    // Taken before the snapshot, so that all that was issued until then is in it.
    const createdAt = new Date().toISOString();
    const migrations = await appliedMigrations(manager);
    if (migrations.length === 0) throw new SetupError('This database has no tables of einmal.');
    const tables = await tablesOf(manager);
    // A migration that rewrote a table meanwhile would make it look empty to this snapshot.
    await manager.query(`LOCK ${listOf(tables)} IN ACCESS SHARE MODE`);
    const estimatedRows = tables.reduce((sum, table) => sum + table.estimatedRows, 0);
    let rows = 0;

    async function* values(): AsyncGenerator<BackupHeader | TableHeading | Row[]> {
      yield { format: BACKUP_FORMAT, createdAt, migrations, estimatedRows, sealedProbe };
      for (const table of tables) {
        yield { table: table.name, columns: table.columns };
        for await (const page of pagesOf(manager, table)) {
          yield page;
          onProgress((rows += page.length), estimatedRows);
        }
      }
    }
    // The buffer lets the next page be fetched while this one is compressed.
    const options = {
      level: constants.Z_BEST_SPEED,
      chunkSize: 256 * 1024,
      writableHighWaterMark: 4 * PAGE_CHARACTERS,
    };
    await pipeline(backupText(values()), createGzip(options), output);
    return rows;
  });
}

/** A row may be a counter or a PDF, so each page's length follows from the one before. */
async function* pagesOf(manager: EntityManager, { name, columns }: Table): AsyncGenerator<Row[]> {
  const cells = columns.map((column) => `${column}::text`).join(', ');
  await manager.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${cells} FROM ${name}`);
  for (let length = 8; ;) {
    const page = (await manager.query<object[]>(`FETCH ${length} FROM backup`)).map((row) => Object.values(row) as Row);
    if (page.length === 0) break;
    yield page;
    const characters = page.flat().reduce((sum, cell) => sum + (cell?.length ?? 0), 1);
    length = Math.min(Math.ceil((length * PAGE_CHARACTERS) / characters), 2 * length, MAX_PAGE_ROWS);
  }
  await manager.query('CLOSE backup');
}
