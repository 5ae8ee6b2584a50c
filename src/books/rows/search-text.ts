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
  if (recipient.tradingName) fields.push(recipient.tradingName);
  return folded(fields.join('\t'));
}

/** The recipient's name, e-mail address and customer number in a search text. */
export function recipientPartOf(searchText: string): string {
  return searchText.split('\t', 5).slice(2).join('\t');
}
