import { existsSync, fsyncSync } from 'node:fs';
import { PGlite, type Extension } from '@electric-sql/pglite';
import { syncPath } from './data-folder.js';
import { createDatabase } from './empty-database.js';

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
  // The system's cache holds the rest.
  shared_buffers: '16MB',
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
  if (!existsSync(folder)) createDatabase(folder);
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
