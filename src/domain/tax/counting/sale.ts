import { hasOwnAccount, type Payment, type WriteOffReason } from '../../account.js';
import type { Day } from '../../calendar.js';
import { kindOf } from '../../document-kinds.js';
import type { Invoice } from '../../invoice.js';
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
  printed: Part[];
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

/** The same, without working them out again for the sale's own invoice. */
export const printedParts = (document: Invoice, sale: Sale) =>
  document === sale.invoice ? sale.printed : signedParts(document);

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
  const versions: Sale[] = [];
  const settlements: Settlement[] = [];
  for (const invoice of documents) {
    if (!hasOwnAccount(invoice)) continue;
    const credits = versions.at(-1)?.credits.slice() ?? [];
    const printed = signedParts(invoice);
    // A replacement lists only what earlier credits have left.
    let invoiced = printed;
    for (const { parts } of credits) invoiced = less(invoiced, parts);
    for (const document of documents) {
      if (document.corrects?.id !== invoice.id || makesWay(document, documents)) continue;
      credits.push({ document, parts: signedParts(document) });
    }
    addSettlements(settlements, invoice, payments);
    versions.push({ invoice, issueDate: documents[0]!.issueDate, printed, invoiced, credits, settlements });
  }
  return versions;
}

/** Money counts on the day it moved, even if that day was closed by then. A pair that is carried over moves nothing. */
function addSettlements(settlements: Settlement[], invoice: Invoice, payments: Payment[]): void {
  const own = payments.filter(({ invoiceId }) => invoiceId === invoice.id);
  const reasons = own.some(({ method }) => method === 'writeOff') ? writeOffReasonsOf(invoice, own) : undefined;
  own.forEach(({ carriedOver, paidOn, bookedOn, amountCents }, index) => {
    const reason = reasons?.[index];
    if (!carriedOver) settlements.push({ day: reason ? bookedOn : paidOn, cents: amountCents, reason });
  });
}

/** Where a sale stands at the end of a day. */
export class Standing {
  /** -1 where the seller is the one who pays. */
  readonly sign: number;
  /** What is still invoiced after credits. */
  readonly credited: Part[];
  readonly moneyCents: number = 0;
  readonly cashDiscountCents: number = 0;
  readonly badDebtCents: number = 0;
  /** What is still invoiced after credits and write-offs. */
  readonly owed: Part[];

  constructor(
    readonly sale: Sale,
    readonly day: Day,
  ) {
    this.sign = totalOf(sale.invoiced) < 0 ? -1 : 1;
    this.credited = sale.invoiced;
    for (const { document, parts } of sale.credits) {
      if (document.issueDate <= day) this.credited = plus(this.credited, parts);
    }
    for (const entry of sale.settlements) {
      if (entry.day > day) continue;
      if (!entry.reason) this.moneyCents += entry.cents;
      else if (entry.reason === 'badDebt') this.badDebtCents += entry.cents;
      else this.cashDiscountCents += entry.cents;
    }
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
