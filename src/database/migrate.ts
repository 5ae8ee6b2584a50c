import { MigrationExecutor, type DataSource } from 'typeorm';
import { SetupError } from '../config/config.js';

/** Applies what is pending, all or nothing. With nothing pending it needs no right to alter tables. */
export async function migrate(source: DataSource): Promise<void> {
  await source.transaction(async (manager) => {
    await manager.query('SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0');
    const [{ encoding }] = await manager.query<[{ encoding: string }]>(
      `SELECT current_setting('server_encoding') AS encoding`,
    );
    if (encoding !== 'UTF8')
      throw new SetupError(`The database must be created with ENCODING 'UTF8', not ${encoding}.`);
    // Instances that start together take turns.
    await manager.query(`SELECT pg_advisory_xact_lock(hashtext('einmal migrations'))`);
    await new MigrationExecutor(source, manager.queryRunner).executePendingMigrations();
  });
}
