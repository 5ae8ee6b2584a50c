import { addDays } from '../domain/calendar.js';
import { kindOf } from '../domain/document-kinds.js';
import { isPaidByTransfer } from '../domain/how-to-pay.js';
import type { Draft } from '../domain/invoice.js';
import { present } from './remarks.js';
import type { Wording } from './wording.js';

/** XRechnung's line for a cash discount (BR-DE-18). A seller who gives several writes them into `paymentTerms`. */
export const SKONTO_LINE = /^#SKONTO#TAGE=(\d{1,3})#PROZENT=(\d{1,2}\.\d\d)#$/;

export function asksForTransfer(draft: Draft): boolean {
  return isPaidByTransfer(draft) && draft.seller.iban !== undefined;
}

/** The terms in words, the same on the page and in the XML. */
export function paymentTerms(draft: Draft, wording: Wording): string {
  const { words } = wording;
  const { totals, cashDiscount } = draft;
  const skonto = (days: number, percent: number) =>
    percent > 0 && words.termsCashDiscount(wording.percent(percent), wording.day(addDays(draft.issueDate, days)));
  const own = (draft.paymentTerms?.split('\n') ?? []).map((line) => {
    const [, days, percent] = SKONTO_LINE.exec(line.trim()) ?? [];
    return days ? skonto(Number(days), Number(percent)) : line;
  });
  const discount = totals.dueCents > 0 && cashDiscount && skonto(cashDiscount.days, cashDiscount.percent);
  return present(whatIsDue(draft, wording), ...own, discount).join('\n') || words.termsAsAgreed;
}

function whatIsDue(draft: Draft, wording: Wording): string | undefined {
  const { words } = wording;
  const { totals, dueDate, directDebit, paymentTerms } = draft;
  const { grossCents, paidCents, dueCents } = totals;
  if (!kindOf(draft).canBePaid) return grossCents < 0 ? words.termsCreditWithdrawn : words.termsCorrection;
  if (dueCents < 0) return (grossCents < 0 ? words.termsInYourFavour : words.termsOverpaid)(wording.money(-dueCents));
  if (dueCents === 0) return paidCents > 0 ? words.termsPaid : words.termsNothingDue;
  if (directDebit) return words.termsDirectDebit(wording.money(dueCents), dueDate && wording.day(dueDate));
  if (dueDate) return words.termsDue(wording.day(dueDate));
  return paymentTerms ? undefined : words.termsAsAgreed;
}
