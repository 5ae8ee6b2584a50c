import { draftReplacement } from '../../domain/corrections/draft-replacement.js';
import { patternFor } from '../../numbering/counters.js';
import { draftContextOf } from '../../tenants/settings.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { ReplacementDto } from './correction.dto.js';
import { accountToCorrect } from './succession.js';

export const REPLACE: KeyedAction<ReplacementDto> = {
  name: 'replacement',
  dto: ReplacementDto,
  plan: (request, { key, invoiceId }) => ({
    async decide(book) {
      const old = await accountToCorrect(book, invoiceId);
      const { cancellation, replacement } = draftReplacement(old, request, draftContextOf(book.tenant, book.today));
      // Refuses before the cancellation is written, which spares the group a rollback.
      patternFor(book.tenant, replacement);

      book.issue(cancellation, { idempotencyKey: key });
      const { id } = book.issue(replacement, { idempotencyKey: key }).invoice;
      for (const payment of old.payments.slice()) {
        const moved = { ...payment, bookedOn: replacement.issueDate, carriedOver: true };
        book.recordPayment(invoiceId, { ...moved, amountCents: 0 - payment.amountCents });
        book.recordPayment(id, moved);
      }
      return { invoiceId: id };
    },
  }),
};
