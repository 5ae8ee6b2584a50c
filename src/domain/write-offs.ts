import type { Account, NewPayment, WriteOffReason } from './account.js';
import type { Draft } from './invoice.js';
import { scale, sumOf } from './money.js';

type Entry = Pick<NewPayment, 'amountCents' | 'method' | 'reason'>;

/**
 * The reason of each write-off among an invoice's payments, by index. One that names none is Skonto as far as the
 * invoice offers it, and else a bad debt. A negative one undoes a bad debt, if there is that much of one.
 */
export function writeOffReasonsOf(invoice: Pick<Draft, 'totals' | 'cashDiscount'>, payments: Entry[]) {
  const offered = scale(invoice.totals.grossCents, invoice.cashDiscount?.percent ?? 0, 100);
  const sums = { cashDiscount: 0, badDebt: 0 };
  const byDefault = (cents: number): WriteOffReason => {
    if (cents < 0) return sums.badDebt + cents < 0 && sums.cashDiscount > 0 ? 'cashDiscount' : 'badDebt';
    // A buyer may round the discount up.
    return offered > 0 && sums.cashDiscount + cents <= offered + 1 ? 'cashDiscount' : 'badDebt';
  };
  return payments.map(({ amountCents, method, reason }): WriteOffReason | undefined => {
    if (method !== 'writeOff') return undefined;
    reason ??= byDefault(amountCents);
    sums[reason] += amountCents;
    return reason;
  });
}

/** What is written off as a bad debt, and not undone. */
export function badDebtCentsOf({ invoice, payments }: Pick<Account, 'invoice' | 'payments'>): number {
  if (!payments.some(({ method }) => method === 'writeOff')) return 0;
  const reasons = writeOffReasonsOf(invoice, payments);
  const centsOf = (wanted: WriteOffReason) =>
    sumOf(
      payments.filter((_, index) => reasons[index] === wanted),
      (payment) => payment.amountCents,
    );
  // One negative write-off can undo both.
  return centsOf('badDebt') + Math.min(centsOf('cashDiscount'), 0);
}
