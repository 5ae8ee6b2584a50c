import { draftExternalCredit } from '../../domain/corrections/draft-external-credit.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { draftContextOf } from '../../tenants/settings.js';
import { idOfNumber } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { listedReferences, refuseIfRecorded, saleConflict } from '../recorded-once.js';
import { isOtherSale } from '../same-sale.js';
import { ExternalCreditDto, type CorrectedInvoiceDto } from './correction.dto.js';

export const CREDIT_EXTERNAL: KeyedAction<ExternalCreditDto> = {
  name: 'externalCredit',
  dto: ExternalCreditDto,
  plan(request, { tenant, today, key }) {
    const draft = draftExternalCredit(request, draftContextOf(tenant, today));
    const refunds = listedReferences(request.payments);
    return {
      aliasKeys: [...(request.aliasKeys ?? []), ...refunds],
      references: refunds,
      grossCents: draft.totals.grossCents,
      async isOtherSale(book, creditId) {
        const { invoice } = await book.account(creditId);
        const isOther = isOtherSale(invoice, draft);
        if (!isOther || request.distinctSale) return isOther;
        throw saleConflict(
          `${invoice.number} has this alias, and other lines. For a further credit, send distinctSale: true.`,
          creditId,
        );
      },
      async decide(book) {
        if (!request.distinctSale) await refuseIfRecorded(book, refunds);
        await refuseOwnInvoice(book, request.corrects);
        return { invoiceId: book.issue(draft, { idempotencyKey: key }).invoice.id };
      },
    };
  },
};

/** This route knows no limit to a credit, so it must not reach an invoice that has one. */
async function refuseOwnInvoice(book: Book, { number }: CorrectedInvoiceDto): Promise<void> {
  await book.flush();
  const id = await idOfNumber(book.manager, book.tenant.id, number);
  if (!id) return;
  const message = `${number} was issued here. Use POST /v1/invoices/${id}/credit-notes.`;
  throw new RuleViolation(RULE_VIOLATION, [{ path: 'corrects.number', message }]);
}
