import type { Matter } from '../../attention/matter.js';
import { formatDecimal } from '../../domain/money.js';
import type { BankRow } from './bank-transaction.entity.js';

export const BANK_TRANSACTION = 'bankTransaction';

/** Money out that fits nothing is an expense, which is none of our business. */
export function waitsForPerson({ status, reason, amountCents }: BankRow): boolean {
  return status === 'suggested' || (status === 'unmatched' && (amountCents > 0 || reason === 'returnedDebit'));
}

export function matterOf({
  id,
  status,
  reason,
  bookedOn,
  amountCents,
  currency,
  partyName,
  text,
  allocations,
}: BankRow): Matter {
  const { invoiceId, number } = allocations[0] ?? {};
  const what = `${formatDecimal(amountCents, currency)} ${currency} on ${bookedOn}${partyName ? ` (${partyName})` : ''}`;
  const why =
    reason === 'possibleRepeat'
      ? 'may have come before in another file'
      : number
        ? `may belong to ${number}`
        : 'fits no invoice';
  return {
    kind: BANK_TRANSACTION,
    key: id,
    detail: `${what} ${why}. Match it, or ignore it.`,
    subject: {
      transactionId: id,
      status,
      reason: reason ?? undefined,
      bookedOn,
      amountCents,
      currency,
      partyName: partyName ?? undefined,
      text: text ?? '',
      invoiceId,
      number,
    },
  };
}
