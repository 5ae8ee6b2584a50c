import { hash } from 'node:crypto';
import type { Payment } from '../domain/account.js';

/** What the first link of a chain takes as the hash before it. */
export const GENESIS_HASH = '0'.repeat(64);

/** The next link. Stored hashes depend on this form for ever; docs/hash-format.md describes it for auditors. */
export function chainHash(previousHash: string, text: string): string {
  return hash('sha256', `${previousHash}\n${text}`);
}

/** The text of a payment that its link covers. */
export function paymentText(payment: Payment): string {
  // The first release had neither, and its texts must stay as they are.
  const later = payment.provider || payment.reason ? [payment.provider ?? null, payment.reason ?? null] : [];
  return JSON.stringify([
    payment.position,
    payment.id,
    payment.invoiceId,
    payment.amountCents,
    payment.method,
    payment.paidOn,
    payment.bookedOn,
    payment.reference ?? null,
    payment.carriedOver,
    payment.createdAt,
    ...later,
  ]);
}
