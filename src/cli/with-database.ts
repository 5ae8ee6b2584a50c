import type { Environment } from '../config/config.js';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';

/** Runs a command on the database, whose tables are left as they are. */
export async function withDatabase<Result>(
  environment: Environment,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  // The service's log goes to standard output, where a backup may be going.
  log.level = 'silent';
  const database = await Database.connect(environment);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
