import type { Day } from '../../../domain/calendar.js';
import type { Trust } from './mentions.js';

export const STATUSES = ['matched', 'suggested', 'unmatched', 'ignored'] as const;
export type BankStatus = (typeof STATUSES)[number];

export type BankReason =
  | 'number'
  | 'cashDiscount'
  | 'recorded'
  | 'refund'
  | 'directDebit'
  | 'returnedDebit'
  | 'payout'
  | 'byHand'
  | 'partPayment'
  | 'overpayment'
  | 'lateCashDiscount'
  | 'alreadyPaid'
  | 'ambiguous'
  | 'uncertainNumber'
  | 'swappedDigits'
  | 'nameAndAmount'
  | 'otherCurrency'
  | 'possibleRepeat'
  | 'undone'
  | 'itemised';

/** The part of a bank transaction that belongs to one invoice. */
export interface Allocation {
  invoiceId: string;
  number: string;
  recipientName?: string;
  /** What was open before. */
  openCents: number;
  /** In the invoice's currency. */
  amountCents: number;
  /** Written off as Skonto. */
  cashDiscountCents?: number;
  /** Paid on top, as a reminder asked. */
  feeCents?: number;
  interestCents?: number;
  paymentId?: string;
  /** The payment had been recorded by hand, and is only linked. */
  recorded?: boolean;
  /** The direct debit that it collects or returns. */
  debitId?: string;
}

export interface Verdict {
  status: BankStatus;
  reason?: BankReason;
  /** Booked if it is matched, and else suggested. */
  allocations: Allocation[];
  payoutId?: string;
}

/** What matching needs to know of an invoice. */
export interface OpenItem {
  invoiceId: string;
  number: string;
  recipientName?: string;
  currency: string;
  grossCents: number;
  openCents: number;
  /** The earliest day on which anyone can have known its number. */
  knownSince: Day;
  cashDiscount?: { cents: number; until: Day };
  /** Payments that could be this transaction, and are linked to none yet. */
  recorded: { id: string; amountCents: number; paidOn: Day }[];
  /** What each of its reminders asked for on top. */
  charges: { feeCents: number; interestCents: number }[];
  /** Its direct debit, unless that was returned. */
  debit?: { id: string; amountCents: number; collectOn: Day; isCollected: boolean };
  /** Received by direct debit and not returned, also outside our runs. */
  debitedCents: number;
}

/** An invoice that one place in a text may mean. */
export interface Option<Item = OpenItem> {
  item: Item;
  trust: Trust;
  isPayer: boolean;
  /** Why it is considered, if the text does not name it. */
  guess?: 'swappedDigits' | 'nameAndAmount';
}

export function allocate(item: OpenItem, amountCents: number, more?: Partial<Allocation>): Allocation {
  const { invoiceId, number, recipientName, openCents } = item;
  return { invoiceId, number, recipientName, openCents, amountCents, ...more };
}

/** How much of the transaction it takes. */
export function centsOf({ amountCents, feeCents = 0, interestCents = 0 }: Allocation): number {
  return amountCents + feeCents + interestCents;
}
