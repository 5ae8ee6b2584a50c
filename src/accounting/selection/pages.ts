import { setImmediate } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import type { Database } from '../../database/database.js';
import { Statement } from '../../database/statement.js';

// Every page is a query of its own. No cursor or transaction stays open, so a slow reader holds no connection.

export function select<Row>(database: Database, sql: (statement: Statement) => string): Promise<Row[]> {
  const statement = new Statement();
  return database.bulkQuery<Row>(sql(statement), statement.parameters);
}

/** For code that takes a manager: its queries then wait their turn like a report's own. */
export function bulkManagerOf(database: Database): Pick<EntityManager, 'query'> {
  return { query: database.bulkQuery.bind(database) as EntityManager['query'] };
}

/** For an aggregate, which always gives one row. */
export async function selectOne<Row>(database: Database, sql: (statement: Statement) => string): Promise<Row> {
  const [row] = await select<Row>(database, sql);
  return row as Row;
}

/** Reads on until `last` is reached, and lets the database work on the next page while the caller has this one. */
export async function* readAhead<Row>(
  after: number,
  last: number,
  read: (after: number) => Promise<{ rows: Row[]; reached: number }>,
): AsyncGenerator<Row[]> {
  let pending = after < last ? read(after) : undefined;
  while (pending) {
    const { rows, reached } = await pending;
    pending = reached < last ? read(reached) : undefined;
    // A caller that has stopped never awaits it. One that goes on still gets the error.
    pending?.catch(() => {});
    // Lets the query go out before the caller keeps this thread busy.
    await setImmediate();
    yield rows;
  }
}
