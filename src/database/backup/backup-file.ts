import { createHash } from 'node:crypto';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';

/*
 * A backup is gzipped JSON, one value a line: the header; for each table its heading, followed by pages of rows; and
 * last the SHA-256 of all lines before. A row is an array of its columns as PostgreSQL writes them as text.
 */

export const BACKUP_FORMAT = 'einmal-backup-1';

export interface BackupHeader {
  format: typeof BACKUP_FORMAT;
  createdAt: string;
  migrations: string[];
  estimatedRows: number;
  /** Opens only with the `SECRETS_KEY` of the backed-up database. Absent if the backup ran without it. */
  sealedProbe?: string;
}

export interface TableHeading {
  table: string;
  columns: string[];
}

export interface Page extends TableHeading {
  /** A JSON array of rows. */
  json: string;
}

export class DamagedBackup extends Error {}

/** The text of a backup, from its header, headings and pages. */
export async function* backupText(values: AsyncIterable<object>): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for await (const value of values) {
    const line = Buffer.from(`${JSON.stringify(value)}\n`);
    hash.update(line);
    yield line;
  }
  yield Buffer.from(`${JSON.stringify({ sha256: hash.digest('hex') })}\n`);
}

/** Throws `DamagedBackup`, at the latest when the last page has been read. */
export async function readBackup(input: Readable): Promise<{ header: BackupHeader; pages: AsyncGenerator<Page> }> {
  const lines = checkedLines(input);
  const header = parse<Partial<BackupHeader> | null>((await lines.next()).value ?? '');
  if (header?.format !== BACKUP_FORMAT) throw new DamagedBackup('It is not a backup that this release can read.');
  return { header: header as BackupHeader, pages: pagesOf(lines) };
}

export function rowsOf({ json }: Page): unknown[] {
  return parse(json);
}

async function* pagesOf(lines: AsyncIterable<string>): AsyncGenerator<Page> {
  let heading: TableHeading | undefined;
  for await (const line of lines) {
    if (heading && line.startsWith('[')) yield { ...heading, json: line };
    else heading = parse<TableHeading>(line);
  }
}

async function* checkedLines(input: Readable): AsyncGenerator<string, undefined> {
  const hash = createHash('sha256');
  let isWhole = false;
  for await (const line of unzippedLines(input)) {
    if (isWhole) throw new DamagedBackup('It goes on after its end.');
    if (line.startsWith('{"sha256"')) {
      isWhole = parse<{ sha256: string }>(line).sha256 === hash.digest('hex');
      if (!isWhole) throw new DamagedBackup('Its checksum is wrong.');
    } else {
      hash.update(line).update('\n');
      yield line;
    }
  }
  if (!isWhole) throw new DamagedBackup('Its end is missing.');
}

/** Not `readline`, which reads up to 1,024 lines ahead of a slow reader: a line here is a whole page. */
async function* unzippedLines(input: Readable): AsyncGenerator<string> {
  const text = pipeline(input, createGunzip({ chunkSize: 256 * 1024 }), () => {}).setEncoding('utf8');
  let unfinished = '';
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const lines = chunk.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_') ? new DamagedBackup(`It does not unpack: ${message}.`) : error;
  }
}

function parse<Value>(line: string): Value {
  try {
    return JSON.parse(line) as Value;
  } catch {
    throw new DamagedBackup('It has a line that is not JSON.');
  }
}
