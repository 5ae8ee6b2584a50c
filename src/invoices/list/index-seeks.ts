import { limitTo, nextOf, queryPositions, wordsOf, type Seek, type Walk } from './filter.js';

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

/** An index that lists positions by a day, in `column`. */
export interface DayIndex {
  rows: string;
  column: string;
  sqlType: string;
  /** A query for the next `walk.count` positions whose `column` is `day`. */
  next(walk: Walk): string;
}

/**
 * Left to itself the planner walks the positions and hopes for early matches, which reads the whole year to find
 * December. So this finds where each day goes on, and reads the nearest days until the rest cannot matter.
 */
export function seekInDays({ rows, column, sqlType, next }: DayIndex, first: string, last: string): Seek {
  const earliest = (bound: string) =>
    `(SELECT ${column} FROM ${rows} AND ${column} ${bound} AND ${column} <= $3::${sqlType} ORDER BY ${column} LIMIT 1)`;
  return async (walk) => {
    const starts = await walk.database.query<{ day: string; position: number }>(
      `WITH RECURSIVE present (day) AS (
         SELECT ${earliest(`>= $2::${sqlType}`)} UNION ALL SELECT ${earliest('> day')} FROM present WHERE day IS NOT NULL)
       SELECT day, position FROM present, LATERAL (${next({ ...walk, count: 1 })}) AS start
       ORDER BY position ${wordsOf(walk).order} LIMIT ${walk.count}`,
      [walk.tenantId, first, last],
    );
    const ofDays = `SELECT position FROM unnest($2::${sqlType}[]) AS day, LATERAL (${next(walk)}) AS found`;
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
