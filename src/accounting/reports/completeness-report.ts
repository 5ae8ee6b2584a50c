import { yearOf } from '../../domain/calendar.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { selected } from '../selection/selection.js';
import { column, type Table } from '../tables/table.js';

const MAX_LISTED_GAPS = 100;

interface Counter {
  series: string;
  /** 0 in a series that never restarts. */
  year: number;
  start: number;
  end: number;
  firstNumber: string | null;
  lastNumber: string | null;
  documents: number;
  /** The counter values of the first and the last selected document. */
  lowest: number;
  highest: number;
  missing: number;
}

/** The counter values that were drawn and have no document. */
function gapsOf({ database, selection }: Scope, { series, year, start, end }: Counter) {
  return database.bulkQuery<{ first: number; last: number }>(
    `SELECT value + 1 AS first, next - 1 AS last FROM (
       SELECT value, lead(value, 1, $5::bigint + 1) OVER (ORDER BY value) AS next FROM (
         SELECT $4::bigint - 1 AS value UNION ALL
         SELECT counter_value FROM invoices
         WHERE tenant_id = $1 AND series = $2 AND counter_year = $3 AND counter_value BETWEEN $4 AND $5) drawn
     ) steps WHERE next > value + 1 ORDER BY value`,
    [selection.tenantId, series, year, start, end],
  );
}

async function toRow(scope: Scope, counter: Counter) {
  const { series, year, firstNumber, lastNumber, documents, missing, lowest, highest } = counter;
  const gaps = missing === 0 ? [] : await gapsOf(scope, counter);
  const within = gaps.filter(({ first, last }) => first > lowest && last < highest);
  const missingWithin = within.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const listed = gaps.slice(0, MAX_LISTED_GAPS).map(({ first, last }) => (first === last ? first : `${first}-${last}`));
  return {
    series,
    year: year === 0 ? null : year,
    firstNumber,
    lastNumber,
    documents,
    // Numbers in between that belong to documents outside the selection, such as backdated ones.
    elsewhere: documents === 0 ? 0 : highest - lowest + 1 - documents - missingWithin,
    missing,
    gaps: listed.join(', '),
  };
}

/**
 * One row a counter. What is missing has no date, so gaps are sought in the counter's whole run. One statement reads
 * documents and counters, since both move while invoices are issued.
 */
export async function completenessReport(scope: Scope): Promise<Table<Awaited<ReturnType<typeof toRow>>>> {
  const { database, selection } = scope;
  const counters = await select<Counter>(database, (statement) => {
    const tenant = statement.value(selection.tenantId, 'uuid');
    const [firstYear, lastYear] = [selection.from, selection.to].map((day) => statement.value(yearOf(day), 'integer'));
    const numberAt = (position: string) =>
      `(SELECT number FROM invoices WHERE tenant_id = ${tenant} AND position = ${position})`;
    return `
      SELECT series, year, first_number AS start, last_number AS "end", lowest, highest,
        ${numberAt('first')} AS "firstNumber", ${numberAt('last')} AS "lastNumber", coalesce(chosen, 0) AS documents,
        last_number - first_number + 1 - coalesce(stored, 0) AS missing
      FROM counters LEFT JOIN (
        SELECT series, year, count(*) AS stored, count(*) FILTER (WHERE chosen) AS chosen,
          min(value) FILTER (WHERE chosen) AS lowest, max(value) FILTER (WHERE chosen) AS highest,
          min(position) FILTER (WHERE chosen) AS first, max(position) FILTER (WHERE chosen) AS last
        FROM (
          SELECT series, counter_year AS year, counter_value AS value, position,
            ${selected(statement, selection, 'i')} AS chosen
          FROM invoices i WHERE tenant_id = ${tenant} OFFSET 0
        ) documents GROUP BY series, year
      ) issued USING (series, year)
      WHERE tenant_id = ${tenant} AND (year = 0 OR year BETWEEN ${firstYear} AND ${lastYear}) ORDER BY series, year`;
  });
  const relevant = counters.filter(({ documents, missing }) => documents > 0 || missing !== 0);
  return {
    title: 'Vollständigkeit',
    columns: [
      column('series', 'Nummernkreis'),
      column('year', 'Jahr', 'integer'),
      column('firstNumber', 'Erste Nummer'),
      column('lastNumber', 'Letzte Nummer'),
      column('documents', 'Belege', 'integer'),
      column('elsewhere', 'Dazwischen in anderen Zeiträumen', 'integer'),
      column('missing', 'Fehlend', 'integer'),
      column('gaps', 'Lücken'),
    ],
    totals: ['documents', 'missing'],
    pages: [await Promise.all(relevant.map((counter) => toRow(scope, counter)))],
  };
}
