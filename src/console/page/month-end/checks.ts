import type { Period } from '../../../domain/calendar.js';
import type { Entry } from '../attention/wording.js';
import { api } from '../core/api.js';

// What must be in order before books are closed. The steps show it for a month; closing asks again for all that it covers.

type Range = Partial<Period>;

/** The API types a report's rows as open records. */
export const rowsOf = <Row>({ data }: { data: unknown[] }) => data as Row[];

export interface SeriesRow {
  series: string;
  firstNumber: string | null;
  lastNumber: string | null;
  documents: number;
  missing: number;
  gaps: string;
  lostNumbers?: string;
}

export async function numbering(query: Range): Promise<SeriesRow[]> {
  return rowsOf<SeriesRow>(await api.call('GET /v1/reports/completeness', { query }));
}

/** All entries of a kind whose subject has a day, under the name `field`, within the range. */
export async function waiting(kind: string, field: string, { from = '', to = '9999' }: Range): Promise<Entry[]> {
  const entries: Entry[] = [];
  let cursor: string | undefined;
  do {
    const page = await api.call('GET /v1/attention', { query: { kind, limit: 1000, cursor } });
    entries.push(...page.data);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return entries.filter(({ subject: { [field]: day } }) => !day || (String(day) >= from && String(day) <= to));
}

export const openDuplicates = (range: Range) => waiting('possibleDuplicate', 'issueDate', range);
export const stuckSales = (range: Range) => waiting('stuckSale', 'soldOn', range);
export const unmatchedMoney = (range: Range) => waiting('bankTransaction', 'bookedOn', range);
