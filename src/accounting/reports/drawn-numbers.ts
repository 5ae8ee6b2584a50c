import { formatNumber } from '../../numbering/pattern.js';
import type { SeriesRule } from '../../tenants/tenant.entity.js';
import { parseRuns, type Run } from '../selection/days.js';
import type { Scope } from '../selection/scope.js';

export interface Counter {
  series: string;
  /** 0 in a series that never restarts. */
  year: number;
  start: number;
  end: number;
  rule: SeriesRule;
  lost: { run: Run; numbers: string; reason: string }[];
}

export function countersOf({ database, selection }: Scope, firstYear: number, lastYear: number): Promise<Counter[]> {
  return database.bulkQuery<Counter>(
    `SELECT series, year, first_number AS start, last_number AS "end",
       (SELECT tenants.series -> c.series FROM tenants WHERE id = $1) AS rule,
       (SELECT coalesce(json_agg(json_build_object('run', ARRAY[first_value, last_value], 'reason', reason,
           'numbers', concat_ws(' - ', l.first_number, nullif(l.last_number, l.first_number))) ORDER BY first_value), '[]')
        FROM lost_numbers l WHERE (l.tenant_id, l.series, l.year) = ($1, c.series, c.year)) AS lost
     FROM counters c WHERE tenant_id = $1 AND (year = 0 OR year BETWEEN $2 AND $3) ORDER BY series, year`,
    [selection.tenantId, firstYear, lastYear],
  );
}

/**
 * The counter values that were drawn and have no document. What is missing has no date, but each gap borders on a
 * document or on an end of the counter. So the whole run is read only if a number beside one of those is missing.
 */
export async function gapsOf({ database, selection }: Scope, counter: Counter, selected: Run[]): Promise<Run[]> {
  const { series, year, start, end, rule, lost } = counter;
  const lostRuns = lost.map(({ run }) => run);
  const neighbours = [
    start,
    end,
    ...[...selected, ...lostRuns].flatMap(([first, last]) => [first - 1, last + 1]),
  ].filter(
    (value) => value >= start && value <= end && !lostRuns.some(([first, last]) => value >= first && value <= last),
  );
  const patterns = [rule.pattern, ...(rule.formerPatterns ?? [])];
  const values = [...new Set(neighbours)];
  const [{ found }] = (await database.bulkQuery<{ found: number }>(
    `SELECT count(DISTINCT counter_value) AS found FROM unnest($2::text[]) wanted, LATERAL (
       SELECT counter_value FROM invoices WHERE uuid_send(tenant_id) = uuid_send($1::uuid) AND number = wanted LIMIT 1) i`,
    [selection.tenantId, values.flatMap((value) => patterns.map((pattern) => formatNumber(pattern, year, value)))],
  )) as [{ found: number }];
  if (found === values.length) return [];

  const [{ gaps }] = (await database.bulkQuery<{ gaps: string }>(
    `SELECT (int8multirange(int8range($4, $5, '[]')) - coalesce(range_agg(run), '{}'))::text AS gaps FROM (
       SELECT int8range(counter_value, counter_value, '[]') AS run FROM invoices
       WHERE tenant_id = $1 AND series = $2 AND counter_year = $3
       UNION ALL SELECT int8range(first_value, last_value, '[]') FROM lost_numbers
       WHERE tenant_id = $1 AND series = $2 AND year = $3) drawn`,
    [selection.tenantId, series, year, start, end],
  )) as [{ gaps: string }];
  return parseRuns(gaps);
}
