import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { draftCancellation } from '../../domain/corrections/draft-cancellation.js';
import { draftContextOf } from '../../tenants/settings.js';
import { knownReferences } from '../reference-forms.js';
import { accountToCorrect } from './correctable.js';
import { CancellationDto } from './correction.dto.js';
import { issueWithRefund } from './refund.js';

export const CANCEL: KeyedAction<CancellationDto> = {
  name: 'cancellation',
  dto: CancellationDto,
  plan: (request, { key, invoiceId }) => ({
    references: knownReferences([request.refund?.reference]),
    async decide(book) {
      const account = await accountToCorrect(book, invoiceId);
      const context = draftContextOf(book.tenant, book.today);
      const draft = draftCancellation(account.invoice, account.corrections, request, context);
      return { invoiceId: await issueWithRefund(book, account, draft, key, request.refund) };
    },
  }),
};
