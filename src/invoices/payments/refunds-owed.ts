import type { EventListener } from '../../books/ledger-event.js';
import { refundOwedOf } from '../../domain/account.js';
import { formatDecimal } from '../../domain/money.js';

const REFUND_OWED = 'refundOwed';

/** Keeps an entry on the attention list for as long as an account owes the buyer money. */
export const followRefundsOwed: EventListener = (book) => {
  for (const account of book.touched) {
    const { id: invoiceId, number, currency } = account.invoice;
    const amountCents = refundOwedOf(account);
    if (amountCents > 0) {
      const detail =
        `The buyer of ${number} is owed ${formatDecimal(amountCents, currency)} ${currency}. ` +
        'Pay it back, and record that as a negative payment.';
      book.raise({ kind: REFUND_OWED, key: invoiceId, detail, subject: { invoiceId, number, amountCents, currency } });
    } else if (account.invoice.totals.grossCents < 0 || account.payments.some((payment) => payment.amountCents < 0)) {
      // Nothing else ends such a debt, which spares an ordinary payment this write.
      book.settle(REFUND_OWED, invoiceId);
    }
  }
};
