import { readEnvironment } from '../config/config.js';
import { migrate } from '../database/migrate.js';
import { holdTenants } from '../restore/hold-tenants.js';
import { exitOnSignal } from './exit.js';
import { counted, say } from './progress.js';
import { withDatabase } from './with-database.js';

export async function hold(): Promise<void> {
  exitOnSignal();
  const tenants = await withDatabase(readEnvironment(), (database) =>
    database.longTransaction(async (manager) => {
      await migrate(manager);
      return holdTenants(manager, 'restore');
    }),
  );
  sayHeld(tenants);
}

export function sayHeld(tenants: number): void {
  say(
    `Tenants that are held, and draw no number: ${counted(tenants)}. Start the service, and resume each in the console,`,
  );
  say('or with POST /v1/tenants/{id}/resume {"lastNumbers": […]}. See "After a restore" in docs/backup.md.');
}
