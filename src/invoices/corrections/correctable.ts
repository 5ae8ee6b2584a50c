import type { StoredAccount } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import { EXCEEDS_INVOICE } from '../../domain/corrections/correction-draft.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { finalInvoiceOf } from '../deductions.js';

/** A correction does not follow a replacement by itself, since its indexes may mean other lines there. */
export async function accountToCorrect(book: Book, invoiceId: string): Promise<StoredAccount> {
  const account = (await book.succession(invoiceId)).at(-1)!;
  const { id, number } = account.invoice;
  if (id !== invoiceId) {
    const message = `Nothing is left of this invoice. Correct its replacement, ${number}.`;
    throw new RuleViolation(EXCEEDS_INVOICE, [{ path: 'id', message }]);
  }
  const final = await finalInvoiceOf(book, account);
  if (!final) return account;
  const message = `${number} is deducted on ${final.number}. Correct that invoice, or cancel it to free this one.`;
  throw new RuleViolation(RULE_VIOLATION, [{ path: 'id', message }]);
}
