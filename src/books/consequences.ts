import { balanceOf, type Account, type NewPayment } from '../domain/account.js';
import { kindOf, signed } from '../domain/document-kinds.js';
import type { Draft } from '../domain/invoice.js';
import { isClosed } from '../numbering/counters.js';
import type { Tenant } from '../tenants/tenant.entity.js';

// What follows from a document for the book, by its kind.

/** The payments that are recorded with a document. A replacement's are carried over instead. */
export function paymentsWithin(draft: Draft, tenant: Tenant): NewPayment[] {
  return (draft.replaces ? [] : draft.payments).map((payment) => ({
    ...payment,
    amountCents: signed(draft, payment.amountCents),
    bookedOn: isClosed(tenant, payment.paidOn) ? draft.issueDate : payment.paidOn,
    carriedOver: false,
  }));
}

export function issuedEventOf(draft: Draft) {
  return kindOf(draft).canBePaid ? 'invoice.issued' : 'invoice.corrected';
}

export function isPaidInvoice(account: Account): boolean {
  return kindOf(account.invoice).canBePaid && ['paid', 'writtenOff'].includes(balanceOf(account).status);
}
