import type { Adjustment, Draft, Line } from '../domain/invoice.js';
import type { Wording } from './wording.js';

// Sentences that the page and the XML share.

/** What a document corrects, replaces or refers to, and when the supply behind a down payment is expected. */
export function referenceRemarks(draft: Draft, wording: Wording): string[] {
  const { words } = wording;
  const { corrects, replaces, precedingInvoice: preceding, reason, deliveryDate, servicePeriod } = draft;
  const supply = () => (deliveryDate ? wording.day(deliveryDate) : servicePeriod && wording.period(servicePeriod));
  return present(
    corrects && words.corrects(corrects.number, wording.day(corrects.issueDate)),
    replaces && words.replaces(replaces.number, wording.day(replaces.issueDate)),
    preceding && words.refersTo(preceding.number, preceding.issueDate && wording.day(preceding.issueDate)),
    reason && `${words.reason}: ${reason}`,
    draft.type === 'downPayment' && words.expectedSupply(supply()),
  );
}

/** An amount as a percentage of its base, with the decimals that it takes to get the amount back. */
export function percentOfBase({ amountCents, baseCents }: Adjustment): number | undefined {
  if (baseCents === undefined || amountCents > baseCents) return undefined;
  if (baseCents === 0) return 0;
  for (let decimals = 0; ; decimals++) {
    const percent = Number(((100 * amountCents) / baseCents).toFixed(decimals));
    if (Math.round((baseCents * percent) / 100) === amountCents || decimals === 12) return percent;
  }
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
