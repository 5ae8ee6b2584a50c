import type { Database } from '../../database/database.js';
import type { Columns } from '../../database/statement.js';
import type { Day } from '../../domain/calendar.js';
import { select } from './pages.js';
import type { DocumentRange, Selection } from './selection.js';

/** A table with an index that goes on from the tenant with a day and then the position. */
export interface DayIndex {
  table: string;
  day: string;
  /** The condition for the start of that index. */
  of(tenantId: string): string;
}

export const postingsOf = (chain: 'd' | 'p'): DayIndex => ({
  table: 'postings',
  day: 'day',
  of: (tenantId) => `tenant_id = ${tenantId} AND chain = '${chain}'`,
});

/** Such an index begins with `uuid_send(tenant_id)`, so that no other query can take it. */
export const byBookingDay = (table: string): DayIndex => ({
  table,
  day: 'booked_on',
  of: (tenantId) => `uuid_send(tenant_id) = uuid_send(${tenantId})`,
});

export const DOCUMENTS = postingsOf('d');
export const PAYMENTS = byBookingDay('payments');

/** Positions without a gap, from the first to the last. */
export type Run = [first: number, last: number];

export interface SelectedDay {
  day: Day;
  runs: Run[];
}

const RANGE_COLUMNS: Columns<DocumentRange> = {
  first_day: ['date', (range) => range.from],
  last_day: ['date', (range) => range.to],
  after: ['bigint', (range) => range.afterPosition],
  through: ['bigint', (range) => range.throughPosition],
};

interface Options {
  /** Further aggregates of each day's rows. */
  sums?: string;
  where?: string;
}

/**
 * The days that have selected rows. It goes from day to day, and on each straight to the positions that are wanted. So
 * it reads no other row, however many the tenant has and in whatever order their dates came.
 */
export async function selectDays<Sums = unknown>(
  database: Database,
  { table, day, of }: DayIndex,
  { tenantId, from, to, afterPosition, throughPosition, except = [] }: Selection,
  { sums, where = 'true' }: Options = {},
): Promise<(SelectedDay & Sums)[]> {
  if (afterPosition >= throughPosition) return [];
  const rows = await select<{ day: Day; runs: string } & Sums>(database, (statement) => {
    const rowsOfTenant = `${table} WHERE ${of(statement.value(tenantId, 'uuid'))}`;
    const lastDay = statement.value(to, 'date');
    const nextDay = (bound: string) =>
      `(SELECT ${day} FROM ${rowsOfTenant} AND ${day} ${bound} AND ${day} <= ${lastDay} ORDER BY ${day} LIMIT 1)`;
    const [after, through] = [afterPosition, throughPosition].map((position) => statement.value(position, 'bigint'));
    return `
      WITH RECURSIVE days (found) AS (
        SELECT ${nextDay(`>= ${statement.value(from, 'date')}`)}
        UNION ALL SELECT ${nextDay('> found')} FROM days WHERE found IS NOT NULL
      ), left_out AS MATERIALIZED (${statement.select(RANGE_COLUMNS, except)})
      SELECT found AS day, selected.* FROM days,
        unnest(int8multirange(int8range(${after}, ${through}, '(]')) - (
          SELECT coalesce(range_agg(int8range(after, through, '(]')), '{}') FROM left_out
          WHERE found BETWEEN first_day AND last_day AND after < through)) wanted,
        LATERAL (
          SELECT range_agg(int8range(position, position + 1))::text AS runs ${sums ? `, ${sums}` : ''}
          FROM ${rowsOfTenant} AND ${day} = found AND position >= lower(wanted) AND position < upper(wanted) AND ${where}
        ) selected
      WHERE runs IS NOT NULL ORDER BY found`;
  });
  return rows.map((row) => ({ ...row, runs: parseRuns(row.runs) }));
}

/** Reads the text of an `int8multirange`. */
export function parseRuns(text: string): Run[] {
  return Array.from(text.matchAll(/(\d+),(\d+)/g), ([, first, end]): Run => [Number(first), Number(end) - 1]);
}

/** In order, and as few as can be. */
export function joined(parts: Run[]): Run[] {
  const runs: Run[] = [];
  for (const [first, last] of parts.toSorted((a, b) => a[0] - b[0])) {
    const before = runs.at(-1);
    if (before?.[1] === first - 1) before[1] = last;
    else runs.push([first, last]);
  }
  return runs;
}

export const runsOf = (days: SelectedDay[]) => joined(days.flatMap((day) => day.runs));

export const countOf = (runs: Run[]) => runs.reduce((count, [first, last]) => count + last - first + 1, 0);
