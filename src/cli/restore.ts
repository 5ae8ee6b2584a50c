import { createReadStream } from 'node:fs';
import { readEnvironment } from '../config/config.js';
import { DamagedBackup, readBackup } from '../database/backup/backup-file.js';
import { restoreBackup } from '../database/backup/restore-backup.js';
import { exitOnSignal, FaultyFile } from './exit.js';
import { counted, progressOf, say } from './progress.js';
import { opensProbe } from './secrets-probe.js';
import { withDatabase } from './with-database.js';

export async function restore(file: string): Promise<void> {
  const environment = readEnvironment();
  exitOnSignal();
  try {
    const backup = await readBackup(file === '-' ? process.stdin : createReadStream(file));
    const { rows, foreignTables } = await withDatabase(environment, (database) =>
      restoreBackup(database, backup, progressOf('rows restored')),
    );
    say(`Restored ${counted(rows)} rows, as of ${backup.header.createdAt}.`);
    if (foreignTables.length > 0) say(`Left out, as they are not einmal's: ${foreignTables.join(', ')}.`);
    if (!opensProbe(environment, backup.header.sealedProbe)) {
      say('Start the service with the old SECRETS_KEY, or enter the Stripe, mail and webhook secrets anew.');
    }
    say('If invoices were issued after that time, read "After restoring an older backup" in docs/operations.md first.');
  } catch (error) {
    if (!(error instanceof DamagedBackup)) throw error;
    throw new FaultyFile(`${file} is not a whole backup, and nothing was restored. ${error.message}`);
  }
}
