import type { Database } from '../../database/database.js';
import type { Candidate } from './candidates.js';

/** A tenant's documents, as they were when a request began. */
export interface Shelf {
  database: Database;
  tenantId: string;
  lastPosition: number;
  /** The documents up to this position are in blocks. */
  indexedThrough: number;
}

/** A walk through a tenant's positions, in either direction. */
export interface Walk extends Shelf {
  descending: boolean;
  /** The position that it has reached. What it looks for lies beyond. */
  past: number;
  count: number;
}

/** The next `count` positions that may match, in the order of the walk. Fewer means that no more follow. */
export type Seek = (walk: Walk) => Promise<number[]> | number[];

export interface Filter {
  seek: Seek;
  passes(candidate: Candidate): boolean;
}

/** The SQL words that depend on a walk's direction. */
export function wordsOf({ descending }: Pick<Walk, 'descending'>) {
  return descending ? { beyond: '<', upTo: '>=', order: 'DESC' } : { beyond: '>', upTo: '<=', order: 'ASC' };
}

/**
 * A limit that the planner cannot see. One that it can see is often above its guess at the number of matches, and it
 * then reads them all and sorts them, instead of following the index.
 */
export const limitTo = (count: number) => `LIMIT (SELECT ${count})`;

export async function queryPositions({ database }: Shelf, sql: string, parameters: unknown[]): Promise<number[]> {
  return (await database.query<{ position: number }>(sql, parameters)).map(({ position }) => position);
}

/** Positions have no gaps, so this needs no query. */
export function seekAbove(floor: number, { descending, past, count, lastPosition }: Walk): number[] {
  const first = descending ? Math.min(past - 1, lastPosition) : Math.max(past, floor) + 1;
  const length = Math.min(count, descending ? first - floor : lastPosition - first + 1);
  return Array.from({ length }, (_, step) => (descending ? first - step : first + step));
}

export function nextOf(positions: number[], { descending, past, count }: Walk): number[] {
  const sign = descending ? -1 : 1;
  const ahead = [...new Set(positions)].filter((position) => sign * (position - past) > 0);
  return ahead.sort((one, other) => sign * (one - other)).slice(0, count);
}

export function seekAny(seeks: Seek[]): Seek {
  return async (walk) => nextOf((await Promise.all(seeks.map(async (seek) => seek(walk)))).flat(), walk);
}

export function either(...filters: Filter[]): Filter {
  return {
    seek: seekAny(filters.map(({ seek }) => seek)),
    passes: (candidate) => filters.some(({ passes }) => passes(candidate)),
  };
}
