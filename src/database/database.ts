import type { Duplex } from 'node:stream';
import pLimit, { type LimitFunction } from 'p-limit';
import type pg from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import { SetupError, type Environment } from '../config/config.js';
import { dataSourceAt, serverAt, type Address } from './connection.js';
import { EmbeddedServer } from './embedded/embedded-server.js';
import { isRefusedLogin } from './errors.js';
import { migrate } from './migrate.js';
import { Pipeline } from './pipeline.js';
import { ON_INDEXES } from './session-settings.js';

export { APPLICATION_NAME } from './connection.js';

const BULK_CONNECTIONS = 3;

type Location = Pick<Environment, 'databaseUrl' | 'dataDir'>;
type Work<Result> = (manager: EntityManager) => Promise<Result>;

/**
 * The connection pool. The embedded database has a single connection, so never ask for a second one while holding
 * one (pass the `EntityManager` on), and never hold one while waiting for a client or the network.
 */
export class Database {
  readonly source: DataSource;
  private readonly bulkSlots: LimitFunction;
  private isPatient = false;

  private constructor(
    address: Address,
    readonly embedded?: EmbeddedServer,
  ) {
    this.source = dataSourceAt(address, (socket) => this.giveUpOn(socket));
    this.bulkSlots = pLimit(embedded ? 1 : BULK_CONNECTIONS);
  }

  /** Connects, and brings the tables up to date. */
  static async open(location: Location): Promise<Database> {
    const database = await Database.connect(location);
    try {
      await database.longTransaction(migrate);
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  }

  /** Connects, and leaves the tables as they are. */
  static async connect({ databaseUrl, dataDir }: Location): Promise<Database> {
    const address = databaseUrl
      ? await serverAt(databaseUrl).catch(throwWithCause)
      : await EmbeddedServer.start(dataDir);
    const database = new Database(address, address instanceof EmbeddedServer ? address : undefined);
    try {
      await database.source.initialize();
    } catch (error) {
      await database.close();
      throwWithCause(error);
    }
    return database;
  }

  get poolSize(): number {
    return this.source.options.poolSize ?? 1;
  }

  get manager(): EntityManager {
    return this.source.manager;
  }

  query<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.source.query<Row[]>(sql, parameters);
  }

  /** For reports and exports: these take turns, so that they cannot drain the pool. */
  bulkQuery<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.bulkSlots(() =>
      this.pipelined(async (pipeline) => {
        const [, rows] = await Promise.all([
          pipeline.begin(ON_INDEXES),
          pipeline.manager.query<Row[]>(sql, parameters),
        ]);
        await pipeline.commit();
        return rows;
      }),
    );
  }

  transaction<Result>(work: Work<Result>): Promise<Result> {
    return this.pipelined(async (pipeline) => {
      await pipeline.begin();
      const result = await work(pipeline.manager);
      await pipeline.commit();
      return result;
    });
  }

  /** For a transaction that sends its own BEGIN and COMMIT, along with other statements. */
  async pipelined<Result>(work: (pipeline: Pipeline) => Promise<Result>): Promise<Result> {
    const runner = this.source.createQueryRunner();
    try {
      return await work(new Pipeline((await runner.connect()) as pg.PoolClient, runner.manager));
    } catch (error) {
      // If this fails too, the connection is gone, and the server has rolled back.
      if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => {});
      throw error;
    } finally {
      await runner.release();
    }
  }

  /** A transaction without time limits: for migrations, backup and restore, never while serving. */
  async longTransaction<Result>(work: Work<Result>): Promise<Result> {
    this.isPatient = true;
    try {
      return await this.transaction(async (manager) => {
        await manager.query('SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0');
        return work(manager);
      });
    } finally {
      this.isPatient = false;
    }
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
    await this.embedded?.stop();
  }

  /** A silent server is gone, even if the network never says so. The embedded one has no other way to end a statement. */
  private giveUpOn(socket: Duplex): void {
    if (this.isPatient) return;
    socket.destroy(Object.assign(new Error('The database is silent.'), { code: 'ETIMEDOUT' }));
    this.embedded?.restart();
  }
}

function throwWithCause(error: unknown): never {
  throw isRefusedLogin(error) ? new SetupError(`DATABASE_URL: ${error.message}`) : error;
}
