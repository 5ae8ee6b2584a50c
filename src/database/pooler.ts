import pg from 'pg';
import { TRANSACTION_SETTINGS } from './session-settings.js';

const OPENING = /^(BEGIN|START TRANSACTION)(?=;|$)/;
const BEGIN = `BEGIN; ${TRANSACTION_SETTINGS}`;

type Send = (query: string | pg.QueryConfig, values?: unknown[]) => Promise<pg.QueryResult>;

/**
 * Whether a pooler such as PgBouncer stands before the server. It hands out a process id of its own for cancelling,
 * since it does not know which server process will run a statement. Throws if transactions do not work there.
 */
export async function isBehindPooler(config: pg.ClientConfig): Promise<boolean> {
  const client = new pg.Client(config).on('error', () => {});
  try {
    await client.connect();
    await client.query('BEGIN');
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    await client.query('COMMIT');
    return rows[0]?.pid !== Reflect.get(client, 'processID');
  } finally {
    await client.end();
  }
}

/**
 * A connection to a pooler. No setting outlives a transaction there, so each transaction gets ours, and a lone
 * statement gets a transaction. It is all sent at once, and costs no round trip.
 */
export class PoolerClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    const send = this.query.bind(this) as Send;
    let isInTransaction = false;
    const query: Send = async (statement, values) => {
      const text = typeof statement === 'string' ? statement : statement.text;
      if (OPENING.test(text)) {
        isInTransaction = true;
        return send(text.replace(OPENING, BEGIN));
      }
      if (!isInTransaction) {
        const sent = [send(BEGIN), send(statement, values), send('COMMIT')] as const;
        return (await Promise.all(sent))[1];
      }
      isInTransaction = !/^(COMMIT|ROLLBACK)$/.test(text);
      return send(statement, values);
    };
    Object.assign(this, { query });
  }
}
