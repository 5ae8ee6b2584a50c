import { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import pLimit, { type LimitFunction } from 'p-limit';
import pg from 'pg';
import { DataSource, type EntityManager } from 'typeorm';
import type { Environment } from '../config/config.js';
import { log } from '../config/log.js';
import { EmbeddedServer } from './embedded/embedded-server.js';
import { migrate } from './migrate.js';

export const APPLICATION_NAME = 'einmal';
const POOL_SIZE = 20;
const BULK_CONNECTIONS = 3;
const STATEMENT_TIMEOUT_MS = 60_000;

// Days stay text, so that no time zone can shift them. Every bigint and numeric that we store fits a JSON number.
pg.types.setTypeParser(pg.types.builtins.DATE, (day) => day);
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** What the code relies on, whatever the server's own defaults are. */
const SESSION_SETTINGS = {
  default_transaction_isolation: 'read\\ committed',
  synchronous_commit: 'on',
  DateStyle: 'ISO',
  TimeZone: 'UTC',
  jit: 'off',
  lock_timeout: '8s',
  idle_in_transaction_session_timeout: '8s',
  statement_timeout: STATEMENT_TIMEOUT_MS,
};

/**
 * The connection pool. The embedded database has a single connection, so never ask for a second one while holding
 * one (pass the `EntityManager` on), and never hold one while waiting for a client or the network.
 */
export class Database {
  private readonly bulkSlots: LimitFunction;

  private constructor(
    readonly source: DataSource,
    readonly embedded?: EmbeddedServer,
  ) {
    this.bulkSlots = pLimit(embedded ? 1 : BULK_CONNECTIONS);
  }

  /** Connects, and brings the tables up to date. */
  static async open(environment: Environment): Promise<Database> {
    const embedded = environment.databaseUrl ? undefined : await EmbeddedServer.start(environment.dataDir);
    const source = new DataSource({
      type: 'postgres',
      applicationName: APPLICATION_NAME,
      installExtensions: false,
      entities: [fileURLToPath(new URL('../**/*.entity.js', import.meta.url))],
      migrations: [fileURLToPath(new URL('../../migrations/[0-9]*.js', import.meta.url))],
      poolErrorHandler: (error: unknown) => log.warn({ err: error }, 'An idle database connection broke'),
      ...(embedded ? embeddedOptions(embedded) : serverOptions(environment.databaseUrl)),
    });
    const database = new Database(source, embedded);
    try {
      await migrate(await source.initialize());
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  }

  get manager(): EntityManager {
    return this.source.manager;
  }

  query<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.source.query<Row[]>(sql, parameters);
  }

  /** For reports and exports: these take turns, so that they cannot drain the pool. */
  bulkQuery<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.bulkSlots(() => this.query<Row>(sql, parameters));
  }

  async transaction<Result>(work: (manager: EntityManager) => Promise<Result>): Promise<Result> {
    const runner = this.source.createQueryRunner();
    try {
      const client = (await runner.connect()) as pg.PoolClient;
      await runner.startTransaction();
      const result = await work(runner.manager);
      // After a failed statement COMMIT answers "ROLLBACK" without an error, and TypeORM does not look.
      const { command } = await client.query('COMMIT');
      if (command !== 'COMMIT') throw new Error('The transaction went on after a failed statement.');
      return result;
    } catch (error) {
      // If this fails too, the connection is gone, and the server has rolled back.
      if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => {});
      throw error;
    } finally {
      await runner.release();
    }
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
    await this.embedded?.stop();
  }
}

function embeddedOptions({ socketFolder }: EmbeddedServer) {
  return { host: socketFolder, username: 'postgres', poolSize: 1, extra: { idleTimeoutMillis: 0 } };
}

function serverOptions(url?: string) {
  const options = Object.entries(SESSION_SETTINGS).map(([name, value]) => `-c ${name}=${value}`);
  return {
    url,
    poolSize: POOL_SIZE,
    connectTimeoutMS: 10_000,
    extra: { options: options.join(' '), keepAlive: true, stream: impatientSocket },
  };
}

/** A server that is silent for longer than any statement may take is gone, even if the network never says so. */
function impatientSocket(): Socket {
  const socket = new Socket();
  return socket.setTimeout(STATEMENT_TIMEOUT_MS + 5_000).on('timeout', () => {
    socket.destroy(Object.assign(new Error('The database is silent.'), { code: 'ETIMEDOUT' }));
  });
}
