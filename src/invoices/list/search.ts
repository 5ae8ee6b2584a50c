import type { Statement } from '../../database/statement.js';
import { folded } from '../../books/rows/invoice-rows.js';
import { STRIPE_REFERENCE } from '../stripe-references.js';
import { wordsOf, type Filter } from './filter.js';
import { bitsOf, BLOCK_SIZE } from './search-signature.js';

const TESTED_BITS = 40;

/** Documents whose search text holds `q` in any letter case, or that gained exactly `q` as a key or reference later. */
export function searchFilter(q: string): Filter {
  const needle = folded(q);
  const holds = (statement: Statement, text: string) => `strpos(${text}, ${statement.value(needle, 'text')}) > 0`;
  const gainedLater = (statement: Statement, tenantId: string) => {
    const exact = statement.value(q, 'text');
    const payments = `SELECT invoice_id FROM payments WHERE tenant_id = ${tenantId} AND reference = ${exact}`;
    return `ARRAY(
      SELECT invoice_id FROM idempotency_keys WHERE tenant_id = ${tenantId} AND key = ${exact}
      UNION ${payments} AND NOT carried_over AND reference ~ ${STRIPE_REFERENCE}
      UNION ${payments} AND reference !~ ${STRIPE_REFERENCE})`;
  };
  return {
    seek(statement, walk) {
      const { beyond, order } = wordsOf(walk);
      const tenantId = statement.value(walk.tenantId, 'uuid');
      const isBeyond = `position ${beyond} ${statement.value(walk.past, 'bigint')}`;
      const inOrder = `ORDER BY position ${order} LIMIT ${walk.count}`;
      const bits = bitsOf(needle, TESTED_BITS).map((bit) => `get_bit(signature, ${bit}) = 1`);
      // The planner takes every match for rare, and would read all blocks in order to sort them. So CASE hides the bits
      // from it, and the order comes from two sorted subqueries that OFFSET 0 leaves it only one way to join.
      return `
        (SELECT position FROM (
           SELECT block, lines FROM search_blocks
           WHERE tenant_id = ${tenantId} AND block ${beyond}= ${Math.floor(walk.past / BLOCK_SIZE)}
             AND CASE WHEN ${bits.join(' AND ')} THEN true END
           ORDER BY block ${order} OFFSET 0) AS candidates,
           LATERAL (
             SELECT block::bigint * ${BLOCK_SIZE} + place AS position
             FROM unnest(string_to_array(lines, chr(10))) WITH ORDINALITY AS found (line, place)
             WHERE ${holds(statement, 'line')} ORDER BY place ${order} OFFSET 0) AS found
         WHERE ${holds(statement, 'lines')} AND ${isBeyond} LIMIT ${walk.count})
        UNION
        (SELECT position FROM invoices WHERE tenant_id = ${tenantId} AND ${isBeyond} AND ${holds(statement, 'search_text')}
           AND position > (SELECT coalesce(max(block) + 1, 0)::bigint * ${BLOCK_SIZE} FROM search_blocks WHERE tenant_id = ${tenantId})
         ${inOrder})
        UNION
        SELECT position FROM unnest(${gainedLater(statement, tenantId)}) AS wanted,
          LATERAL (SELECT position FROM invoices WHERE id = wanted LIMIT 1) AS found WHERE ${isBeyond}
        ${inOrder}`;
    },
    condition: (statement) =>
      `(${holds(statement, 'search_text')} OR id = ANY(${gainedLater(statement, 'invoices.tenant_id')}))`,
  };
}
