import type { StoredAccount } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import { refundOwedOf, type NewPayment } from '../../domain/account.js';
import { draftPayment } from '../../domain/draft-payment.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { checkPeriodOpen } from '../../numbering/counters.js';
import { checkDirection, refuseIfRecorded } from '../recorded-once.js';
import { knownReferences } from '../reference-forms.js';
import type { RefundDto } from './correction.dto.js';

/** Issues a correction, and records with it the money that goes back. Returns its id. */
export async function issueWithRefund(
  book: Book,
  account: StoredAccount,
  draft: Draft,
  key: string,
  refund?: RefundDto,
) {
  const payment = refund && (await paymentOf(book, account, draft, refund));
  const { id } = book.issue(draft, { idempotencyKey: key }).invoice;
  if (payment) book.recordPayment(account.invoice.id, payment);
  return id;
}

/** All of the correction, or as much of it as was paid. Undefined if its source has reported the refund already. */
async function paymentOf(
  book: Book,
  account: StoredAccount,
  draft: Draft,
  refund: RefundDto,
): Promise<NewPayment | undefined> {
  const references = knownReferences([refund.reference]);
  checkDirection(refund.reference, -1, 'refund.reference');
  if (account.payments.some(({ reference }) => reference && references.includes(reference))) return undefined;
  await refuseIfRecorded(book, references);

  const owedCents = refundOwedOf({ ...account, corrections: [...account.corrections, draft as Invoice] });
  const cents = Math.min(draft.totals.grossCents, owedCents);
  if (cents <= 0) {
    const message = `Nothing is owed back on ${account.invoice.number}. Record what the buyer paid first, or leave this out.`;
    throw new RuleViolation(RULE_VIOLATION, [{ path: 'refund', message }]);
  }
  const paidOn = draft.issueDate < book.today ? draft.issueDate : book.today;
  checkPeriodOpen(book.tenant, paidOn, 'issueDate');
  return draftPayment(account, { ...refund, amountCents: -cents, paidOn }, book.today);
}
