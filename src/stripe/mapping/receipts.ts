import type Stripe from 'stripe';
import { sumOf } from '../../domain/money.js';
import type { Means, Receipt } from '../../sales/observed-sale.js';
import { centsOf, currencyOf } from './currency.js';
import { balanceTransactionOf, chargeOf, idOf, succeededIntents, type Billing, type Sale } from './sale.js';

/** In Stripe's minor units, and in seconds. */
type StripeReceipt = Omit<Receipt, 'amountCents'> & { amount: number };

export function meansOf(intent?: Stripe.PaymentIntent): Means {
  const type = chargeOf(intent)?.payment_method_details?.type ?? '';
  const isDebit = type.endsWith('_debit') || type === 'us_bank_account';
  const other = type === 'customer_balance' ? 'transfer' : 'online';
  return { method: type.startsWith('card') ? 'card' : isDebit ? 'directDebit' : other, provider: 'stripe' };
}

/** A charge is created when a debit is started or a card authorized. The money can come days later. */
export function instantOfPayment(intent: Stripe.PaymentIntent): number {
  const started = chargeOf(intent)?.created ?? intent.created;
  const options: ({ capture_method?: string } | undefined)[] = Object.values(intent.payment_method_options ?? {});
  const isCapturedLater = [intent, ...options].some((it) => it?.capture_method?.startsWith('manual'));
  const comesLater = isCapturedLater || meansOf(intent).method === 'directDebit';
  return comesLater ? Math.max(started, balanceTransactionOf(intent)?.created ?? 0) : started;
}

export function receiptsOf(sale: Sale): Receipt[] {
  const received = sale.billing ? receiptsOfInvoice(sale, sale.billing) : succeededIntents(sale).map(receiptOfIntent);
  const chargedBack = sale.disputes
    .filter(({ status }) => status === 'lost')
    .map(({ id, amount, created, payment_intent }): StripeReceipt => {
      const intent = sale.intents.find((it) => it.id === idOf(payment_intent));
      // The money has left with the dispute's own movement of the balance, so this only sets it off.
      return { ...meansOf(intent), method: 'balance', amount: -amount, at: created, reference: id };
    });
  return [...received, ...chargedBack].map(({ amount, at, ...receipt }) => ({
    ...receipt,
    at: at * 1000,
    amountCents: centsOf(amount, currencyOf(sale)),
  }));
}

function receiptOfIntent(intent: Stripe.PaymentIntent): StripeReceipt {
  return { ...meansOf(intent), amount: intent.amount_received, at: instantOfPayment(intent), reference: intent.id };
}

function receiptsOfInvoice(sale: Sale, { invoice, payments }: Billing): StripeReceipt[] {
  const { finalized_at, paid_at, voided_at } = invoice.status_transitions;
  const listed = payments
    .filter(({ status }) => status === 'paid')
    .map(({ id, amount_paid, payment, status_transitions, created }): StripeReceipt => {
      const intent = sale.intents.find((candidate) => candidate.id === idOf(payment.payment_intent));
      return {
        ...(payment.type === 'payment_record' ? { method: 'transfer', isRest: true } : meansOf(intent)),
        amount: amount_paid ?? 0,
        at: status_transitions.paid_at ?? created,
        reference: intent?.id ?? id,
      };
    });
  const fromBalance: StripeReceipt = {
    amount: (invoice.ending_balance ?? invoice.starting_balance) - invoice.starting_balance,
    method: 'balance',
    at: finalized_at ?? invoice.created,
    reference: `${invoice.id} customer balance`,
  };
  const outsideStripe: StripeReceipt = {
    amount: invoice.status === 'paid' ? invoice.amount_due - sumOf(listed, ({ amount }) => amount) : 0,
    method: 'transfer',
    isRest: true,
    at: paid_at ?? invoice.created,
    reference: `${invoice.id} paid outside Stripe`,
  };
  // What was due beyond the total settles the customer's balance, not this invoice. An overpayment is this invoice's.
  const overpaid = Math.max(sumOf(listed, ({ amount }) => amount) - invoice.amount_due, 0);
  let unpaid = invoice.total + overpaid;
  const receipts = [fromBalance, ...listed.toSorted((a, b) => a.at - b.at), outsideStripe].flatMap((receipt) => {
    const amount = Math.min(receipt.amount, unpaid);
    if (amount <= 0) return [];
    unpaid -= amount;
    return { ...receipt, amount };
  });
  const used = receipts.find(({ method }) => method === 'balance');
  if (!used || invoice.status !== 'void') return receipts;
  const reference = `${used.reference} returned`;
  return [...receipts, { ...used, amount: -used.amount, at: voided_at ?? used.at, reference }];
}
