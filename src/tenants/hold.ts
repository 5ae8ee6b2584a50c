import { DAY_MS } from '../domain/calendar.js';
import { Problem } from '../http/problem.js';

/** The database was set back, so documents may have left the house that it does not know. */
export interface Hold {
  /** `einmal restore`; books that are behind what an instance has seen; tables in another place; a new timeline. */
  cause: 'restore' | 'rewind' | 'copy' | 'failover';
  /** The books are whole up to this instant. */
  since: string;
  heldAt: string;
}

/** What a lifted hold leaves behind: the time in which documents may have been lost, and the keys of those that were. */
export interface Loss {
  since: string;
  until: string;
  keys: string[];
}

export interface HoldState {
  hold: Hold | null;
  losses: Loss[];
}

/** Background work is tried for this long, so a sale from before a backup may have got its document after it. */
const LONGEST_DELAY_MS = 3 * DAY_MS;
const RETRY_AFTER_SECONDS = 60;

const lostKeysOf = new WeakMap<Loss[], Set<string>>();

/** Throws unless a new document with these keys may draw a number. */
export function checkMayIssue({ hold, losses }: HoldState, keys: string[]): void {
  if (hold) {
    const detail = `The database was set back to ${hold.since}. An admin must name the last numbers that were issued.`;
    throw new Problem(503, 'RESTORE_UNCONFIRMED', detail, {}, RETRY_AFTER_SECONDS);
  }
  if (losses.length === 0) return;
  const lostKeys = lostKeysOf.getOrInsertComputed(losses, () => new Set(losses.flatMap((loss) => loss.keys)));
  const lost = keys.find((key) => lostKeys.has(key));
  if (lost) throw invoiceLost(lost);
}

export function invoiceLost(key: string): Problem {
  return new Problem(409, 'INVOICE_LOST', `"${key}" had a document already, which was lost in a restore.`);
}

/** Whether something that fell due at this instant, and has no document, may have had one that was lost. */
export function mayBeLost({ losses }: HoldState, dueAt: number): boolean {
  return losses.some(({ since, until }) => Date.parse(since) - LONGEST_DELAY_MS <= dueAt && dueAt <= Date.parse(until));
}
