import { setImmediate } from 'node:timers/promises';
import type { Database } from '../../database/database.js';
import { Statement } from '../../database/statement.js';
import { selected, type Selection } from './selection.js';

// Every page is a query of its own. No cursor or transaction stays open, so a slow reader holds no connection.

const POSITIONS_PER_PAGE = 1_000;

export function select<Row>(database: Database, sql: (statement: Statement) => string): Promise<Row[]> {
  const statement = new Statement();
  return database.bulkQuery<Row>(sql(statement), statement.parameters);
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

/** Runs a query for one stretch of positions after the other. */
export function pagesOf<Row>(
  database: Database,
  selection: Selection,
  sql: (statement: Statement, page: Selection) => string,
): AsyncGenerator<Row[]> {
  return readAhead(selection.afterPosition, selection.throughPosition, async (afterPosition) => {
    const throughPosition = Math.min(afterPosition + POSITIONS_PER_PAGE, selection.throughPosition);
    const page = { ...selection, afterPosition, throughPosition };
    return { rows: await select<Row>(database, (statement) => sql(statement, page)), reached: throughPosition };
  });
}

async function narrowed(database: Database, selection: Selection, rows: (statement: Statement) => string) {
  // With count(*) the planner does not walk the primary key from both ends in search of the first match.
  const { first, last } = await selectOne<{ first: number | null; last: number | null }>(
    database,
    (statement) => `SELECT min(position) AS first, max(position) AS last, count(*) FROM ${rows(statement)}`,
  );
  const afterPosition = first === null ? selection.throughPosition : first - 1;
  return { ...selection, afterPosition, throughPosition: last ?? afterPosition };
}

/** The same documents, with the positions drawn in to the first and the last of them. */
export function narrowDocuments(database: Database, selection: Selection): Promise<Selection> {
  return narrowed(database, selection, (statement) => `invoice_taxes t WHERE ${selected(statement, selection, 't')}`);
}

/** The payments booked in a selection's period, as a stretch of their own chain. */
export function narrowPayments(database: Database, { tenantId, from, to }: Selection, lastPayment: number) {
  const payments = { tenantId, from, to, afterPosition: 0, throughPosition: lastPayment };
  return narrowed(
    database,
    payments,
    (statement) => `payments p WHERE ${selected(statement, payments, 'p', 'booked_on')}`,
  );
}

export async function* documentPages<Row>(
  database: Database,
  selection: Selection,
  sql: (statement: Statement, page: Selection) => string,
): AsyncGenerator<Row[]> {
  yield* pagesOf<Row>(database, await narrowDocuments(database, selection), sql);
}
