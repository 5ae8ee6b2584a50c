import { draftExternalCredit } from '../../domain/corrections/draft-external-credit.js';
import { isStripeReference } from '../../domain/payment-rules.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { draftContextOf } from '../../tenants/settings.js';
import type { Book } from '../../books/book.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { ExternalCreditDto, type CorrectedInvoiceDto } from './correction.dto.js';

export const CREDIT_EXTERNAL: KeyedAction<ExternalCreditDto> = {
  name: 'externalCredit',
  dto: ExternalCreditDto,
  plan(request, { tenant, today, key }) {
    const draft = draftExternalCredit(request, draftContextOf(tenant, today));
    const refunds = draft.payments.map(({ reference }) => reference).filter(isStripeReference);
    return {
      aliasKeys: [...(request.aliasKeys ?? []), ...refunds],
      grossCents: draft.totals.grossCents,
      async decide(book) {
        await refuseOwnInvoice(book, request.corrects);
        return { invoiceId: book.issue(draft, { idempotencyKey: key }).invoice.id };
      },
    };
  },
};

/** This route knows no limit to a credit, so it must not reach an invoice that has one. */
async function refuseOwnInvoice({ manager, tenant }: Book, { number }: CorrectedInvoiceDto): Promise<void> {
  const sql = 'SELECT id FROM invoices WHERE tenant_id = $1 AND number = $2';
  const [own] = await manager.query<{ id: string }[]>(sql, [tenant.id, number]);
  if (!own) return;
  const message = `${number} was issued here. Use POST /v1/invoices/${own.id}/credit-notes.`;
  throw new RuleViolation(RULE_VIOLATION, [{ path: 'corrects.number', message }]);
}
