import { balanceOf, type Payment } from '../../domain/account.js';
import { addDays } from '../../domain/calendar.js';
import { scale, sumOf } from '../../domain/money.js';
import { liveDebitOf, type Receivable } from '../standing.js';
import type { BankRow } from './bank-transaction.entity.js';
import type { OpenItem } from './matching/verdict.js';

const PREFIX = 'bank:';

/** Of every payment that a transaction books. */
export const referenceOf = ({ id }: BankRow) => PREFIX + id;

/** How the money of a transaction has moved. */
export function channelOf({ format }: BankRow): Pick<Payment, 'method' | 'provider'> {
  return format.startsWith('PayPal') ? { method: 'online', provider: 'paypal' } : { method: 'transfer' };
}

export function openItemOf(receivable: Receivable, row: BankRow): OpenItem {
  const { account, succession, links, reminders } = receivable;
  const { id, number, recipient, currency, totals, cashDiscount, issueDate } = account.invoice;
  const { openCents, creditedCents } = balanceOf(account);
  const payments = succession.flatMap((one) => one.payments).filter(({ carriedOver }) => !carriedOver);
  const channel = channelOf(row);
  const couldBeRow = ({ id, method, provider = channel.provider, reference }: Payment) =>
    method.replace('directDebit', 'transfer') === channel.method &&
    provider === channel.provider &&
    !reference?.startsWith(PREFIX) &&
    !links.some(({ paymentId }) => paymentId === id);
  const debit = liveDebitOf(receivable);
  const first = succession[0]!.invoice;
  return {
    invoiceId: id,
    number,
    recipientName: recipient.name,
    currency,
    grossCents: totals.grossCents,
    openCents,
    knownSince: [first.issueDate, first.createdAt.slice(0, 10)].sort()[0]!,
    cashDiscount:
      cashDiscount && sumOf(payments, ({ method, amountCents }) => (method === 'writeOff' ? amountCents : 0)) === 0
        ? {
            cents: scale(Math.max(0, totals.dueCents - creditedCents), cashDiscount.percent, 100),
            until: addDays(issueDate, cashDiscount.days),
          }
        : undefined,
    recorded: payments.filter(couldBeRow),
    charges: reminders
      .filter(({ feeCents, interestCents }) => feeCents + interestCents > 0)
      .map(({ feeCents, interestCents }) => ({ feeCents, interestCents })),
    debit: debit && { ...debit, isCollected: debit.status === 'collected' },
    debitedCents: sumOf(payments, ({ method, amountCents }) => (method === 'directDebit' ? amountCents : 0)),
  };
}
