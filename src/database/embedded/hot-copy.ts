import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '../../config/config.js';
import { checkpointLockOf, databaseFolderOf, lockFile, temporaryFolder } from './data-folder.js';

const CONTROL_FILE = 'global/pg_control';
const WAL_FOLDER = 'pg_wal';

/**
 * Copies an embedded database into a temporary data folder, without holding up a service that is writing to it.
 *
 * It is PostgreSQL's base backup. Every page that changes after a checkpoint goes into the log whole, so the data
 * files may be read at any moments, as long as the log is read after them and still reaches back to the checkpoint.
 * Opening the copy replays that log.
 */
export async function hotCopy(dataDir: string): Promise<string> {
  const source = databaseFolderOf(dataDir);
  if (!existsSync(source)) throw new SetupError(`There is no database in ${dataDir}. Set DATA_DIR or DATABASE_URL.`);
  const copy = temporaryFolder();
  const release = await holdCheckpoints(dataDir);
  try {
    while (!(await copyBetweenCheckpoints(source, databaseFolderOf(copy))));
  } finally {
    release();
  }
  return copy;
}

async function holdCheckpoints(dataDir: string): Promise<() => void> {
  for (; ; await sleep(50)) {
    const release = lockFile(checkpointLockOf(dataDir), { shared: true });
    if (release) return release;
  }
}

/** False if a checkpoint came all the same, because the service started or stopped. */
async function copyBetweenCheckpoints(source: string, target: string): Promise<boolean> {
  await rm(target, { recursive: true, force: true });
  const control = await readFile(join(source, CONTROL_FILE));
  await copyFolder(source, target, WAL_FOLDER);
  await copyFolder(join(source, WAL_FOLDER), join(target, WAL_FOLDER));
  await writeFile(join(target, CONTROL_FILE), control);
  return control.equals(await readFile(join(source, CONTROL_FILE)));
}

/** Unlike `fs.cp`, this passes over what vanishes meanwhile, such as the temporary files of a sort. */
async function copyFolder(source: string, target: string, except?: string): Promise<void> {
  await mkdir(target, { mode: 0o700 });
  for (const entry of await readdir(source, { withFileTypes: true })) {
    if (entry.name === except) continue;
    const [from, to] = [join(source, entry.name), join(target, entry.name)];
    await (entry.isDirectory() ? copyFolder(from, to) : copyFile(from, to, constants.COPYFILE_FICLONE)).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
      },
    );
  }
}
