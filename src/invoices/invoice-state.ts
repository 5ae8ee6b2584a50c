import { In, type EntityManager } from 'typeorm';
import { balanceOf, paymentStatusOf, type Payment, type PaymentStatus } from '../domain/account.js';
import type { Day } from '../domain/calendar.js';
import type { DocumentReference, DocumentType } from '../domain/invoice.js';
import type { StoredAccount } from '../books/accounts.js';
import { unclosedJson, type IssuedInvoice } from '../books/stored-invoice.js';
import { checkOf, restsOnVatId, VatIdCheckRow, type VatIdCheck } from '../vat/bzst/vat-id-check.entity.js';
import { finalInvoicesOf } from './deductions.js';

export interface InvoiceState {
  paymentStatus: PaymentStatus;
  /** Below zero while money is owed back. */
  openCents: number;
  creditedCents: number;
  corrections: { id: string; type: DocumentType; number: string; issueDate: Day; grossCents: number }[];
  payments: Payment[];
  replacedBy?: DocumentReference;
  /** The final invoice that deducts this down payment. */
  deductedBy?: DocumentReference;
  /** On an invoice that the recipient's VAT ID frees from VAT. */
  vatIdCheck?: VatIdCheck;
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

/** The JSON of each as an `InvoiceWithState`. Ordinary invoices cost no query. */
export async function withStates(manager: EntityManager, accounts: StoredAccount[], today: Day): Promise<string[]> {
  const documents = accounts.map(({ invoice }) => invoice);
  const finals = await finalInvoicesOf(manager, documents);
  const ids = documents.filter(restsOnVatId).map(({ id }) => id);
  const rows = ids.length > 0 ? await manager.findBy(VatIdCheckRow, { id: In(ids) }) : [];
  const checks = new Map(rows.map((row) => [row.id, checkOf(row)]));
  return accounts.map((account) => {
    const { id } = account.invoice;
    const state = { ...stateOf(account, today), deductedBy: finals.get(id), vatIdCheck: checks.get(id) };
    return `${unclosedJson(account)},"state":${JSON.stringify(state)}}`;
  });
}
