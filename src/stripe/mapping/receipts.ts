import type Stripe from 'stripe';
import type { PaymentMethod } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { balanceTransactionOf, chargeOf, idOf, succeededIntents, type Billing, type Sale } from './sale.js';

/** Money that came in for a sale, in Stripe's minor units. */
export interface Receipt {
  amount: number;
  method: PaymentMethod;
  at: number;
  reference: string;
}

export function methodOf(intent?: Stripe.PaymentIntent): PaymentMethod {
  const type = chargeOf(intent)?.payment_method_details?.type ?? '';
  if (type.startsWith('card')) return 'card';
  if (type.endsWith('_debit') || type === 'us_bank_account') return 'directDebit';
  return type === 'customer_balance' ? 'transfer' : 'online';
}

/** A charge is created when a debit is started or a card authorized. The money can come days later. */
export function instantOfPayment(intent: Stripe.PaymentIntent): number {
  const started = chargeOf(intent)?.created ?? intent.created;
  const comesLater = intent.capture_method === 'manual' || methodOf(intent) === 'directDebit';
  return comesLater ? Math.max(started, balanceTransactionOf(intent)?.created ?? 0) : started;
}

export function receiptsOf(sale: Sale): Receipt[] {
  if (sale.billing) return receiptsOfInvoice(sale, sale.billing);
  return succeededIntents(sale).map((intent) => ({
    amount: intent.amount_received,
    method: methodOf(intent),
    at: instantOfPayment(intent),
    reference: intent.id,
  }));
}

function receiptsOfInvoice(sale: Sale, { invoice, payments }: Billing): Receipt[] {
  const { finalized_at, paid_at } = invoice.status_transitions;
  const listed = payments
    .filter(({ status }) => status === 'paid')
    .map(({ id, amount_paid, payment, status_transitions, created }): Receipt => {
      const intent = sale.intents.find((candidate) => candidate.id === idOf(payment.payment_intent));
      return {
        amount: amount_paid ?? 0,
        method: payment.type === 'payment_record' ? 'transfer' : methodOf(intent),
        at: status_transitions.paid_at ?? created,
        reference: intent?.id ?? id,
      };
    });
  const fromBalance: Receipt = {
    amount: (invoice.ending_balance ?? invoice.starting_balance) - invoice.starting_balance,
    method: 'voucher',
    at: finalized_at ?? invoice.created,
    reference: `${invoice.id} customer balance`,
  };
  const outsideStripe: Receipt = {
    amount: invoice.status === 'paid' ? invoice.amount_due - sumOf(listed, ({ amount }) => amount) : 0,
    method: 'transfer',
    at: paid_at ?? invoice.created,
    reference: `${invoice.id} paid outside Stripe`,
  };
  // What is paid beyond the total settles the customer's balance, not this invoice.
  let unpaid = invoice.total;
  return [fromBalance, ...listed.toSorted((a, b) => a.at - b.at), outsideStripe].flatMap((receipt) => {
    const amount = Math.min(receipt.amount, unpaid);
    if (amount <= 0) return [];
    unpaid -= amount;
    return { ...receipt, amount };
  });
}
