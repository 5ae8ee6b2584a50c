import type { Payment } from '../../domain/account.js';
import type { Period } from '../../domain/calendar.js';
import type { Invoice } from '../../domain/invoice.js';
import type { LedgerHead } from '../../ledger/ledger.js';
import type { Link } from '../verify/chain-check.js';
import type { HashedInvoice, HashedPayment } from './gobd-tables.js';

// The part of a GoBD export that proves its tables. docs/hash-format.md describes it for auditors.

export const EXPORT_FORMAT = 2;
export const MANIFEST_FILE = 'manifest.json';
export const CHAIN_FILES = { documents: 'chain-documents.txt', payments: 'chain-payments.txt' };

/** An unbroken part of a chain: the links after `before`, up to and including `last`. */
export interface Stretch {
  before: Link;
  last: Link;
}

export interface Manifest extends Period {
  format: number;
  createdAt: string;
  documents: Stretch;
  payments: Stretch;
  /** The ends of the whole ledger when the export began. */
  head: Omit<LedgerHead, 'version'>;
}

/** JSON text holds neither a tab nor a line feed. What follows it is not hashed. */
export function chainLine({ position, hash }: Link, text: string, ...notes: string[]): string {
  return `${[position, hash, text, ...notes].join('\t')}\n`;
}

export function parseChainLine(line: string): Link & { text: string; notes: string[] } {
  const [position, hash = '', text = '', ...notes] = line.split('\t');
  return { position: Number(position), hash, text, notes };
}

export function invoiceOf(text: string, hash: string): HashedInvoice {
  return Object.assign(JSON.parse(text) as Invoice, { hash });
}

const PAYMENT_FIELDS =
  'position id invoiceId amountCents method paidOn bookedOn reference carriedOver createdAt provider reason'.split(' ');

/** The reverse of `paymentText`. */
export function paymentOf(text: string): Payment {
  const cells = JSON.parse(text) as unknown[];
  return Object.fromEntries(PAYMENT_FIELDS.map((name, index) => [name, cells[index]])) as unknown as Payment;
}

/** A stretch also holds what was recorded in between for other periods. The tables leave that out. */
export function isListed({ from, to }: Manifest, entry: HashedInvoice | HashedPayment): boolean {
  const day = 'bookedOn' in entry ? entry.bookedOn : entry.issueDate;
  return day >= from && day <= to;
}
