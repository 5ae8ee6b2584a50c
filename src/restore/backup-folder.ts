import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const KEPT = 7;

/** The daily backups of one database. Other files in the folder are left alone, also those of an earlier database. */
export class BackupFolder {
  private readonly prefix: string;

  constructor(
    readonly path: string,
    lineage: string,
  ) {
    this.prefix = `einmal-${lineage.slice(0, 8)}-`;
  }

  /** The name is the time of the backup, so that names sort by age. */
  fileFor(at: Date): string {
    return join(this.path, `${this.prefix}${at.toISOString().slice(0, 19).replaceAll(':', '')}Z.backup`);
  }

  newestAt(): Date | undefined {
    const newest = this.files().findLast((file) => file.endsWith('.backup'));
    return newest ? statSync(newest).mtime : undefined;
  }

  /** Leaves the newest backups, and nothing that an interrupted one has left. */
  rotate(): void {
    const { whole = [], unfinished = [] } = Object.groupBy(this.files(), (file) =>
      file.endsWith('.backup') ? 'whole' : /\.backup\.unchecked/.test(file) ? 'unfinished' : 'foreign',
    );
    for (const file of [...whole.slice(0, -KEPT), ...unfinished]) rmSync(file, { force: true, recursive: true });
  }

  private files(): string[] {
    if (!statSync(this.path, { throwIfNoEntry: false })) return [];
    const names = readdirSync(this.path).filter((name) => name.startsWith(this.prefix));
    return names.sort().map((name) => join(this.path, name));
  }
}
