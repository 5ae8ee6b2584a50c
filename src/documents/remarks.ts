import type { Draft, Line } from '../domain/invoice.js';
import type { Wording } from './wording.js';

// Sentences that the page and the XML share.

/** What a correction corrects and why, or what a replacement replaces. */
export function referenceRemarks({ corrects, replaces, reason }: Draft, wording: Wording): string[] {
  const { words } = wording;
  return present(
    corrects && words.corrects(corrects.number, wording.day(corrects.issueDate)),
    replaces && words.replaces(replaces.number, wording.day(replaces.issueDate)),
    reason && `${words.reason}: ${reason}`,
  );
}

/** Such as "Rabatt (10 %)". */
export function withPercent(reason: string, percent: number | undefined, wording: Wording): string {
  return percent === undefined ? reason : `${reason} (${wording.percent(percent)})`;
}

export function lineDiscountReason(line: Line, wording: Wording): string {
  return withPercent(wording.words.discount, line.discountPercent, wording);
}

export function present<T>(...values: (T | undefined | false | '')[]): T[] {
  return values.filter((value): value is T => Boolean(value));
}
