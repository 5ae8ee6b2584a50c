import type { StoredAccount } from '../../books/accounts.js';
import type { Book, Origin } from '../../books/book.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import type { ReplacementRequest } from '../../domain/corrections/correction-request.js';
import { draftReplacement } from '../../domain/corrections/draft-replacement.js';
import { writeOffReasonsOf } from '../../domain/write-offs.js';
import { patternFor } from '../../numbering/counters.js';
import { draftContextOf } from '../../tenants/settings.js';
import { downPaymentsToDeduct } from '../deductions.js';
import { issueJudged, judgeSale } from '../issue-sale.js';
import { accountToCorrect } from './correctable.js';
import { ReplacementDto } from './correction.dto.js';

export const REPLACE: KeyedAction<ReplacementDto> = {
  name: 'replacement',
  dto: ReplacementDto,
  plan: (request, { key, invoiceId }) => ({
    async decide(book) {
      const old = await accountToCorrect(book, invoiceId);
      return { invoiceId: (await replaceInvoice(book, old, request, { idempotencyKey: key })).invoice.id };
    },
  }),
};

/** Cancels an invoice, issues it again with the changes, and carries its payments over. It refuses before it writes. */
export async function replaceInvoice(
  book: Book,
  old: StoredAccount,
  request: ReplacementRequest,
  origin: Origin,
  { vatCharged = false } = {},
): Promise<StoredAccount> {
  const { invoice } = old;
  const kept = request.remove?.includes('deducts') ? undefined : invoice.deducts?.map(({ id }) => id);
  const downPayments = await downPaymentsToDeduct(book, request.deducts ?? kept, invoice.id);
  const context = { ...draftContextOf(book.tenant, book.today), vatCharged };
  const { cancellation, replacement } = draftReplacement(old, request, context, downPayments);
  patternFor(book.tenant, replacement);
  const verdicts = await judgeSale(book, replacement, { request, vatCharged, replaces: invoice });

  book.issue(cancellation, origin);
  const account = issueJudged(book, replacement, origin, verdicts);
  const reasons = writeOffReasonsOf(invoice, old.payments);
  old.payments.slice().forEach((payment, index) => {
    const moved = { ...payment, reason: reasons[index], bookedOn: replacement.issueDate, carriedOver: true };
    book.recordPayment(invoice.id, { ...moved, amountCents: 0 - payment.amountCents });
    book.recordPayment(account.invoice.id, moved);
  });
  return account;
}
