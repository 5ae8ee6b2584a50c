import type { Invoice } from '../../domain/invoice.js';

/** Text as it is compared. A card holder's name often comes in capitals, and a pasted one with odd spaces. */
export function folded(text: string): string {
  const lower = text.toLowerCase();
  return /  |[^ -~À-ÿ\t]/.test(lower) ? lower.replace(/\p{Zs}{2,}|[^\P{Zs} ]/gu, ' ') : lower;
}

/** What `q` searches. No field holds a tab, so no match can span two of them. Verification compares stored rows by it. */
export function searchTextOf({ number, idempotencyKey, recipient, orderReference, payments }: Invoice): string {
  const fields = [number, idempotencyKey, recipient.name, recipient.email, recipient.customerNumber, orderReference];
  for (const { reference } of payments) if (reference !== idempotencyKey) fields.push(reference);
  return folded(fields.join('\t'));
}
