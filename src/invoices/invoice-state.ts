import { balanceOf, paymentStatusOf, type Payment, type PaymentStatus } from '../domain/account.js';
import type { Day } from '../domain/calendar.js';
import type { DocumentReference, DocumentType } from '../domain/invoice.js';
import type { StoredAccount } from '../books/accounts.js';
import { invoiceJson, type IssuedInvoice } from '../books/stored-invoice.js';

export interface InvoiceState {
  paymentStatus: PaymentStatus;
  /** Below zero while money is owed back. */
  openCents: number;
  creditedCents: number;
  corrections: { id: string; type: DocumentType; number: string; issueDate: Day; grossCents: number }[];
  payments: Payment[];
  replacedBy?: DocumentReference;
}

export interface InvoiceWithState extends IssuedInvoice {
  hash: string;
  state: InvoiceState;
}

function stateOf(account: StoredAccount, today: Day): InvoiceState {
  const { status, openCents, creditedCents } = balanceOf(account);
  return {
    paymentStatus: paymentStatusOf(status, account.invoice.dueDate, today),
    openCents,
    creditedCents,
    corrections: account.corrections.map(({ id, type, number, issueDate, totals }) => ({
      id,
      type,
      number,
      issueDate,
      grossCents: totals.grossCents,
    })),
    payments: account.payments,
    replacedBy: account.replacedBy,
  };
}

/** The JSON of an `InvoiceWithState`. */
export function invoiceWithStateJson(account: StoredAccount, today: Day): string {
  return `${invoiceJson(account).slice(0, -1)},"state":${JSON.stringify(stateOf(account, today))}}`;
}
