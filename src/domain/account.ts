import type { Day } from './calendar.js';
import { kindOf, signed } from './document-kinds.js';
import { PAYMENT_METHODS, type DocumentReference, type Invoice } from './invoice.js';
import { sumOf } from './money.js';
import { badDebtCentsOf } from './write-offs.js';

export const SETTLEMENT_METHODS = [...PAYMENT_METHODS, 'writeOff'] as const;
export const WRITE_OFF_REASONS = ['cashDiscount', 'badDebt'] as const;
export type WriteOffReason = (typeof WRITE_OFF_REASONS)[number];
export const PAYMENT_STATUSES = ['open', 'overdue', 'paid', 'writtenOff', 'cancelled'] as const;
export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

/** Money received (positive) or paid back (negative), in the invoice's currency. */
export interface NewPayment {
  amountCents: number;
  method: (typeof SETTLEMENT_METHODS)[number];
  paidOn: Day;
  /** The day it counts on in reports: `paidOn`, unless it was carried over or that day was already closed. */
  bookedOn: Day;
  reference?: string;
  /** Who moved the money, such as `paypal`. */
  provider?: string;
  /** Of a write-off. Those of the first release have none: see `writeOffReasonsOf`. */
  reason?: WriteOffReason;
  /** One half of the pair that moves a payment from a replaced invoice to its replacement. No money moved. */
  carriedOver: boolean;
}

export interface Payment extends NewPayment {
  id: string;
  invoiceId: string;
  /** Its place in the tenant's chain of payments. */
  position: number;
  createdAt: string;
}

/** A document with all that has happened to it since, oldest first. */
export interface Account {
  invoice: Invoice;
  corrections: Invoice[];
  /** Includes those that came with the invoice. */
  payments: Payment[];
  replacedBy?: DocumentReference;
}

export interface Balance {
  status: Exclude<PaymentStatus, 'overdue'>;
  /** Below zero while the seller owes money back. */
  openCents: number;
  creditedCents: number;
}

/** A correction of one of our own invoices is settled on that invoice's account, and has none of its own. */
export function hasOwnAccount(document: Invoice): boolean {
  return document.corrects?.id === undefined;
}

/** Credit notes take back only a final invoice's remainder. Its down payments stay deducted until it is cancelled. */
export function keepsDeductions(invoice: Invoice, corrections: Invoice[]): boolean {
  return invoice.deducts !== undefined && !corrections.some((correction) => correction.deducts);
}

export function balanceOf({ invoice, corrections, payments }: Account): Balance {
  if (!hasOwnAccount(invoice)) return { status: 'paid', openCents: 0, creditedCents: 0 };
  const { grossCents } = invoice.totals;
  const creditedCents = corrections.reduce((sum, correction) => sum + correction.totals.grossCents, 0);
  const paidCents = payments.reduce((sum, payment) => sum + payment.amountCents, 0);
  const openCents = signed(invoice, grossCents) - creditedCents - paidCents;
  const cancelled = corrections.length > 0 && creditedCents === grossCents && !keepsDeductions(invoice, corrections);
  const unsettled = kindOf(invoice).canBePaid ? openCents > 0 : openCents < 0;
  const settled = () => (badDebtCentsOf({ invoice, payments }) > 0 ? 'writtenOff' : 'paid');
  return { status: cancelled ? 'cancelled' : unsettled ? 'open' : settled(), openCents, creditedCents };
}

/** The money that came in, less what went back. A write-off lowers the balance too, but was never received. */
export function moneyHeldOf(payments: Payment[]): number {
  return sumOf(payments, ({ method, amountCents }) => (method === 'writeOff' ? 0 : amountCents));
}

/** What the seller has to pay back. */
export function refundOwedOf(account: Account): number {
  const { openCents } = balanceOf(account);
  if (openCents >= 0) return 0;
  const { invoice, payments } = account;
  const heldCents = moneyHeldOf(payments);
  return Math.max(0, Math.min(-openCents, heldCents + Math.max(0, -signed(invoice, invoice.totals.grossCents))));
}

export function paymentStatusOf(status: Balance['status'], dueDate: Day | undefined, today: Day): PaymentStatus {
  return status === 'open' && dueDate !== undefined && dueDate < today ? 'overdue' : status;
}
