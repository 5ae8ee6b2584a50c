import { draftInvoice } from '../domain/draft-invoice.js';
import { isPaymentIntent } from '../domain/payment-rules.js';
import { Problem } from '../http/problem.js';
import { draftContextOf } from '../tenants/settings.js';
import { InvoiceDto } from './invoice.dto.js';
import type { LookAlike } from '../books/look-alikes.js';
import type { KeyedAction } from '../books/keyed/keyed-action.js';
import type { Warning } from '../books/stored-invoice.js';

export const ISSUE_INVOICE: KeyedAction<InvoiceDto> = {
  name: 'invoice',
  dto: InvoiceDto,
  plan(request, { tenant, today, key }) {
    const draft = draftInvoice(request, draftContextOf(tenant, today));
    const draftJson = JSON.stringify(draft);
    const references = draft.payments.map(({ reference }) => reference);
    const aliasKeys = [...(request.aliasKeys ?? []), ...references.filter(isPaymentIntent)];
    return {
      aliasKeys,
      grossCents: draft.totals.grossCents,
      lookAlikesOf: [draft],
      decide(book) {
        const twin = book.lookAlikeOf(draft);
        if (twin?.source === 'stripe' && !request.distinctSale) {
          // None of the request's keys is known, so any payment that it names is another one.
          const namesPayment = references.some(Boolean) || [key, ...aliasKeys].some(isPaymentIntent);
          if (!namesPayment) throw possibleDuplicate(twin);
        }
        const warnings: Warning[] = twin ? [{ code: 'POSSIBLE_DUPLICATE', invoiceNumber: twin.number }] : [];
        const { id: invoiceId, number } = book.issue(draft, { idempotencyKey: key, warnings, draftJson }).invoice;
        if (twin) {
          const detail = `${number} has the recipient, date and total of ${twin.number}. Cancel one, or dismiss this.`;
          const subject = { invoiceId, number, duplicateOfId: twin.id, duplicateOf: twin.number };
          book.raise({ kind: 'possibleDuplicate', key: invoiceId, detail, subject });
        }
        return { invoiceId };
      },
    };
  },
};

function possibleDuplicate({ id, number }: LookAlike): Problem {
  const detail =
    `${number}, issued from a Stripe event, has the same recipient, date and total. ` +
    "If it is this sale, add Stripe's pi_ id to aliasKeys. If it is not, send distinctSale: true.";
  return new Problem(409, 'POSSIBLE_DUPLICATE', detail, { invoiceId: id });
}
