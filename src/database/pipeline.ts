import type pg from 'pg';
import type { EntityManager } from 'typeorm';
import { PoolerClient } from './pooler.js';

/** Each kept plan takes memory in the server. */
const MAX_NAMES = 100;

// Names are never used twice: the embedded database keeps its one session when a client reconnects.
let lastName = 0;
const namesByClient = new WeakMap<pg.PoolClient, Map<string, string>>();

/** A transaction whose statements go out as they are given. Those that are awaited together share a round trip. */
export class Pipeline {
  constructor(
    private readonly client: pg.PoolClient,
    /** The same transaction, for TypeORM. */
    readonly manager: EntityManager,
  ) {}

  /** Await it before the first write. `settings` hold for this transaction. */
  begin(settings: Record<string, string> = {}): Promise<unknown> {
    // TypeORM would otherwise begin and commit a transaction of its own around a `save`.
    Object.assign(this.manager.queryRunner!, { isTransactionActive: true, transactionDepth: 1 });
    const locals = Object.entries(settings).map(([name, value]) => `SET LOCAL ${name} = '${value}'`);
    return this.send(['BEGIN', ...locals].join('; '));
  }

  /** Its plan is kept for the connection, so it must be right at any table size. A pooler keeps no plans. */
  async query<Row extends object>(text: string, values: unknown[]): Promise<Row[]> {
    const held = [...values];
    const { rows } = await this.send<Row>({ name: this.nameOf(text), text, values: held });
    // A finished query stays reachable until a full collection, and would keep a whole group's text alive with it.
    held.length = 0;
    return rows;
  }

  async commit(): Promise<void> {
    // After a failed statement COMMIT answers "ROLLBACK" without an error, and TypeORM does not look.
    const { command } = await this.send('COMMIT');
    if (command !== 'COMMIT') throw new Error('The transaction went on after a failed statement.');
  }

  private send<Row extends object>(query: string | pg.QueryConfig): Promise<pg.QueryResult<Row>> {
    // What is sent in one go leaves as one packet.
    const { stream } = this.client.connection;
    stream.cork();
    queueMicrotask(() => stream.uncork());
    return this.client.query<Row>(query);
  }

  private nameOf(text: string): string | undefined {
    if (this.client instanceof PoolerClient) return undefined;
    const names = namesByClient.getOrInsertComputed(this.client, () => new Map());
    return names.size < MAX_NAMES ? names.getOrInsertComputed(text, () => `prepared${++lastName}`) : names.get(text);
  }
}
