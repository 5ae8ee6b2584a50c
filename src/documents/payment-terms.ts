import { addDays } from '../domain/calendar.js';
import type { Draft } from '../domain/invoice.js';
import type { Wording } from './wording.js';

export function isPayable({ type, totals }: Draft): boolean {
  return type === 'invoice' && totals.dueCents > 0;
}

export function asksForTransfer(draft: Draft): boolean {
  return isPayable(draft) && draft.seller.iban !== undefined;
}

/** The terms in words, the same on the page and in the XML. They never begin with a user's text. */
export function paymentTerms(draft: Draft, wording: Wording): string {
  const { words } = wording;
  const { totals, dueDate, cashDiscount } = draft;
  if (draft.type !== 'invoice') return words.termsCorrection;
  if (totals.dueCents < 0) return words.termsOverpaid(wording.money(-totals.dueCents));
  if (totals.dueCents === 0) return totals.paidCents > 0 ? words.termsPaid : words.termsNothingDue;

  const terms = dueDate ? words.termsDue(wording.day(dueDate)) : words.termsAsAgreed;
  if (!cashDiscount) return terms;
  const lastDay = wording.day(addDays(draft.issueDate, cashDiscount.days));
  return `${terms}\n${words.termsCashDiscount(wording.percent(cashDiscount.percent), lastDay)}`;
}
