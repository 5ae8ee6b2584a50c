import type { StoredAccount } from '../books/accounts.js';
import type { Book } from '../books/book.js';
import type { Payment } from '../domain/account.js';
import type { PrepaymentRequest } from '../domain/invoice-request.js';
import { RuleViolation } from '../domain/rule-violation.js';
import { RULE_VIOLATION } from '../domain/total-rules.js';
import { Problem } from '../http/problem.js';
import { knownReferences, referenceOf } from './reference-forms.js';

// A provider's id names one movement of money, so it is recorded once, whoever reports it.

export function saleConflict(detail: string, invoiceId: string): Problem {
  return new Problem(409, 'SALE_CONFLICT', detail, { invoiceId });
}

/** The providers' ids among the payments that come with a document. Throws if one is listed twice. */
export function listedReferences(payments: PrepaymentRequest[] = []): string[] {
  const references = payments.map(({ amountCents, reference }) => (amountCents > 0 ? reference : undefined));
  const at = references.findIndex(
    (reference, index) => referenceOf(reference) && references.indexOf(reference) < index,
  );
  if (at < 0) return knownReferences(references);
  const message = `The payment ${references[at]} is listed twice.`;
  throw new RuleViolation(RULE_VIOLATION, [{ path: `payments[${at}].reference`, message }]);
}

export async function refuseIfRecorded(book: Book, references: string[]): Promise<void> {
  for (const reference of references) {
    const [other] = await book.paymentsWith(reference);
    if (other) throw saleConflict(`${reference} is recorded already, on another invoice.`, other.invoiceId);
  }
}

/** The same money, reported before under another key or by its source. Throws if it was recorded differently. */
export function recordedOn(account: StoredAccount, reference: string, amountCents: number): Payment | undefined {
  const own = account.payments.find((payment) => payment.reference === reference);
  if (!own || own.amountCents === amountCents) return own;
  throw saleConflict(`${reference} is recorded already, with ${own.amountCents} cents.`, own.invoiceId);
}

export function checkDirection(reference: string | undefined, amountCents: number, path: string): void {
  const known = referenceOf(reference);
  if (!known || amountCents === 0 || (known.kind === 'refund') === amountCents < 0) return;
  const way = known.kind === 'refund' ? 'paid back, a negative amount' : 'received, a positive amount';
  throw new RuleViolation(RULE_VIOLATION, [
    { path, message: `${reference} is a ${known.kind}, so it is money ${way}.` },
  ]);
}
