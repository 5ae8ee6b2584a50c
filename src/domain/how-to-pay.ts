import { kindOf } from './document-kinds.js';
import type { Draft } from './invoice.js';

export function isPayable(draft: Draft): boolean {
  return kindOf(draft).canBePaid && draft.totals.dueCents > 0;
}

/** An open amount is transferred, unless the invoice names another way. */
export function isPaidByTransfer(draft: Draft): boolean {
  return isPayable(draft) && !draft.directDebit && (draft.paymentMeans?.method ?? 'transfer') === 'transfer';
}
