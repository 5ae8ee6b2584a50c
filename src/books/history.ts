import type { Account } from '../domain/account.js';
import type { History } from '../domain/tax/counting/sale.js';

type AccountOf = (invoiceId: string) => Account;

const byPosition = (a: { position: number }, b: { position: number }) => a.position - b.position;

/** The account of the invoice that a document's sale began with. */
export function firstAccountOf(account: Account, accountOf: AccountOf): Account {
  let first = account;
  for (let id; (id = first.invoice.corrects?.id ?? first.invoice.replaces?.id);) first = accountOf(id);
  return first;
}

export function historyOf(first: Account, accountOf: AccountOf): History {
  if (first.corrections.length === 0) return { documents: [first.invoice], payments: first.payments };
  const [documents, payments] = [[first.invoice, ...first.corrections], first.payments.slice()];
  for (let account = first; account.replacedBy?.id;) {
    account = accountOf(account.replacedBy.id);
    documents.push(account.invoice, ...account.corrections);
    payments.push(...account.payments);
  }
  return { documents: documents.sort(byPosition), payments: payments.sort(byPosition) };
}

/** A history as it was when the chains ended at these positions. */
export function historyAt({ documents, payments }: History, position: number, paymentPosition: number): History {
  const known = documents.filter((document) => document.position <= position);
  return { documents: known, payments: payments.filter((payment) => payment.position <= paymentPosition) };
}
