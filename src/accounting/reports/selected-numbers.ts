import { addDays, daysBetween, type Period } from '../../domain/calendar.js';
import { DOCUMENTS, joined, parseRuns, runsOf, selectDays, type Run } from '../selection/days.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { paged, RUN_COLUMNS } from '../selection/selected-rows.js';

// Only aggregates come back, so a page can be long.
const POSITIONS_PER_PAGE = 8_000;

/** The selected documents of one counter. */
export interface Numbers {
  firstNumber: string;
  lastNumber: string;
  /** Of counter values. */
  runs: Run[];
}

/** One counter's documents within a run of positions. */
interface Stretch {
  counter: string;
  firstPosition: number;
  lastPosition: number;
  runs: string;
}

/**
 * Within a run of positions a counter's values follow each other, which their count and sum show. They are collected
 * one by one only where that is not so.
 */
function stretchesAt({ database, selection }: Scope, page: Run[]): Promise<Stretch[]> {
  return select<Stretch>(database, (statement) => {
    const inRun = `invoices WHERE tenant_id = ${statement.value(selection.tenantId, 'uuid')}
      AND position BETWEEN run.first AND run.last`;
    return `
      SELECT year || ' ' || name AS counter, "firstPosition", "lastPosition", CASE
        WHEN documents = highest - lowest + 1 AND 2 * total = documents::numeric * (lowest + highest)
        THEN int8range(lowest, highest, '[]')::text
        ELSE (SELECT range_agg(int8range(counter_value, counter_value, '[]'))::text
          FROM (SELECT counter_value, counter_year, series FROM ${inRun} ORDER BY position OFFSET 0) i
          WHERE counter_year = year AND series = name) END AS runs
      FROM (${statement.select(RUN_COLUMNS, page)}) run, LATERAL (
        SELECT counter_year AS year, series AS name, min(position) AS "firstPosition", max(position) AS "lastPosition",
          count(*) AS documents, min(counter_value) AS lowest, max(counter_value) AS highest, sum(counter_value) AS total
        FROM (SELECT position, counter_value, counter_year, series FROM ${inRun} ORDER BY position OFFSET 0) i
        GROUP BY 1, 2) stretch`;
  });
}

function halvesOf({ from, to }: Period): Period[] {
  if (from >= to) return [{ from, to }];
  const middle = addDays(from, daysBetween(from, to) >> 1);
  return [
    { from, to: middle },
    { from: addDays(middle, 1), to },
  ];
}

/** In the order of their positions. The two halves of the period are read at once. */
async function selectedStretches(scope: Scope): Promise<Stretch[]> {
  const halves = halvesOf(scope.selection).map(async (half) => {
    const runs = runsOf(await selectDays(scope.database, DOCUMENTS, { ...scope.selection, ...half }));
    return Array.fromAsync(paged(runs, POSITIONS_PER_PAGE), (page) => stretchesAt(scope, page));
  });
  return (await Promise.all(halves)).flat(2).sort((one, other) => one.firstPosition - other.firstPosition);
}

/** By year and series. */
export async function selectedNumbers(scope: Scope): Promise<Map<string, Numbers>> {
  const counters = new Map<string, Numbers>();
  for (const [counter, stretches] of Map.groupBy(await selectedStretches(scope), (stretch) => stretch.counter)) {
    const [ends] = await scope.database.bulkQuery<Omit<Numbers, 'runs'>>(
      `SELECT (SELECT number FROM invoices WHERE tenant_id = $1 AND position = $2) AS "firstNumber",
         (SELECT number FROM invoices WHERE tenant_id = $1 AND position = $3) AS "lastNumber"`,
      [scope.selection.tenantId, stretches[0]!.firstPosition, stretches.at(-1)!.lastPosition],
    );
    counters.set(counter, { ...ends!, runs: joined(stretches.flatMap(({ runs }) => parseRuns(runs))) });
  }
  return counters;
}
