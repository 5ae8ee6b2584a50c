import type { Database } from '../../database/database.js';
import { Statement } from '../../database/statement.js';
import { seekAll, type Filter, type Walk } from './filter.js';

export interface Found {
  id: string;
  position: number;
}

const LONGEST_STRIDE = 10_000;

/**
 * The next `walk.count` documents above `afterPosition` that pass all filters. In each round every filter seeks its
 * next matches; the one that gets furthest is the rarest there, and its matches are held against the others.
 */
export async function findDocuments(database: Database, filters: Filter[], walk: Walk, afterPosition: number) {
  const seekers = filters.flatMap(({ seek }) => seek ?? []);
  if (seekers.length === 0) seekers.push(seekAll);
  const found: Found[] = [];
  for (let round = walk; found.length < walk.count;) {
    const lists = await Promise.all(seekers.map((seek) => positionsOf(database, seek, round)));
    const reach = (list: number[]) =>
      list.length < round.count ? 2 ** 52 - list.length : Math.abs((list.at(-1) as number) - round.past);
    const rarest = lists.reduce((best, list) => (reach(list) > reach(best) ? list : best));
    const candidates = rarest.filter((position) => position > afterPosition);
    found.push(...(await passing(database, filters, walk, candidates)));
    if (candidates.length < round.count) break;
    round = { ...round, past: candidates.at(-1) as number, count: Math.min(LONGEST_STRIDE, round.count * 4) };
  }
  return found.slice(0, walk.count);
}

async function positionsOf(database: Database, seek: NonNullable<Filter['seek']>, walk: Walk): Promise<number[]> {
  const statement = new Statement();
  const rows = await database.query<{ position: number }>(seek(statement, walk), statement.parameters);
  return rows.map(({ position }) => position);
}

function passing(database: Database, filters: Filter[], { tenantId }: Walk, positions: number[]): Promise<Found[]> {
  const statement = new Statement();
  const conditions = filters.map((filter) => filter.condition(statement));
  return database.query<Found>(
    `SELECT id, position FROM unnest(${statement.value(positions, 'bigint[]')}) WITH ORDINALITY AS wanted (at, place),
       LATERAL (SELECT * FROM invoices WHERE tenant_id = ${statement.value(tenantId, 'uuid')} AND position = at LIMIT 1) AS invoices
     WHERE ${['true', ...conditions].join(' AND ')} ORDER BY place`,
    statement.parameters,
  );
}
