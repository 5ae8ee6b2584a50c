// An index on the search text, the series or the type would cost every invoice an entry while the ledger is locked.
// Instead, each finished block of documents is summarised in the background. Those after the last block are read directly.

import { limitTo, queryPositions, seekAbove, seekAny, wordsOf, type Seek } from './filter.js';

export const BLOCK_SIZE = 256;

/** What `list_facets` lists a block's documents by. */
export const FACETS = {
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
export function seekInBlocks(blocks: string, places: string, parameters: unknown[]): Seek {
  const indexed: Seek = (walk) => {
    const { beyond, order } = wordsOf(walk);
    const [from, count] = [Math.floor(walk.past / BLOCK_SIZE), walk.indexedThrough / BLOCK_SIZE];
    if (count === 0) return [];
    const sql = `
      SELECT position FROM (
        SELECT * FROM ${blocks} AND block ${beyond}= ${Math.min(from, count)} AND block < ${count}
        ORDER BY block ${order} ${limitTo(count)}) AS blocks,
      LATERAL (SELECT block::bigint * ${BLOCK_SIZE} + place AS position FROM ${places} ORDER BY place ${order} OFFSET 0) AS found
      WHERE position ${beyond} ${walk.past} LIMIT ${walk.count}`;
    return queryPositions(walk, sql, [walk.tenantId, ...parameters]);
  };
  return seekAny([indexed, (walk) => seekAbove(walk.indexedThrough, walk)]);
}

export function seekFacet(facet: string): Seek {
  return seekInBlocks('list_facets WHERE tenant_id = $1 AND facet = $2', 'unnest(places) AS place', [facet]);
}
