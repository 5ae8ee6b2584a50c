import type { Day } from '../../domain/calendar.js';
import { limitTo, nextOf, queryPositions, wordsOf, type Seek } from './filter.js';

// In `rows`, a table and a condition, $1 stands for the tenant.

/** Through an index whose next column after those of `rows` is `position`. */
export function seekInOrder(rows: string, ...parameters: unknown[]): Seek {
  return (walk) => {
    const { beyond, order } = wordsOf(walk);
    const sql = `
      SELECT position FROM ${rows} AND position ${beyond} ${walk.past} ORDER BY position ${order} ${limitTo(walk.count)}`;
    return queryPositions(walk, sql, [walk.tenantId, ...parameters]);
  };
}

/**
 * Through an index that goes on with a day and `position`. Left to itself the planner walks the positions and hopes for
 * early matches, which reads the whole year to find December. So this finds where each day goes on, and reads the
 * nearest days until the rest cannot matter. The row comparison leaves no other index to choose.
 */
export function seekInDays(rows: string, column: string, first: Day, last: Day): Seek {
  return async (walk) => {
    const { beyond, upTo, order } = wordsOf(walk);
    const next = (limit: string) => `
      SELECT position FROM ${rows} AND ${column} ${upTo} day AND (${column}, position) ${beyond} (day, ${walk.past})
      ORDER BY ${column} ${order}, position ${order} ${limit}`;
    const earliest = (bound: string) =>
      `(SELECT ${column} FROM ${rows} AND ${column} ${bound} AND ${column} <= $3::date ORDER BY ${column} LIMIT 1)`;
    const starts = await walk.database.query<{ day: Day; position: number }>(
      `WITH RECURSIVE present (day) AS (
         SELECT ${earliest('>= $2::date')} UNION ALL SELECT ${earliest('> day')} FROM present WHERE day IS NOT NULL)
       SELECT day, position FROM present, LATERAL (${next('LIMIT 1')}) AS start
       ORDER BY position ${order} LIMIT ${walk.count}`,
      [walk.tenantId, first, last],
    );
    const ofDays = `SELECT position FROM unnest($2::date[]) AS day, LATERAL (${next(limitTo(walk.count))}) AS found`;
    let found: number[] = [];
    for (let size = 1; starts.length > 0; size *= 2) {
      const nearest = starts.splice(0, size);
      if (!nextOf([...found, nearest[0]!.position], walk).includes(nearest[0]!.position)) break;
      const more = await queryPositions(walk, ofDays, [walk.tenantId, nearest.map(({ day }) => day)]);
      found = nextOf([...found, ...more], walk);
    }
    return found;
  };
}
