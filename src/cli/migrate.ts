import { readEnvironment } from '../config/config.js';
import { migrate } from '../database/migrate.js';
import { exitOnSignal } from './exit.js';
import { say } from './progress.js';
import { withDatabase } from './with-database.js';

export async function migrateDatabase(): Promise<void> {
  exitOnSignal();
  const applied = await withDatabase(readEnvironment(), (database) =>
    database.longTransaction((manager) => migrate(manager, { onStep: (name) => say(`Applying ${name}`) })),
  );
  console.log(`The tables are up to date. Migrations applied: ${applied.length}.`);
}
