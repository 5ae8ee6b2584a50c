import type { Database } from '../../database/database.js';
import { BLOCK_SIZE, blockCountOf } from './blocks.js';
import { loadCandidates, type Candidate } from './candidates.js';
import { seekAbove, type Filter, type Shelf, type Walk } from './filter.js';

/** How many positions to try next: enough for what is missing, if they pass as often as the last ones did. */
export function nextStride(tried: number, passed: number, missing: number): number {
  return Math.min(10_000, tried * 4, Math.ceil((1.2 * missing * tried) / Math.max(1, passed)) + 10);
}

export async function shelfOf(database: Database, tenantId: string): Promise<Shelf> {
  const [ends] = await database.query<Pick<Shelf, 'lastPosition' | 'indexedThrough'>>(
    `SELECT position AS "lastPosition", ${blockCountOf('$1')}::bigint * ${BLOCK_SIZE} AS "indexedThrough"
     FROM ledgers WHERE tenant_id = $1`,
    [tenantId],
  );
  return { database, tenantId, ...ends! };
}

export function walkOf(shelf: Shelf, descending: boolean, count: number, past?: number): Walk {
  return { ...shelf, descending, count, past: past ?? (descending ? shelf.lastPosition + 1 : 0) };
}

export async function passing(shelf: Shelf, filters: Filter[], positions: number[]): Promise<Candidate[]> {
  return (await loadCandidates(shelf, positions)).filter((found) => filters.every(({ passes }) => passes(found)));
}

/**
 * The next `walk.count` documents that pass all filters. In each round every filter seeks its next matches; the one that
 * gets furthest is the rarest there, and its matches are held against the others.
 */
export async function findDocuments(filters: Filter[], walk: Walk): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (let round = walk; found.length < walk.count;) {
    const lists = await Promise.all(filters.map(async ({ seek }) => seek(round)));
    const reach = (list: number[]) =>
      list.length < round.count ? 2 ** 52 - list.length : Math.abs((list.at(-1) as number) - round.past);
    const rarest = lists.reduce((best, list) => (reach(list) > reach(best) ? list : best), seekAbove(0, round));
    const others = lists.filter((list) => list !== rarest).map((list) => mayHold(list, round));
    // Only some filters see what was issued since the request began. Taking that could skip a document before it.
    const positions = rarest.filter((at) => at <= walk.lastPosition && others.every((allows) => allows(at)));
    const passed = await passing(walk, filters, positions);
    found.push(...passed);
    if (rarest.length < round.count) break;
    const count = nextStride(round.count, passed.length, walk.count - found.length);
    round = { ...round, past: rarest.at(-1) as number, count };
  }
  return found.slice(0, walk.count);
}

/** As far as a filter's matches reach, they rule out all other positions, whose rows then need not be read. */
function mayHold(matches: number[], { descending }: Walk): (position: number) => boolean {
  const [known, last] = [new Set(matches), matches.at(-1) ?? 0];
  return (position) => known.has(position) || (descending ? position < last : position > last);
}
