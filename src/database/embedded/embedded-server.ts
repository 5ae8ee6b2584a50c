import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { log } from '../../config/log.js';
import { checkpointLockOf, databaseFolderOf, lockFile, lockFolder } from './data-folder.js';
import { ThreadSocket } from './thread-socket.js';

/** PostgreSQL crashes if it cannot add a file of this size to its log. */
const WAL_SEGMENT_BYTES = 16 * 1024 * 1024;
const LONGEST_PAUSE_MS = 4000;

/** PGlite in a thread of its own. A thread that crashes is started again. */
export class EmbeddedServer {
  private readonly stopping = new AbortController();
  private thread?: Worker;
  private isListening = false;
  private supervising?: Promise<void>;

  private constructor(
    readonly dataDir: string,
    private readonly releaseFolder: () => void,
  ) {}

  static async start(dataDir: string): Promise<EmbeddedServer> {
    const server = new EmbeddedServer(dataDir, lockFolder(dataDir));
    // Creates the file, which a backup only reads.
    lockFile(checkpointLockOf(dataDir))?.();
    const { ended } = await server.startThread();
    server.supervising = server.supervise(ended);
    return server;
  }

  newSocket(): ThreadSocket {
    return new ThreadSocket((port) => {
      if (this.isListening) this.thread?.postMessage(port, [port]);
      return this.isListening;
    });
  }

  async hasRoom(): Promise<boolean> {
    const { bavail, bsize } = await statfs(this.dataDir);
    return bavail * bsize > WAL_SEGMENT_BYTES;
  }

  /** Ends the thread in the middle of whatever it does. Like any crash, that loses nothing committed. */
  restart(): void {
    void this.thread?.terminate();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.thread?.postMessage('stop');
    await this.supervising;
    this.releaseFolder();
  }

  /** Settles once the thread listens. `ended` then gives the cause of its end. */
  private async startThread(): Promise<{ ended: Promise<unknown> }> {
    const databaseFolder = databaseFolderOf(this.dataDir);
    // The thread's JavaScript only passes bytes on, and needs no room for more garbage.
    const options = { workerData: databaseFolder, resourceLimits: { maxYoungGenerationSizeMb: 4 } };
    const thread = (this.thread = new Worker(new URL('./embedded.worker.js', import.meta.url), options));
    let cause: unknown = 'It was ended.';
    thread.on('error', (error) => (cause = error)).on('exit', () => (this.isListening = false));
    const ended = new Promise((resolve) => thread.on('exit', () => resolve(cause)));
    const listens = new Promise((resolve) =>
      thread.on('message', ({ crash }: { crash?: string }) =>
        crash ? (cause = crash) : resolve((this.isListening = true)),
      ),
    );
    if (await Promise.race([listens, ended.then(() => false)])) return { ended };
    const room = (await this.hasRoom()) ? '' : ' Its disk is full.';
    const message = `The embedded database in ${databaseFolder} does not start.${room} (${String(cause)})`;
    throw Object.assign(new Error(message), { code: 'EMBEDDED_DOWN' });
  }

  private async supervise(ended: Promise<unknown>): Promise<void> {
    const { signal } = this.stopping;
    let cause = await ended;
    for (let pause = 250; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      log.error({ err: cause }, 'The embedded database is down, and will be started again');
      try {
        await sleep(pause, undefined, { signal });
        ({ ended } = await this.startThread());
        log.info('The embedded database is back');
        [cause, pause] = [await ended, 125];
      } catch (error) {
        cause = error;
      }
    }
  }
}
