import { createWriteStream, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { readEnvironment, SetupError, type Environment } from '../config/config.js';
import { writeBackup } from '../database/backup/write-backup.js';
import { syncPath } from '../database/embedded/data-folder.js';
import { hotCopy } from '../database/embedded/hot-copy.js';
import { exitOnSignal } from './exit.js';
import { counted, progressOf, say } from './progress.js';
import { sealProbe } from './secrets-probe.js';
import { withDatabase } from './with-database.js';

export async function backup(file: string): Promise<void> {
  const environment = readEnvironment();
  exitOnSignal();
  if (file === '-' && process.stdout.isTTY) throw new SetupError('A backup is not for a terminal. Name a file.');
  const write = (output: Writable) => writeSnapshot(environment, output);
  const rows = await (file === '-' ? write(process.stdout) : intoNewFile(file, write));
  say(`Backed up ${counted(rows)} rows. SECRETS_KEY is not in the backup: keep a copy of it elsewhere.`);
}

async function writeSnapshot(environment: Environment, output: Writable): Promise<number> {
  const options = { sealedProbe: sealProbe(environment), onProgress: progressOf('rows written') };
  if (!environment.databaseUrl) say(`Copying ${environment.dataDir}`);
  const dataDir = environment.databaseUrl ? environment.dataDir : await hotCopy(environment.dataDir);
  return withDatabase({ ...environment, dataDir }, (database) => writeBackup(database, output, options));
}

/** The file gets its name only once it is whole and on the disk. */
async function intoNewFile(file: string, write: (output: Writable) => Promise<number>): Promise<number> {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && (existing.size > 0 || !existing.isFile())) {
    throw new SetupError(`${file} exists already. Name a new file, or - for standard output.`);
  }
  const unfinished = `${file}.${process.pid}.part`;
  const fd = openSync(unfinished, 'wx', 0o600);
  process.once('exit', () => rmSync(unfinished, { force: true }));
  const rows = await write(createWriteStream(unfinished, { fd }));
  syncPath(unfinished);
  renameSync(unfinished, file);
  syncPath(dirname(file));
  return rows;
}
