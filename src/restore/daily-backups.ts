import { execFile } from 'node:child_process';
import { mkdirSync, renameSync, statfsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Attention } from '../attention/attention.js';
import { Config } from '../config/config.js';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';
import { syncPath } from '../database/embedded/data-folder.js';
import { DAY_MS } from '../domain/calendar.js';
import { Chores } from '../operations/chores.js';
import { BackupFolder } from './backup-folder.js';
import { readWhereabouts } from './whereabouts.js';

const COMMAND = fileURLToPath(new URL('../cli/main.js', import.meta.url));
const CHECK_MS = 600_000;
/** A new database gets its first backup after this time. */
const FIRST_AFTER_MS = 3_600_000;
/** For the log that is copied along, and so that the database never finds its own disk full. */
const SPARE_BYTES = 400e6;
const OVERDUE = { kind: 'backupOverdue', key: 'database' };

/** Backs up the embedded database once a day. The command does it, as a process of its own: requests never wait. */
@Injectable()
export class DailyBackups implements OnApplicationBootstrap, OnModuleDestroy {
  /** Of the newest backup. Absent where there is none, or none is taken. */
  newestAt?: Date;
  private readonly stopping = new AbortController();

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly attention: Attention,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    const { backupDir } = this.config;
    if (this.database.embedded && backupDir) this.chores.every(CHECK_MS, 'back up', () => this.backUpIfDue(backupDir));
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  private async backUpIfDue(path: string): Promise<void> {
    const folder = new BackupFolder(path, (await readWhereabouts(this.database.manager))!.lineage);
    const tenants = await this.database.query<{ id: string; createdAt: Date }>(
      'SELECT id, created_at AS "createdAt" FROM tenants ORDER BY created_at',
    );
    if (!tenants[0]) return;
    try {
      this.newestAt = folder.newestAt();
      const dueAt = this.newestAt ? +this.newestAt + DAY_MS : +tenants[0].createdAt + FIRST_AFTER_MS;
      if (Date.now() < dueAt) return;
      await this.backUp(folder);
      this.newestAt = folder.newestAt();
      for (const { id } of tenants) await this.attention.settle(id, OVERDUE.kind, [OVERDUE.key]);
    } catch (error) {
      if (this.stopping.signal.aborted) return;
      log.error({ err: error }, 'The daily backup failed');
      const lastBackupAt = this.newestAt?.toISOString();
      const last = lastBackupAt ? `The last one is from ${lastBackupAt}.` : 'There is none yet.';
      const detail = `The daily backup has failed. ${last} The operator finds the cause in the log.`;
      for (const { id } of tenants) await this.attention.raise(id, [{ ...OVERDUE, detail, subject: { lastBackupAt } }]);
    }
  }

  private async backUp(folder: BackupFolder): Promise<void> {
    const file = folder.fileFor(new Date());
    const [unchecked, scratch] = [`${file}.unchecked`, `${file}.unchecked-copy`];
    folder.rotate();
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    try {
      await this.checkRoom(folder.path);
      // The command's copy of the database goes here too, since the usual temporary folder may be in memory.
      await this.run(['backup', unchecked], scratch);
      await this.run(['verify', unchecked], scratch);
      renameSync(unchecked, file);
      syncPath(folder.path);
      log.info({ file }, 'Backed up');
    } finally {
      folder.rotate();
    }
  }

  private async checkRoom(path: string): Promise<void> {
    const [size] = await this.database.query<{ bytes: number }>('SELECT pg_database_size(current_database()) AS bytes');
    const [{ bavail, bsize }, needed] = [statfsSync(path), 1.5 * size!.bytes + SPARE_BYTES];
    if (bavail * bsize < needed) throw new Error(`${path} needs ${Math.ceil(needed / 1e6)} MB of room for a backup.`);
  }

  private async run(args: string[], TMPDIR: string): Promise<void> {
    const { dataDir: DATA_DIR, secretsKey: SECRETS_KEY } = this.config;
    const options = { env: { DATA_DIR, SECRETS_KEY, TMPDIR }, signal: this.stopping.signal };
    // Optimising PostgreSQL's code for one short run would cost a third more memory.
    await promisify(execFile)(process.execPath, ['--liftoff-only', COMMAND, ...args], options);
  }
}
