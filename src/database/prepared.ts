import type pg from 'pg';
import type { EntityManager } from 'typeorm';

// Names are never used twice: the embedded database keeps its one session when a client reconnects.
let lastName = 0;
const namesByClient = new WeakMap<pg.PoolClient, Map<string, string>>();

/**
 * Runs a statement of a transaction, parsed and planned only once for each connection. Only for one whose plan is
 * right at any table size: a plan from when a table was empty is kept while it grows.
 */
export async function runPrepared<Row extends object>(manager: EntityManager, text: string, values: unknown[]) {
  const client = (await manager.queryRunner!.connect()) as pg.PoolClient;
  let names = namesByClient.get(client);
  if (!names) namesByClient.set(client, (names = new Map()));
  let name = names.get(text);
  if (!name) names.set(text, (name = `prepared${++lastName}`));
  return (await client.query<Row>({ name, text, values })).rows;
}
