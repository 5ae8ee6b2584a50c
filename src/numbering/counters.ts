import type { Columns, Statement } from '../database/statement.js';
import { yearOf, type Day } from '../domain/calendar.js';
import { RuleViolation } from '../domain/rule-violation.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import type { Counter } from './counter.entity.js';
import { countsPerYear, formatNumber, MAX_NUMBER_LENGTH } from './pattern.js';

export type CounterRow = Pick<Counter, 'series' | 'year' | 'lastNumber'>;

const COLUMNS: Columns<CounterRow> = {
  series: ['text', (row) => row.series],
  year: ['integer', (row) => row.year],
  first_number: ['bigint', () => 1],
  last_number: ['bigint', (row) => row.lastNumber],
};

export function isClosed({ closedThrough }: Tenant, day: Day): boolean {
  return closedThrough !== null && day <= closedThrough;
}

export function checkPeriodOpen(tenant: Tenant, day: Day, path: string): void {
  if (!isClosed(tenant, day)) return;
  const message = `The books are closed through ${tenant.closedThrough}. Use a later date.`;
  throw new RuleViolation('PERIOD_CLOSED', [{ path, message }]);
}

/** The pattern that a document is numbered by. Throws if it can have no number. */
export function patternFor(tenant: Tenant, { series, issueDate }: { series: string; issueDate: Day }): string {
  const rule = Object.hasOwn(tenant.series, series) ? tenant.series[series] : undefined;
  if (!rule) {
    const message = `There is no such series. This tenant has: ${Object.keys(tenant.series).join(', ')}.`;
    throw new RuleViolation('SERIES_UNKNOWN', [{ path: 'series', message }]);
  }
  checkPeriodOpen(tenant, issueDate, 'issueDate');
  if (yearOf(issueDate) < 2000 && rule.pattern.includes('{YY}')) {
    throw new RuleViolation('SERIES_EXHAUSTED', [{ path: 'issueDate', message: '{YY} names years from 2000 on.' }]);
  }
  return rule.pattern;
}

/** A tenant's counters during one transaction under the ledger lock. */
export class Counters {
  private readonly rows = new Map<string, CounterRow>();
  private readonly drawn = new Set<CounterRow>();

  constructor(private readonly tenant: Tenant) {}

  /** A query whose rows go to `load`. */
  query(statement: Statement): string {
    const tenantId = statement.value(this.tenant.id, 'uuid');
    return `SELECT series, year, last_number AS "lastNumber" FROM counters WHERE tenant_id = ${tenantId}`;
  }

  /** A counter that is loaded already may be ahead of its row, so it stays. */
  load(rows: CounterRow[]): void {
    for (const row of rows) {
      const name = `${row.year} ${row.series}`;
      if (!this.rows.has(name)) this.rows.set(name, row);
    }
  }

  draw(document: { series: string; issueDate: Day }): { number: string; counter: { year: number; value: number } } {
    const pattern = patternFor(this.tenant, document);
    const year = countsPerYear(pattern) ? yearOf(document.issueDate) : 0;
    const name = `${year} ${document.series}`;
    const row = this.rows.get(name) ?? { series: document.series, year, lastNumber: 0 };
    const number = formatNumber(pattern, year, row.lastNumber + 1);
    if (number.length > MAX_NUMBER_LENGTH) {
      const message = `The next number has over ${MAX_NUMBER_LENGTH} characters. Shorten the pattern of the series.`;
      throw new RuleViolation('SERIES_EXHAUSTED', [{ path: 'series', message }]);
    }
    this.rows.set(name, row);
    this.drawn.add(row);
    return { number, counter: { year, value: ++row.lastNumber } };
  }

  write(statement: Statement): string | undefined {
    const insert = statement.insert('counters', this.tenant.id, COLUMNS, [...this.drawn]);
    this.drawn.clear();
    return insert && `${insert} ON CONFLICT (tenant_id, series, year) DO UPDATE SET last_number = excluded.last_number`;
  }
}
