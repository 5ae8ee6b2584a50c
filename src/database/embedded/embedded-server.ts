import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { tryLock } from 'fs-native-extensions';
import { SetupError } from '../../config/config.js';

export interface EmbeddedPaths {
  databaseFolder: string;
  socketFolder: string;
}

/** PGlite in a thread of its own, behind a Unix socket in a private folder. */
export class EmbeddedServer {
  private constructor(
    readonly socketFolder: string,
    private readonly thread: Worker,
    private readonly lock: number,
  ) {}

  static async start(dataDir: string): Promise<EmbeddedServer> {
    const lock = lockFolder(dataDir);
    // Not in the data folder: the path of a socket may be no longer than about 100 bytes.
    const socketFolder = mkdtempSync(join(tmpdir(), 'einmal-'));
    const workerData: EmbeddedPaths = { databaseFolder: join(dataDir, 'postgres'), socketFolder };
    const thread = new Worker(new URL('./embedded.worker.js', import.meta.url), { workerData });
    await once(thread, 'message');
    return new EmbeddedServer(socketFolder, thread, lock);
  }

  async stop(): Promise<void> {
    this.thread.postMessage('stop');
    await once(this.thread, 'message');
    await this.thread.terminate();
    rmSync(this.socketFolder, { recursive: true, force: true });
    closeSync(this.lock);
  }
}

/** Two processes on one folder damage it. The kernel releases this lock however the process ends. */
function lockFolder(dataDir: string): number {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = openSync(join(dataDir, 'lock'), 'a', 0o600);
  if (tryLock(lock)) return lock;
  closeSync(lock);
  throw new SetupError(
    `${dataDir} is locked: another einmal process uses it. For several instances, set DATABASE_URL.`,
  );
}
