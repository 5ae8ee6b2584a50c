import { draftCancellation } from '../../domain/corrections/draft-cancellation.js';
import { draftContextOf } from '../../tenants/settings.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { CancellationDto } from './correction.dto.js';
import { accountToCorrect } from './succession.js';

export const CANCEL: KeyedAction<CancellationDto> = {
  name: 'cancellation',
  dto: CancellationDto,
  plan: (request, { key, invoiceId }) => ({
    async decide(book) {
      const { invoice, corrections } = await accountToCorrect(book, invoiceId);
      const draft = draftCancellation(invoice, corrections, request, draftContextOf(book.tenant, book.today));
      return { invoiceId: book.issue(draft, { idempotencyKey: key }).invoice.id };
    },
  }),
};
