import { hasOwnAccount, type Payment, type WriteOffReason } from '../../account.js';
import type { Day } from '../../calendar.js';
import { kindOf } from '../../document-kinds.js';
import type { Invoice } from '../../invoice.js';
import { sumOf } from '../../money.js';
import { writeOffReasonsOf } from '../../write-offs.js';
import { less, negated, partsOf, plus, portion, totalOf, type Part } from './parts.js';

/** An invoice with its corrections and replacements, and the payments on all of them, each oldest first. */
export interface History {
  documents: Invoice[];
  payments: Payment[];
}

/** Money received or paid back, or with a reason a write-off. */
export interface Settlement {
  day: Day;
  cents: number;
  reason?: WriteOffReason;
}

/** A sale as one of its invoices states it, as if that had been its invoice from the start. */
export interface Sale {
  invoice: Invoice;
  /** Of the first invoice. */
  issueDate: Day;
  /** Before any credit. */
  invoiced: Part[];
  /** Without the cancellations that belong to a replacement. */
  credits: { document: Invoice; parts: Part[] }[];
  settlements: Settlement[];
}

export const isOss = (sale: Sale) => sale.invoiced.some(({ label }) => label.taxCase === 'oss');

/** A document's parts as the books count them: a correction's are negative. */
export function signedParts(document: Invoice, groups = document.vatBreakdown): Part[] {
  const parts = partsOf(document, groups);
  return kindOf(document).sign > 0 ? parts : negated(parts);
}

/** The down payments that a final invoice deducts, or that its cancellation frees (negative). */
export function deductedParts(document: Invoice): Part[] {
  const groups = document.deducts?.flatMap((deduction) => deduction.vatBreakdown);
  return groups ? plus([], signedParts(document, groups)) : [];
}

/** The cancellation that was issued together with a replacement. */
export function makesWay({ type, corrects }: Invoice, documents: Invoice[]): boolean {
  return type === 'cancellation' && documents.some(({ replaces }) => replaces?.id === corrects?.id);
}

/** The sale as each of its invoices states it. The last one stands. */
export function versionsOf({ documents, payments }: History): Sale[] {
  const invoices = documents.filter(hasOwnAccount);
  const settlements = invoices.flatMap((invoice) => settlementsOn(invoice, payments));
  let credits: Sale['credits'] = [];
  return invoices.map((invoice) => {
    // A replacement lists only what earlier credits have left.
    const invoiced = credits.reduce((sum, { parts }) => less(sum, parts), signedParts(invoice));
    const own = documents.filter((other) => other.corrects?.id === invoice.id && !makesWay(other, documents));
    credits = credits.concat(own.map((document) => ({ document, parts: signedParts(document) })));
    return { invoice, issueDate: invoices[0]!.issueDate, invoiced, credits, settlements };
  });
}

/** Money counts on the day it moved, even if that day was closed by then. A pair that is carried over moves nothing. */
function settlementsOn(invoice: Invoice, payments: Payment[]): Settlement[] {
  const own = payments.filter(({ invoiceId }) => invoiceId === invoice.id);
  const reasons = own.some(({ method }) => method === 'writeOff') ? writeOffReasonsOf(invoice, own) : [];
  return own.flatMap(({ carriedOver, paidOn, bookedOn, amountCents }, index) => {
    const reason = reasons[index];
    return carriedOver ? [] : { day: reason ? bookedOn : paidOn, cents: amountCents, reason };
  });
}

/** Where a sale stands at the end of a day. */
export class Standing {
  /** -1 where the seller is the one who pays. */
  readonly sign: number;
  /** What is still invoiced after credits. */
  readonly credited: Part[];
  readonly moneyCents: number;
  readonly cashDiscountCents: number;
  readonly badDebtCents: number;
  /** What is still invoiced after credits and write-offs. */
  readonly owed: Part[];

  constructor(
    private readonly sale: Sale,
    day: Day,
  ) {
    const settled = (reason?: WriteOffReason) =>
      sumOf(sale.settlements, (entry) => (entry.reason === reason && entry.day <= day ? entry.cents : 0));
    this.sign = totalOf(sale.invoiced) < 0 ? -1 : 1;
    this.credited = sale.credits.reduce(
      (sum, { document, parts }) => (document.issueDate <= day ? plus(sum, parts) : sum),
      sale.invoiced,
    );
    this.moneyCents = settled();
    this.cashDiscountCents = settled('cashDiscount');
    this.badDebtCents = settled('badDebt');
    this.owed = this.paidBy(totalOf(this.credited) - this.cashDiscountCents - this.badDebtCents);
  }

  get afterCashDiscount(): Part[] {
    return this.paidBy(totalOf(this.credited) - this.cashDiscountCents);
  }

  /** Money pays first for what is still invoiced, then for what was credited. Any more is no one's revenue. */
  paidBy(cents: number): Part[] {
    const paid = portion(cents, this.credited);
    const beyond = cents - totalOf(this.credited);
    return this.sign * beyond > 0 ? plus(paid, portion(beyond, less(this.sale.invoiced, this.credited))) : paid;
  }
}
