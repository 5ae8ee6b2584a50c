import type { Book } from '../../books/book.js';
import { scopeOf, type KeyedAction } from '../../books/keyed/keyed-action.js';
import { draftCreditNote } from '../../domain/corrections/draft-credit-note.js';
import { draftContextOf } from '../../tenants/settings.js';
import { knownReferences } from '../reference-forms.js';
import { accountToCorrect } from './correctable.js';
import { CreditNoteDto } from './correction.dto.js';
import { issueWithRefund } from './refund.js';

export const CREDIT: KeyedAction<CreditNoteDto> = {
  name: 'creditNote',
  dto: CreditNoteDto,
  plan(request, { key, invoiceId }) {
    const references = knownReferences([request.refund?.reference], 'refund');
    const aliasKeys = [...(request.aliasKeys ?? []), ...references];
    return {
      aliasKeys,
      references,
      grossCents: request.grossCents ?? request.expectedGrossCents,
      async decide(book) {
        const account = await accountToCorrect(book, invoiceId);
        const earlier = await creditBeforeReplacement(book, invoiceId, knownReferences([key, ...aliasKeys]));
        if (earlier) return { invoiceId: earlier, status: 200 };
        const context = draftContextOf(book.tenant, book.today);
        const draft = draftCreditNote(account.invoice, account.corrections, request, context);
        return { invoiceId: await issueWithRefund(book, account, draft, key, request.refund) };
      },
    };
  },
};

/** Keys belong to one invoice, but a provider's refund that was credited on a replaced one must not be credited again. */
async function creditBeforeReplacement(book: Book, invoiceId: string, refundIds: string[]) {
  const predecessors = (await book.succession(invoiceId)).slice(0, -1);
  const keys = predecessors.flatMap(({ invoice }) =>
    refundIds.map((key) => ({ scope: scopeOf(CREDIT.name, invoice.id), key })),
  );
  if (keys.length > 0) await book.lookUp({ keys });
  const creditId = keys.map((key) => book.key(key)?.invoiceId).find(Boolean);
  return creditId && (await book.account(creditId)).invoice.id;
}
