import type { Day } from '../../calendar.js';
import { dayOf, entriesSince, isPayment, withEntry } from './entries.js';
import { hasAny, Movements, type Movement } from './movements.js';
import { addOssQuarters, type OssQuarters } from './oss-quarters.js';
import { isInReturns } from './parts.js';
import { daysOf, later, quarterOf } from './periods.js';
import { versionsOf, type History } from './sale.js';
import { VAT_BASES } from './taxable.js';

/** A movement that was recorded after its day was closed, or with a `quarter` one that corrects that OSS return. */
export interface Amendment extends Movement {
  bookedOn: Day;
  quarter?: string;
}

/** What the entries of a sale since `before` amend. */
export function amendmentsSince(before: History, history: History, closedThrough: Day | null): Amendment[] {
  const amendments: Amendment[] = [];
  const entries = entriesSince(before, history);
  let [from, to, bookedOn, corrects] = [before, before, '', false];
  for (const [index, entry] of entries.entries()) {
    to = withEntry(to, entry);
    bookedOn = later(bookedOn, dayOf(entry));
    corrects ||= !isPayment(entry) && to.documents.length > 1;
    // Entries of one day are one step, so a cancellation and its replacement amend only what differs.
    if (entries[index + 1] && dayOf(entries[index + 1]!) <= bookedOn) continue;

    const [movements, quarters]: [Movements, OssQuarters] = [new Movements(), new Map()];
    for (const [state, times] of [[to, 1] as const, [from, -1] as const]) {
      const versions = versionsOf(state);
      if (closedThrough) movements.addSale(state, versions, times);
      addOssQuarters(quarters, versions, times);
    }
    amendments.push(...lateAmong(movements, bookedOn, closedThrough));
    amendments.push(...ossCorrections(quarters, (quarter) => corrects || isOver(quarter, closedThrough), bookedOn));
    [from, corrects] = [to, false];
  }
  return amendments;
}

export const isOver = (period: string, closedThrough: Day | null) => daysOf(period).to <= (closedThrough ?? '');

export function lateAmong(movements: Movements, bookedOn: Day, closedThrough: Day | null): Amendment[] {
  return movements
    .list()
    .filter((moved) => moved.day <= (closedThrough ?? '') && isInReturns(moved.label) && hasAny(moved, VAT_BASES))
    .map((movement) => ({ ...movement, bookedOn }));
}

/** What belongs to an earlier quarter than the one it is filed in. A quarter that `isFiled` takes nothing more. */
export function ossCorrections(quarters: OssQuarters, isFiled: (quarter: string) => boolean, today: Day): Amendment[] {
  return [...quarters].flatMap(([quarter, movements]) =>
    movements.list().flatMap((movement) => {
      const bookedOn = isFiled(quarter) ? later(movement.day, today) : movement.day;
      return quarter < quarterOf(bookedOn) ? { ...movement, bookedOn, quarter } : [];
    }),
  );
}
