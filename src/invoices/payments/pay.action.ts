import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import type { Payment } from '../../domain/account.js';
import { draftPayment } from '../../domain/draft-payment.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import { checkPeriodOpen } from '../../numbering/counters.js';
import { ISSUE_INVOICE } from '../issue-invoice.action.js';
import { knownReferences } from '../reference-forms.js';
import { PaymentDto } from './payment.dto.js';
import { checkDirection, recordedOn, refuseIfRecorded, saleConflict } from '../recorded-once.js';

/** `invoiceId` is the replacement's, if the invoice has been replaced. */
export interface PaymentAnswer extends Payment, IdempotencyFlags {
  idempotencyKey: string;
}

export const PAY: KeyedAction<PaymentDto> = {
  name: 'payment',
  dto: PaymentDto,
  plan(request, { key, invoiceId }) {
    const { reference, amountCents, distinctSale } = request;
    const references = knownReferences([reference]);
    // A provider's payment names its sale, so that nobody can issue a second invoice for it.
    const keys = knownReferences(references, 'payment').map((id) => ({ scope: ISSUE_INVOICE.name, key: id }));
    return {
      keys,
      references,
      async decide(book) {
        const succession = await book.succession(invoiceId);
        const account = succession.at(-1)!;
        const { id } = account.invoice;
        const known = references[0] && recordedOn(account, references[0], amountCents);
        if (known) return { invoiceId: id, status: 200, answer: { ...known, idempotencyKey: key } };
        if (!distinctSale) await refuseIfRecorded(book, references);

        const payment = draftPayment(account, request, book.today);
        checkDirection(reference, amountCents, 'amountCents');
        checkPeriodOpen(book.tenant, payment.paidOn, 'paidOn');
        for (const saleKey of keys) {
          const sale = book.key(saleKey);
          if (!sale) book.bindKey({ ...saleKey, invoiceId: id, firstStatus: 200 });
          else if (
            sale.invoiceId &&
            !distinctSale &&
            !succession.some(({ invoice }) => invoice.id === sale.invoiceId)
          ) {
            throw saleConflict(`${reference} is the key of another invoice.`, sale.invoiceId);
          }
        }
        return { invoiceId: id, answer: { ...book.recordPayment(id, payment), idempotencyKey: key } };
      },
    };
  },
};
