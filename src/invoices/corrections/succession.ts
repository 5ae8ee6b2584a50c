import { EXCEEDS_INVOICE } from '../../domain/corrections/correction-draft.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import type { StoredAccount } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';

/** The invoice itself, or the one that stands in its place after any number of replacements. */
export async function currentAccount(book: Book, invoiceId: string): Promise<StoredAccount> {
  let account = await book.account(invoiceId);
  while (account.replacedBy?.id) account = await book.account(account.replacedBy.id);
  return account;
}

/** The ids of the invoices that this one stands in for, newest first. */
export async function predecessorsOf(book: Book, { invoice }: StoredAccount): Promise<string[]> {
  const ids = [];
  for (let id = invoice.replaces?.id; id; id = (await book.account(id)).invoice.replaces?.id) ids.push(id);
  return ids;
}

/** A correction does not follow a replacement by itself, since its indexes may mean other lines there. */
export async function accountToCorrect(book: Book, invoiceId: string): Promise<StoredAccount> {
  const account = await currentAccount(book, invoiceId);
  if (account.invoice.id === invoiceId) return account;
  const message = `Nothing is left of this invoice. Correct its replacement, ${account.invoice.number}.`;
  throw new RuleViolation(EXCEEDS_INVOICE, [{ path: 'id', message }]);
}
