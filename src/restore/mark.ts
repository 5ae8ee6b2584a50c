import { constants } from 'node:fs';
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
  private writing?: Promise<void>;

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

  write(marked: Marked): void {
    this.waiting = marked;
    this.writing ??= this.drain();
  }

  async close(): Promise<void> {
    await this.writing;
    await this.file.close();
  }

  private async drain(): Promise<void> {
    // The heads of one group arrive in one turn.
    await Promise.resolve();
    for (let marked; (marked = this.waiting);) {
      this.waiting = undefined;
      // On a full disk the mark only lags.
      await this.file.write(JSON.stringify(marked).padEnd(BYTES), 0).catch(() => {});
    }
    this.writing = undefined;
  }
}
