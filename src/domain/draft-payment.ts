import { balanceOf, hasOwnAccount, type Account, type NewPayment } from './account.js';
import { isBetweenZeroAnd } from './allocation.js';
import type { Day } from './calendar.js';
import { kindOf } from './document-kinds.js';
import { sumOf } from './money.js';
import { RuleViolation, type Fault } from './rule-violation.js';
import { RULE_VIOLATION } from './total-rules.js';
import { writeOffReasonsOf } from './write-offs.js';

export type PaymentRequest = Pick<NewPayment, 'amountCents' | 'method' | 'reference' | 'provider' | 'reason'> & {
  paidOn?: Day;
};

/** Money is recorded as it moved, also too much of it. Only a write-off is held to the balance. */
export function draftPayment(account: Account, request: PaymentRequest, today: Day): NewPayment {
  const { amountCents, method, paidOn = today, reference, provider } = request;
  const { number, corrects } = account.invoice;
  if (!hasOwnAccount(account.invoice)) {
    const message = `${number} is a correction. Record money paid back on ${corrects?.number}, as a negative amount.`;
    throw new RuleViolation('NOT_AN_INVOICE', [{ path: 'id', message }]);
  }
  const faults: Fault[] = [];
  const message = amountFault(account, request);
  if (message) faults.push({ path: 'amountCents', message });
  if (paidOn > today) faults.push({ path: 'paidOn', message: `It is after today, ${today}.` });
  if (request.reason && method !== 'writeOff') faults.push({ path: 'reason', message: 'Only a writeOff has one.' });
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
  const reason = writeOffReasonsOf(account.invoice, [...account.payments, request]).at(-1);
  return { amountCents, method, paidOn, bookedOn: paidOn, reference, provider, reason, carriedOver: false };
}

function amountFault(account: Account, { amountCents, method }: PaymentRequest): string | undefined {
  if (amountCents === 0) return 'Send money received above 0, and money paid back below 0.';
  if (method !== 'writeOff') {
    const paidBack = 0 - sumOf(account.payments, (payment) => payment.amountCents);
    const paysIntoCredit = !kindOf(account.invoice).canBePaid && amountCents > paidBack;
    return paysIntoCredit ? 'On a credit note, send money paid back as a negative amount.' : undefined;
  }
  const { openCents } = balanceOf(account);
  const writtenOff = sumOf(account.payments, (payment) => (payment.method === 'writeOff' ? payment.amountCents : 0));
  if (isBetweenZeroAnd(openCents, amountCents) || isBetweenZeroAnd(-writtenOff, amountCents)) return undefined;
  return `A write-off can close the ${openCents} cents that are open, or undo the ${writtenOff} written off.`;
}
