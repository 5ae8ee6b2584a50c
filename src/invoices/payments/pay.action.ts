import type { Payment } from '../../domain/account.js';
import { draftPayment } from '../../domain/draft-payment.js';
import { isPaymentIntent, isStripeReference } from '../../domain/payment-rules.js';
import { Problem } from '../../http/problem.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import { checkPeriodOpen } from '../../numbering/counters.js';
import type { StoredAccount } from '../../books/accounts.js';
import { currentAccount } from '../corrections/succession.js';
import { ISSUE_INVOICE } from '../issue-invoice.action.js';
import type { Book } from '../../books/book.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { invoiceIdOfReference } from '../stripe-references.js';
import { PaymentDto } from './payment.dto.js';

/** `invoiceId` is the replacement's, if the invoice has been replaced. */
export interface PaymentAnswer extends Payment, IdempotencyFlags {
  idempotencyKey: string;
}

export const PAY: KeyedAction<PaymentDto> = {
  name: 'payment',
  dto: PaymentDto,
  plan(request, { key, invoiceId }) {
    const { reference, amountCents } = request;
    // A Stripe payment names its sale, so that nobody can issue a second invoice for it.
    const saleKey = isPaymentIntent(reference) ? { scope: ISSUE_INVOICE.name, key: reference } : undefined;
    return {
      keys: saleKey && [saleKey],
      async decide(book) {
        const account = await currentAccount(book, invoiceId);
        const { id } = account.invoice;
        const known = isStripeReference(reference) && (await recordedAlready(book, account, reference, amountCents));
        if (known) return { invoiceId: id, status: 200, answer: { ...known, idempotencyKey: key } };

        const payment = draftPayment(account, request, book.today);
        checkPeriodOpen(book.tenant, payment.paidOn, 'paidOn');
        const sale = saleKey && book.key(saleKey);
        if (sale?.invoiceId && (await currentAccount(book, sale.invoiceId)) !== account) {
          throw conflict(`${reference} is the key of another invoice.`, sale.invoiceId);
        }
        if (saleKey && !sale) book.bindKey({ ...saleKey, invoiceId: id, firstStatus: 200 });
        return { invoiceId: id, answer: { ...book.recordPayment(id, payment), idempotencyKey: key } };
      },
    };
  },
};

/** The same payment, reported before under another key or by Stripe. Throws if it was recorded differently. */
async function recordedAlready(book: Book, account: StoredAccount, reference: string, amountCents: number) {
  const own = account.payments.find((payment) => payment.reference === reference);
  if (own?.amountCents === amountCents) return own;
  if (own) throw conflict(`${reference} is recorded already, with ${own.amountCents} cents.`, own.invoiceId);

  await book.flush();
  const otherId = await invoiceIdOfReference(book.manager, book.tenant.id, reference);
  if (otherId) throw conflict(`${reference} is recorded already, on another invoice.`, otherId);
  return undefined;
}

function conflict(detail: string, invoiceId: string): Problem {
  return new Problem(409, 'SALE_CONFLICT', detail, { invoiceId });
}
