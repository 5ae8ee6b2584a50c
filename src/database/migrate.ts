import { MigrationExecutor, type EntityManager } from 'typeorm';
import { SetupError } from '../config/config.js';
import { log } from '../config/log.js';
import { lacksPrivilege } from './errors.js';

const OLDEST_SERVER = 15;

interface Options {
  /** Leaves all other migrations pending. */
  only?: string[];
  onStep?(migration: string): void;
}

const logStep = (migration: string) => log.info({ migration }, 'Migrating');

/**
 * Applies what is pending in the caller's transaction, and returns the names.
 * With nothing pending it needs no right to alter tables.
 */
export async function migrate(manager: EntityManager, { only, onStep = logStep }: Options = {}): Promise<string[]> {
  await checkServer(manager);
  // Instances that start together take turns.
  await manager.query(`SELECT pg_advisory_xact_lock(hashtext('einmal migrations'))`);
  const executor = executorOf(manager);
  try {
    refuseUnknown(manager, await appliedMigrations(manager), 'The database');
    const pending = (await executor.getPendingMigrations()).filter(({ name }) => only?.includes(name) ?? true);
    for (const migration of pending) {
      onStep(migration.name);
      await executor.executeMigration(migration);
    }
    return pending.map(({ name }) => name);
  } catch (error) {
    if (!lacksPrivilege(error)) throw error;
    throw new SetupError(
      `This database role cannot bring the tables up to date (${error.message}). Run "einmal migrate" as their owner.`,
    );
  }
}

export async function appliedMigrations(manager: EntityManager): Promise<string[]> {
  return (await executorOf(manager).getExecutedMigrations()).map(({ name }) => name).reverse();
}

/** An older release would not keep what a newer one's tables promise. */
export function refuseUnknown({ dataSource }: EntityManager, migrations: string[], subject: string): void {
  const known = dataSource.migrations.map(({ constructor }) => constructor.name);
  const unknown = migrations.find((name) => !known.includes(name));
  if (!unknown) return;
  throw new SetupError(
    `${subject} is from a newer release of einmal, or from another program: this release does not know its migration ${unknown}.`,
  );
}

function executorOf(manager: EntityManager): MigrationExecutor {
  return new MigrationExecutor(manager.dataSource, manager.queryRunner);
}

async function checkServer(manager: EntityManager): Promise<void> {
  const [{ major, encoding, fsync }] = await manager.query<[{ major: number; encoding: string; fsync: boolean }]>(
    `SELECT current_setting('server_version_num')::integer / 10000 AS major,
       current_setting('server_encoding') AS encoding, current_setting('fsync')::boolean AS fsync`,
  );
  if (major < OLDEST_SERVER) throw new SetupError(`PostgreSQL ${OLDEST_SERVER} or newer is needed, not ${major}.`);
  if (encoding !== 'UTF8') throw new SetupError(`The database must be created with ENCODING 'UTF8', not ${encoding}.`);
  if (!fsync) log.warn('PostgreSQL runs with fsync off: a power cut can lose invoices that were answered');
}
