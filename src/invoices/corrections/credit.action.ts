import { draftCreditNote } from '../../domain/corrections/draft-credit-note.js';
import { isStripeReference } from '../../domain/payment-rules.js';
import { draftContextOf } from '../../tenants/settings.js';
import type { StoredAccount } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import { scopeOf, type KeyedAction } from '../../books/keyed/keyed-action.js';
import { CreditNoteDto } from './correction.dto.js';
import { accountToCorrect, predecessorsOf } from './succession.js';

export const CREDIT: KeyedAction<CreditNoteDto> = {
  name: 'creditNote',
  dto: CreditNoteDto,
  plan: (request, { key, invoiceId }) => ({
    aliasKeys: request.aliasKeys,
    grossCents: request.grossCents ?? request.expectedGrossCents,
    async decide(book) {
      const account = await accountToCorrect(book, invoiceId);
      const refunds = [key, ...(request.aliasKeys ?? [])].filter(isStripeReference);
      const earlier = await creditBeforeReplacement(book, account, refunds);
      if (earlier) return { invoiceId: earlier, status: 200 };
      const context = draftContextOf(book.tenant, book.today);
      const draft = draftCreditNote(account.invoice, account.corrections, request, context);
      return { invoiceId: book.issue(draft, { idempotencyKey: key }).invoice.id };
    },
  }),
};

/** Keys belong to one invoice, but a Stripe refund that was credited on a replaced one must not be credited again. */
async function creditBeforeReplacement(book: Book, account: StoredAccount, refundIds: string[]) {
  const predecessors = refundIds.length > 0 ? await predecessorsOf(book, account) : [];
  const keys = predecessors.flatMap((id) => refundIds.map((key) => ({ scope: scopeOf(CREDIT.name, id), key })));
  if (keys.length > 0) await book.lookUp({ keys });
  return keys.map((key) => book.key(key)?.invoiceId).find(Boolean);
}
