import type { Book } from '../../books/book.js';
import { scopeOf, type KeyedAction } from '../../books/keyed/keyed-action.js';
import { creditItemsOf } from '../../domain/corrections/credit-items.js';
import { draftCreditNote } from '../../domain/corrections/draft-credit-note.js';
import { Remainder } from '../../domain/corrections/remainder.js';
import type { CreditedQuantity } from '../../domain/invoice.js';
import { draftContextOf } from '../../tenants/settings.js';
import { saleConflict } from '../recorded-once.js';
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
      isOtherSale: (book, creditId) => refuseOtherReturn(book, invoiceId, creditId, request),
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

/** Two main keys are two returns, as they are two sales: a refund that they share does not make other goods the same. */
async function refuseOtherReturn(
  book: Book,
  invoiceId: string,
  creditId: string,
  request: CreditNoteDto,
): Promise<false> {
  const { invoice, corrections } = await book.account(invoiceId);
  const at = corrections.findIndex(({ id }) => id === creditId);
  const credit = corrections[at];
  if (credit?.source !== 'api' || !credit.credited?.quantities.length || !request.items) return false;
  const { quantities } = creditItemsOf(invoice, new Remainder(invoice, corrections.slice(0, at)), request, []);
  const goodsOf = (items: CreditedQuantity[]) =>
    items
      .map((item) => JSON.stringify(item))
      .sort()
      .join();
  if (goodsOf(quantities.map(({ item }) => item)) === goodsOf(credit.credited.quantities)) return false;
  const detail = `${credit.number} has this refund's id or alias, and other items. For a further return, leave that out.`;
  throw saleConflict(detail, creditId);
}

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
