import type { Statement } from '../../database/statement.js';
import type { Period } from '../../domain/calendar.js';

/** Stands for a period that a request left open. */
export const ALL_TIME: Period = { from: '0001-01-01', to: '9999-12-31' };

/** Rows of a chain by day and position. Those up to a position never change, so a range is its own snapshot. */
export interface DocumentRange extends Period {
  afterPosition: number;
  throughPosition: number;
}

export interface Selection extends DocumentRange {
  tenantId: string;
  /** Ranges to leave out. */
  except?: DocumentRange[];
}

/** The condition on tenant and position, for any table that has both. */
export function inPositions(statement: Statement, selection: Selection, table: string): string {
  return `${table}.tenant_id = ${statement.value(selection.tenantId, 'uuid')}
    AND ${table}.position > ${statement.value(selection.afterPosition, 'bigint')}
    AND ${table}.position <= ${statement.value(selection.throughPosition, 'bigint')}`;
}

export function inPeriod(statement: Statement, { from, to }: Period, date: string): string {
  return `${date} BETWEEN ${statement.value(from, 'date')} AND ${statement.value(to, 'date')}`;
}

/** The rows of another chain in a selection's period, up to a position of that chain. */
export function alongside({ tenantId, from, to }: Selection, throughPosition: number): Selection {
  return { tenantId, from, to, afterPosition: 0, throughPosition };
}
