import { newId } from '../../database/ids.js';
import { addDays, dayIn, type Day } from '../../domain/calendar.js';
import type { NewOperation } from '../../operations/operation.js';
import type { Lead } from '../source.js';

const QUARTER_HOUR_MS = 900_000;

export const saleKindOf = (source: string) => `${source}.sale`;
export const syncKindOf = (source: string) => `${source}.sync`;

/** Look at the sale that an object belongs to, and bring the books in line with it. */
export interface SaleWork extends Lead {
  /** A look at the sale after this instant makes the work needless. The operation's creation, unless given. */
  since?: string;
  /** The news is in our own books, so no other look makes it needless. */
  isForced?: boolean;
}

/** Read a source's lists, and look at every sale that they have news of. */
export interface SyncWork {
  /** Absent once every list is read. */
  walk?: unknown;
  /** Also look again at sales that were skipped or need attention, as the settings may have changed. */
  thorough: boolean;
  queued: number;
  /** A sweep goes back 35 days. */
  regular?: 'sync' | 'sweep';
  isBegun?: boolean;
}

export function saleWork(source: string, payload: SaleWork, correlationId: string): NewOperation {
  return { id: newId(), kind: saleKindOf(source), payload, correlationId };
}

/** Every zone is less than a day from UTC, by whole quarters of an hour. */
export function startOf(day: Day, timeZone: string): number {
  let instant = Date.parse(addDays(day, -1));
  while (dayIn(timeZone, instant) < day) instant += QUARTER_HOUR_MS;
  return Math.max(0, instant);
}
