import type { Day } from '../../../domain/calendar.js';

/** What helps to trace a payment, a direct debit or its return. */
export interface Details {
  /** A payment provider's. No two share one, which cannot be said of a bank's references. */
  uniqueId?: string;
  endToEndId?: string;
  /** The id of the file that was handed to the bank, on the entry that credits all of it. */
  batchId?: string;
  mandateId?: string;
  isReturn?: true;
  /** A returned debit without the bank's charges. */
  originalCents?: number;
}

/** One booked movement on a bank account. Money in is positive. */
export interface Transaction {
  /** The seller's own, where the file names it. */
  account?: string;
  bookedOn: Day;
  amountCents: number;
  /** What the bank booked in one line: the total of the batch, or else `amountCents`. */
  entryCents: number;
  /** What a payment provider kept of `amountCents`. */
  feeCents: number;
  currency: string;
  partyName?: string;
  partyIban?: string;
  text: string;
  details: Details;
}

export interface StatementWarning {
  code: 'BALANCE_MISMATCH';
  detail: string;
}

/** One file. `format` is such as `camt.053`, `MT940` or `PayPal CSV/11`. */
export interface StatementFile {
  format: string;
  transactions: Transaction[];
  warnings: StatementWarning[];
}

export const MAX_TRANSACTIONS = 200_000;

/** Its message names the cause, and is shown to the user. */
export class Unreadable extends Error {}

export class TooLarge extends Unreadable {}

export function checkCount(count: number): void {
  if (count > MAX_TRANSACTIONS) throw new TooLarge('It holds over 200,000 transactions. Export a shorter period.');
}

/** Runs `read`, and says where in the file a fault was. */
export function at<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) error.message = `${place}: ${error.message}`;
    throw error;
  }
}
