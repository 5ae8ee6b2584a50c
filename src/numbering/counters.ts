import type { LookUp } from '../database/look-up.js';
import type { Table } from '../database/writes.js';
import { yearOf, type Day } from '../domain/calendar.js';
import { RuleViolation } from '../domain/rule-violation.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import type { Counter } from './counter.entity.js';
import { countsPerYear, formatNumber, MAX_NUMBER_LENGTH } from './pattern.js';

export type CounterRow = Pick<Counter, 'series' | 'year' | 'lastNumber'>;

export const COUNTERS: Table<CounterRow> = {
  name: 'counters',
  columns: {
    series: ['text', (row) => row.series],
    year: ['integer', (row) => row.year],
    first_number: ['bigint', () => 1],
    last_number: ['bigint', (row) => row.lastNumber],
  },
  onConflict: '(tenant_id, series, year) DO UPDATE SET last_number = excluded.last_number',
};

/** All of a tenant's counters. */
export const COUNTER_LOOK_UP: LookUp<null, CounterRow> = {
  columns: {},
  sql: 'SELECT series, year, last_number AS "lastNumber" FROM counters WHERE tenant_id = wanted.tenant_id',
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

/** Raises one of a tenant's `counters`, or adds it, and returns it with the number that it gave. */
export function drawNumber(tenant: Tenant, counters: CounterRow[], document: { series: string; issueDate: Day }) {
  const { series } = document;
  const pattern = patternFor(tenant, document);
  const year = countsPerYear(pattern) ? yearOf(document.issueDate) : 0;
  const known = counters.find((counter) => counter.year === year && counter.series === series);
  const counter = known ?? { series, year, lastNumber: 0 };
  const number = formatNumber(pattern, year, counter.lastNumber + 1);
  if (number.length > MAX_NUMBER_LENGTH) {
    const message = `The next number has over ${MAX_NUMBER_LENGTH} characters. Shorten the pattern of the series.`;
    throw new RuleViolation('SERIES_EXHAUSTED', [{ path: 'series', message }]);
  }
  if (!known) counters.push(counter);
  counter.lastNumber++;
  return { number, counter };
}
