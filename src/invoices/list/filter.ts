import type { Statement } from '../../database/statement.js';

/** A walk through a tenant's positions, in either direction. */
export interface Walk {
  tenantId: string;
  descending: boolean;
  /** The position that it has reached. What it looks for lies beyond. */
  past: number;
  count: number;
}

export interface Filter {
  /** A query for the next `count` positions that match, in the order of the walk. */
  seek?(statement: Statement, walk: Walk): string;
  /** The same as a condition on a row of `invoices`. */
  condition(statement: Statement): string;
}

/** The SQL words that depend on a walk's direction. */
export function wordsOf({ descending }: Walk) {
  return descending ? { beyond: '<', upTo: '>=', order: 'DESC' } : { beyond: '>', upTo: '<=', order: 'ASC' };
}

export function seekAll(statement: Statement, walk: Walk, condition = 'true'): string {
  const { beyond, order } = wordsOf(walk);
  return `
    SELECT position FROM invoices WHERE tenant_id = ${statement.value(walk.tenantId, 'uuid')}
      AND position ${beyond} ${statement.value(walk.past, 'bigint')} AND ${condition}
    ORDER BY position ${order} LIMIT ${walk.count}`;
}

export interface Range {
  table?: 'invoices' | 'invoice_states';
  /** A constant condition that the index begins with or is limited to. */
  within?: string;
  column: string;
  sqlType: string;
  low: string | number;
  high?: string | number;
}

/**
 * A column within a range, through an index on (tenant_id, column, position). Left to itself the planner walks the
 * positions and hopes for early matches, which reads the whole year to find December. So this steps through the
 * column's values, and merges the next positions of each. The row comparison leaves no other index to choose.
 */
export function rangeFilter({ table = 'invoices', within = 'true', column, sqlType, low, high = low }: Range): Filter {
  return {
    seek(statement, walk) {
      const { beyond, upTo, order } = wordsOf(walk);
      const rows = `${table} WHERE tenant_id = ${statement.value(walk.tenantId, 'uuid')} AND ${within}`;
      const [first, last] = [statement.value(low, sqlType), statement.value(high, sqlType)];
      const lowest = (bound: string) =>
        `(SELECT ${column} FROM ${rows} AND ${column} ${bound} AND ${column} <= ${last} ORDER BY ${column} LIMIT 1)`;
      const next = (count: number) => `
        SELECT position FROM ${rows} AND ${column} ${upTo} value
          AND (${column}, position) ${beyond} (value, ${statement.value(walk.past, 'bigint')})
        ORDER BY ${column} ${order}, position ${order} LIMIT ${count}`;
      return `
        WITH RECURSIVE present (value) AS (
          SELECT ${lowest(`>= ${first}`)} UNION ALL SELECT ${lowest('> value')} FROM present WHERE value IS NOT NULL),
        nearest AS (
          SELECT value FROM present, LATERAL (${next(1)}) AS start ORDER BY position ${order} LIMIT ${walk.count})
        SELECT position FROM nearest, LATERAL (${next(walk.count)}) AS found
        ORDER BY position ${order} LIMIT ${walk.count}`;
    },
    condition(statement) {
      const inRange = `${within} AND ${column} BETWEEN ${statement.value(low, sqlType)} AND ${statement.value(high, sqlType)}`;
      if (table === 'invoices') return inRange;
      return `(SELECT ${inRange} FROM ${table} WHERE tenant_id = invoices.tenant_id AND position = invoices.position)`;
    },
  };
}
