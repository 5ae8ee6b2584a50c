import { draftInvoice } from '../../domain/draft-invoice.js';
import type { Draft } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { tryRead } from '../../http/input/input.js';
import { InvoiceDto } from '../../invoices/invoice.dto.js';
import { recipientKeyOf } from '../../books/rows/invoice-rows.js';
import { draftContextOf } from '../../tenants/settings.js';
import { attentionFor, invoiceRequestOf } from '../mapping/invoice-request.js';
import { Undecidable } from '../mapping/reasons.js';
import type { DueSale } from '../mapping/stage.js';
import { THE_INVOICE } from '../sales/sale-record.entity.js';
import type { Booking, Chain } from './booking.js';
import { belongsToAnotherSale, keysOf } from './find-invoice.js';

/** Issues the invoice of a sale that has none, or throws `Undecidable` and draws no number. */
export async function issueInvoice(booking: Booking, due: DueSale): Promise<Chain> {
  try {
    const draft = draftOf(booking, due);
    if (!booking.isDistinct(THE_INVOICE)) await refuseLookAlike(booking, draft);
    const [name] = keysOf(booking.sale);
    const account = booking.book.issue(draft, { idempotencyKey: name!.key, source: 'stripe' });
    booking.bindFirst(name!, account.invoice.id);
    return [account];
  } catch (error) {
    throw error instanceof RuleViolation ? attentionFor(error.faults) : error;
  }
}

function draftOf({ book, sale, settings, history, timeZone, calendar }: Booking, due: DueSale): Draft {
  const { smallBusiness } = book.tenant.settings.seller;
  const context = { ...settings, ...calendar, timeZone, smallBusiness, supplement: history.decisions };
  // Through the API's own reader, so that Stripe's text is cleaned and limited like any other.
  const { value: request, faults } = tryRead(InvoiceDto, invoiceRequestOf(sale, due, context), timeZone);
  if (faults.length > 0) throw attentionFor(faults);
  return draftInvoice(request, draftContextOf(book.tenant, book.today));
}

/** The shop may have posted this sale under a key that Stripe does not know. */
async function refuseLookAlike(booking: Booking, draft: Draft): Promise<void> {
  const { manager, tenant } = booking.book;
  const twins = await manager.query<{ id: string; number: string }[]>(
    `SELECT id, number FROM invoices i
     WHERE tenant_id = $1 AND type = 'invoice' AND source = 'api' AND replaces_id IS NULL
       AND (issue_date, gross_cents, recipient_key, currency) = ($2, $3, $4, $5)
       AND NOT EXISTS (SELECT FROM stripe_sales WHERE invoice_id = i.id)`,
    [tenant.id, draft.issueDate, draft.totals.grossCents, recipientKeyOf(draft), draft.currency],
  );
  for (const { id, number } of twins) {
    if (await belongsToAnotherSale(booking, await booking.chainOf(id))) continue;
    throw new Undecidable('POSSIBLE_DUPLICATE', `See ${number}.`);
  }
}
