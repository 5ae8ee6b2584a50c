import { existsSync, fsyncSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite, type Extension } from '@electric-sql/pglite';
import { syncPath } from './data-folder.js';

/** The parts of PGlite's WebAssembly module that are changed here. Its version is pinned. */
interface Internals {
  NODEFS: {
    realPath(node: unknown): string;
    stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
  };
  _PostgresMainLoopOnce(): void;
}

/** The exit status by which PGlite unwinds after an ordinary SQL error. */
const SQL_ERROR = 100;

const SETTINGS = {
  fsync: 'on',
  wal_sync_method: 'fsync',
  // Its fallocate reserves nothing, so a full disk would show only long after the commit.
  file_extend_method: 'write_zeros',
  max_wal_size: '192MB',
  // ANALYZE holds up every request while it runs, and reads 300 rows for each of these.
  default_statistics_target: 20,
  TimeZone: 'UTC',
};

/** PostgreSQL's own words for why it gave up. PGlite drops them, and says only "Aborted". */
let lastWords: string | undefined;
const printErr = (line: string) => (lastWords = /(PANIC|FATAL):.*/.exec(line)?.[0] ?? lastWords);

/** By itself PGlite never calls fsync. As an extension this is in place before recovery begins. */
const realFsync: Extension = {
  name: 'fsync',
  async setup(_, options: { preRun: ((module: Internals) => void)[] }) {
    const install = ({ NODEFS }: Internals) => {
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        // Folders are opened without a descriptor of the host.
        if (nfd === undefined) syncPath(NODEFS.realPath(node));
        else fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, printErr, preRun: [...options.preRun, install] } };
  },
};

/**
 * Opens PGlite so that a commit is on the disk before it is answered. `onCrash` must not return: after a PANIC or a
 * failed fsync PGlite would carry on, with memory that no longer matches the disk.
 */
export async function openDurably(folder: string, onCrash: (cause: string) => never): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ];
  const crash = (error: unknown) => onCrash(lastWords ?? (error as Error).message);
  const pglite = await PGlite.create(folder, { startParams, extensions: { realFsync } }).catch(crash);
  const internals = pglite.Module as unknown as Internals;
  const runMessage = internals._PostgresMainLoopOnce;
  internals._PostgresMainLoopOnce = () => {
    try {
      runMessage();
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR) crash(error);
      throw error;
    }
  };
  return pglite;
}

/** Built beside its place and then moved, so that a crash during the first start leaves no half of a database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  syncTree(unfinished);
  renameSync(unfinished, folder);
  syncPath(dirname(folder));
}

function syncTree(folder: string): void {
  for (const entry of readdirSync(folder, { recursive: true, encoding: 'utf8' })) syncPath(join(folder, entry));
  syncPath(folder);
}
