import { constants, writeSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { log } from '../config/log.js';
import type { Sighting } from '../ledger/seen-heads.js';

export interface Marked extends Sighting {
  lineage: string;
}

/** One sector, so that each write replaces the one before as a whole. */
const BYTES = 512;

/**
 * A file with the newest ledger head that this instance knows, which outlives the process. It is written after the
 * commit and never synced: it may lag behind the database, but is never ahead of it.
 */
export class Mark {
  private waiting?: Marked;

  private constructor(private readonly file: FileHandle) {}

  /** Beside the data folder if it may, since a copy of the folder would otherwise bring its own mark along. */
  static async open(dataDir: string): Promise<Mark | undefined> {
    for (const path of [`${dataDir}.mark`, join(dataDir, 'mark')]) {
      const file = await open(path, constants.O_RDWR | constants.O_CREAT, 0o600).catch(() => undefined);
      if (file) return new Mark(file);
    }
    log.warn({ dataDir }, 'No mark can be kept at DATA_DIR, so fewer rewinds of the database are noticed');
    return undefined;
  }

  async read(): Promise<Marked | undefined> {
    try {
      return JSON.parse(await this.file.readFile('utf8')) as Marked;
    } catch {
      return undefined;
    }
  }

  /** The heads of one group arrive in one turn, and only the last is written. */
  write(marked: Marked): void {
    if (!this.waiting) queueMicrotask(() => this.writeWaiting());
    this.waiting = marked;
  }

  async close(): Promise<void> {
    this.writeWaiting();
    await this.file.close();
  }

  /** It only reaches the page cache, which is quicker than handing it to another thread. */
  private writeWaiting(): void {
    try {
      if (this.waiting) writeSync(this.file.fd, JSON.stringify(this.waiting).padEnd(BYTES), 0);
    } catch {
      // On a full disk the mark only lags.
    }
    this.waiting = undefined;
  }
}
