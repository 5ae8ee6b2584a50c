import type { Statement } from '../../database/statement.js';
import type { Period } from '../../domain/calendar.js';

/** Stands for a period that a request left open. */
export const ALL_TIME: Period = { from: '0001-01-01', to: '9999-12-31' };

/** Documents by issue date and position. Those up to a position never change, so a range is its own snapshot. */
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

/** The whole condition, for `invoices` or `invoice_taxes`. */
export function selected(statement: Statement, selection: Selection, table: string, date = 'issue_date'): string {
  const exceptions = (selection.except ?? []).map(
    (range) => `AND NOT (${selected(statement, { ...range, tenantId: selection.tenantId }, table, date)})`,
  );
  return `${inPositions(statement, selection, table)} AND ${inPeriod(statement, selection, `${table}.${date}`)}
    ${exceptions.join(' ')}`;
}

/** The same for one page. Adding 0 to the date keeps the planner on the primary key, also where it has no statistics. */
export function onPage(statement: Statement, page: Selection, table: string, date = 'issue_date'): string {
  return selected(statement, page, table, `${date} + 0`);
}
