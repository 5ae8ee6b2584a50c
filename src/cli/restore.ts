import { createReadStream } from 'node:fs';
import { readEnvironment } from '../config/config.js';
import { DamagedBackup, readBackup } from '../database/backup/backup-file.js';
import { restoreBackup } from '../database/backup/restore-backup.js';
import { holdTenants } from '../restore/hold-tenants.js';
import { exitOnSignal, FaultyFile } from './exit.js';
import { sayHeld } from './hold.js';
import { counted, progressOf, say } from './progress.js';
import { opensProbe } from './secrets-probe.js';
import { withDatabase } from './with-database.js';

export async function restore(file: string, { latest = false }): Promise<void> {
  const environment = readEnvironment();
  exitOnSignal();
  try {
    const backup = await readBackup(file === '-' ? process.stdin : createReadStream(file));
    const { rows, foreignTables, held } = await withDatabase(environment, (database) =>
      database.longTransaction(async (manager) => {
        const restored = await restoreBackup(manager, backup, database.embedded, progressOf('rows restored'));
        return { ...restored, held: latest ? 0 : await holdTenants(manager, 'restore', backup.header.createdAt) };
      }),
    );
    say(`Restored ${counted(rows)} rows, as of ${backup.header.createdAt}.`);
    if (foreignTables.length > 0) say(`Left out, as they are not einmal's: ${foreignTables.join(', ')}.`);
    if (!opensProbe(environment, backup.header.sealedProbe)) {
      say('Start the service with the old SECRETS_KEY, or enter the secrets of sources, mail and webhooks anew.');
    }
    if (held > 0) sayHeld(held);
  } catch (error) {
    if (!(error instanceof DamagedBackup)) throw error;
    throw new FaultyFile(`${file} is not a whole backup, and nothing was restored. ${error.message}`);
  }
}
