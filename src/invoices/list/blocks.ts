// An index on the search text, the issue date, the series or the type would cost every invoice an entry while the ledger is locked.
// Instead, each finished block of documents is summarised in the background. Those after the last block are read directly.

import type { Day } from '../../domain/calendar.js';
import { limitTo, queryPositions, seekAbove, seekAny, wordsOf, type Seek, type Walk } from './filter.js';
import { seekInDays } from './index-seeks.js';

export const BLOCK_SIZE = 256;

/** What `list_facets` lists a block's documents by. */
export const FACETS = {
  day: (issueDate: Day) => `day ${issueDate}`,
  series: (series: string) => `series ${series}`,
  type: (type: string) => `type ${type}`,
  /** An invoice that had no row in `invoice_states`. */
  paidAtOnce: 'paid at once',
};

/** How many blocks the tenant in `tenantId` has, as SQL. */
export const blockCountOf = (tenantId: string) =>
  `coalesce((SELECT block + 1 FROM search_blocks WHERE tenant_id = ${tenantId} ORDER BY block DESC LIMIT 1), 0)`;

/**
 * `blocks` is a table and a condition, in which $1 is the tenant. `places` gives each of its rows' matches, counted from
 * 1. The order comes from two sorted subqueries, which leave the planner only one way to join them.
 */
function nextInBlocks(blocks: string, places: string, walk: Walk): string {
  const { beyond, order } = wordsOf(walk);
  const [from, count] = [Math.floor(walk.past / BLOCK_SIZE), walk.indexedThrough / BLOCK_SIZE];
  return `
    SELECT position FROM (
      SELECT * FROM ${blocks} AND block ${beyond}= ${Math.min(from, count)} AND block < ${count}
      ORDER BY block ${order} ${limitTo(count)}) AS blocks,
    LATERAL (SELECT block::bigint * ${BLOCK_SIZE} + place AS position FROM ${places} ORDER BY place ${order} OFFSET 0) AS found
    WHERE position ${beyond} ${walk.past} LIMIT ${walk.count}`;
}

/** Any document after the last block may match. */
function withTheRest(indexed: Seek): Seek {
  return seekAny([
    (walk) => (walk.indexedThrough > 0 ? indexed(walk) : []),
    (walk) => seekAbove(walk.indexedThrough, walk),
  ]);
}

export function seekInBlocks(blocks: string, places: string, parameters: unknown[]): Seek {
  return withTheRest((walk) =>
    queryPositions(walk, nextInBlocks(blocks, places, walk), [walk.tenantId, ...parameters]),
  );
}

const FACET_ROWS = 'list_facets WHERE tenant_id = $1';
const PLACES = 'unnest(places) AS place';

export function seekFacet(facet: string): Seek {
  return seekInBlocks(`${FACET_ROWS} AND facet = $2`, PLACES, [facet]);
}

export function seekIssued(from: Day, to: Day): Seek {
  const next = (walk: Walk) => nextInBlocks(`${FACET_ROWS} AND facet = day`, PLACES, walk);
  const index = { rows: FACET_ROWS, column: 'facet', sqlType: 'text', next };
  return withTheRest(seekInDays(index, FACETS.day(from), FACETS.day(to)));
}
