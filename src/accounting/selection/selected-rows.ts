import type { Database } from '../../database/database.js';
import type { Columns, Statement } from '../../database/statement.js';
import { DOCUMENTS, runsOf, selectDays, type DayIndex, type Run } from './days.js';
import { readAhead, select } from './pages.js';
import type { Selection } from './selection.js';

const POSITIONS_PER_PAGE = 1_000;

export const RUN_COLUMNS: Columns<Run> = { first: ['bigint', (run) => run[0]], last: ['bigint', (run) => run[1]] };

/** The query for one page. `from(table)` is a subquery with the page's rows of a table whose key is the position. */
export type PageSql = (from: (table: string) => string, statement: Statement) => string;

export function paged(runs: Run[], positionsPerPage = POSITIONS_PER_PAGE): Run[][] {
  const pages: Run[][] = [];
  let room = 0;
  for (let [first, last] of runs) {
    while (first <= last) {
      if (room === 0) pages.push([]);
      room ||= positionsPerPage;
      const taken = Math.min(room, last - first + 1);
      pages.at(-1)!.push([first, first + taken - 1]);
      [first, room] = [first + taken, room - taken];
    }
  }
  return pages;
}

/** Runs a query for one page of positions after the other. */
export function rowsAt<Row>(database: Database, tenantId: string, runs: Run[], sql: PageSql): AsyncGenerator<Row[]> {
  const pages = paged(runs);
  return readAhead(0, pages.length, async (index) => {
    const rows = await select<Row>(database, (statement) => {
      const from = (table: string) => `(
        SELECT found.* FROM (${statement.select(RUN_COLUMNS, pages[index]!)}) run, LATERAL (
          SELECT * FROM ${table} WHERE tenant_id = ${statement.value(tenantId, 'uuid')}
            AND position BETWEEN run.first AND run.last ORDER BY position OFFSET 0) found)`;
      return sql(from, statement);
    });
    return { rows, reached: index + 1 };
  });
}

export async function* selectedRows<Row>(database: Database, index: DayIndex, selection: Selection, sql: PageSql) {
  yield* rowsAt<Row>(database, selection.tenantId, runsOf(await selectDays(database, index, selection)), sql);
}

export function documentPages<Row>(database: Database, selection: Selection, sql: PageSql): AsyncGenerator<Row[]> {
  return selectedRows<Row>(database, DOCUMENTS, selection, sql);
}

/** Joins the document with this id as `i`. */
export const invoiceWith = (id: string) => `LATERAL (SELECT * FROM invoices WHERE id = ${id} LIMIT 1) i`;

/** A subquery for the postings of the row `i` of `invoices`, or of the row `p` of `payments`. */
export function postingsRowOf(row: 'i' | 'p', columns = '*'): string {
  const key = row === 'i' ? `i.tenant_id, 'd', i.issue_date, i.position` : `p.tenant_id, 'p', p.booked_on, p.position`;
  return `(SELECT ${columns} FROM postings WHERE (tenant_id, chain, day, position) = (${key}) LIMIT 1)`;
}
