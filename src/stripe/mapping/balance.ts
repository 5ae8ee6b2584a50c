import type Stripe from 'stripe';
import type { BalanceKind } from '../../sales/balance/balance-entry.entity.js';
import type { BalanceMovement } from '../../sales/source.js';
import { centsOf } from './currency.js';
import { idOf } from './sale.js';

/** By `reporting_category`. */
const KINDS: Record<string, BalanceKind> = {
  charge: 'payment',
  charge_failure: 'payment',
  partial_capture_reversal: 'payment',
  refund: 'refund',
  refund_failure: 'refund',
  dispute: 'dispute',
  dispute_reversal: 'dispute',
  fee: 'fee',
  payout: 'payout',
  payout_reversal: 'payout',
};

/** Of a transaction whose `source` is expanded. What only holds a minimum balance back moves no money. */
export function movementsOf(transaction: Stripe.BalanceTransaction): BalanceMovement[] {
  const { id, type, reporting_category: category, created, amount, fee, description } = transaction;
  if (type.startsWith('payout_minimum_balance')) return [];
  const currency = transaction.currency.toUpperCase();
  const source = typeof transaction.source === 'string' ? undefined : transaction.source;
  const named = (source?.object === 'charge' && idOf(source.payment_intent)) || idOf(transaction.source);
  const arrival = source?.object === 'payout' ? new Date(source.arrival_date * 1000) : undefined;
  return [
    {
      id,
      kind: KINDS[category] ?? 'other',
      at: created * 1000,
      currency,
      amountCents: centsOf(amount, currency),
      feeCents: centsOf(fee, currency),
      reference: category === 'refund_failure' ? `${named} failed` : named,
      arrivesOn: arrival?.toISOString().slice(0, 10),
      description: description ?? undefined,
    },
  ];
}
