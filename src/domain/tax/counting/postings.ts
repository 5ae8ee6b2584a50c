import { hasOwnAccount, type WriteOffReason } from '../../account.js';
import type { Day } from '../../calendar.js';
import type { Invoice } from '../../invoice.js';
import { sumOf, toEurCents } from '../../money.js';
import { isEcSale, isNothing, labelOf, less, negated, plus, totalOf, type Label, type Part } from './parts.js';
import { earlier, later, monthOf } from './periods.js';
import { deductedParts, makesWay, printedParts, Standing, type History, type Sale } from './sale.js';
import { dueDays, lastSupplyDay } from './supply-days.js';
import { overstatedBy } from './taxable.js';

/**
 * `requested` is a down payment's invoice, which no account shows. `advance` is its money, and `deducted` its release
 * by the final invoice.
 */
export type PostingKind = 'revenue' | 'requested' | 'deducted' | 'advance' | WriteOffReason;

/** The kinds that add up to a document as it is printed. */
export const PRINTED_KINDS: PostingKind[] = ['revenue', 'requested', 'deducted'];

/** An amount that raises what the buyer owes, or lowers it. */
export interface Posting {
  kind: PostingKind;
  part: Part;
  /** Where the VAT counts in another month than the posting's. */
  period?: { suppliedOn: Day; countsOn: Day };
}

const FOR_EVER = '9999-12-31';
const WITHOUT_VAT = labelOf('passThrough', 0);

const posted = (kind: PostingKind, parts: Part[]): Posting[] =>
  parts.map((part) => ({ kind, part, period: undefined }));

function printedPostings(document: Invoice, sale: Sale): Posting[] {
  const parts = printedParts(document, sale);
  if (sale.invoice.type === 'downPayment') return posted('requested', parts);
  if (!document.deducts) return posted('revenue', parts);
  const deducted = deductedParts(document);
  return [...posted('revenue', plus(parts, deducted)), ...posted('deducted', negated(deducted))];
}

/** A document's postings, each with the day on which it counts as far as that was known when it was issued. */
export function documentPostings(document: Invoice, history: History, versions: Sale[]): Posting[] {
  const id = hasOwnAccount(document) ? document.id : document.corrects?.id;
  const index = versions.findIndex(({ invoice }) => invoice.id === id);
  const sale = versions[index]!;
  const isCredit = !hasOwnAccount(document) && !makesWay(document, history.documents);
  const [old, next] = hasOwnAccount(document) ? [versions[index - 1], sale] : [sale, versions[index + 1]];
  // Overstated VAT is put right in the month of its correction, any other change in the sale's own.
  const staysOnItsDate = isCredit || (old && next && overstatedBy(old, next) > 0);

  const postings = printedPostings(document, sale);
  for (const posting of postings) {
    const { label } = posting.part;
    const day = countsInFullOn(sale, label, history, document.createdAt);
    const countsOn = staysOnItsDate ? later(day, document.issueDate) : day;
    if (countsOn === document.issueDate || monthOf(countsOn) === monthOf(document.issueDate)) continue;
    posting.period = { suppliedOn: lastSupplyDay(sale, label), countsOn };
  }
  return postings;
}

function countsInFullOn(sale: Sale, label: Label, { payments }: History, knownAt: string): Day {
  const due = dueDays(sale, label).reduce(later);
  if (payments.every(({ paidOn }) => paidOn >= due)) return due;
  const money = payments.filter((entry) => entry.createdAt <= knownAt && entry.method !== 'writeOff');
  const isPaid = money.length > 0 && sumOf(money, (entry) => entry.amountCents) >= totalOf(sale.invoiced);
  return isPaid && !isEcSale(label.taxCase) ? earlier(due, money.map(({ paidOn }) => paidOn).reduce(later)) : due;
}

/** All that a sale's money and write-offs have done to revenue and VAT so far, beside its documents. */
export function settlementPostings(sale: Sale | undefined): Posting[] {
  const isDownPayment = sale?.invoice.type === 'downPayment';
  if (!sale || !(isDownPayment || sale.settlements.some(({ reason }) => reason))) return [];
  const standing = new Standing(sale, FOR_EVER);
  const { credited, afterCashDiscount, owed, moneyCents, cashDiscountCents, badDebtCents } = standing;
  if (isDownPayment) {
    const advance = standing.paidBy(moneyCents + cashDiscountCents);
    return [...posted('advance', advance), ...posted('cashDiscount', less(standing.paidBy(moneyCents), advance))];
  }
  /** What is written off beyond the invoice bears no VAT, but still settles the buyer's account. */
  const inAll = (cents: number, parts: Part[]) => {
    const grossCents = 0 - cents - totalOf(parts);
    const netEurCents = toEurCents(grossCents, sale.invoice.currency, sale.invoice.exchangeRate);
    return plus(parts, [{ label: WITHOUT_VAT, grossCents, vatCents: 0, netEurCents, vatEurCents: 0 }]);
  };
  return [
    ...posted('cashDiscount', inAll(cashDiscountCents, less(afterCashDiscount, credited))),
    ...posted('badDebt', inAll(badDebtCents, less(owed, afterCashDiscount))),
  ];
}

/** Kind by kind and label by label. Nothing is left of what is equal. */
export function postingsLess(postings: Posting[], others: Posting[]): Posting[] {
  const partsOfKind = (list: Posting[], kind: PostingKind) =>
    list.flatMap((one) => (one.kind === kind ? one.part : []));
  return [...new Set([...postings, ...others].map(({ kind }) => kind))].flatMap((kind) => {
    const parts = less(plus([], partsOfKind(postings, kind)), partsOfKind(others, kind));
    return posted(
      kind,
      parts.filter((part) => !isNothing(part)),
    );
  });
}
