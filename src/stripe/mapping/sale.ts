import type Stripe from 'stripe';
import type { SaleObject } from '../../sales/observed-sale.js';

/** All that Stripe holds about one sale, at one moment. */
export interface Sale {
  /** With `latest_charge` and its `balance_transaction` expanded. Only an invoice can have several. */
  intents: Stripe.PaymentIntent[];
  session?: Stripe.Checkout.Session;
  /** Empty when the sale has an invoice, whose lines count instead. */
  sessionLines: Stripe.LineItem[];
  billing?: Billing;
  /** Of a bare payment that used Stripe Tax. */
  calculation?: Stripe.Tax.Calculation;
  /** One payment settles several invoices. It is then a sale of its own, and in no invoice's `intents`. */
  sharedPayment: boolean;
  /** Oldest first. */
  refunds: Stripe.Refund[];
  disputes: Stripe.Dispute[];
}

/** A Stripe invoice with everything that hangs on it. */
export interface Billing {
  invoice: Stripe.Invoice;
  lines: Stripe.InvoiceLineItem[];
  payments: Stripe.InvoicePayment[];
  taxRates: Record<string, Stripe.TaxRate>;
  /** Oldest first. */
  creditNotes: { creditNote: Stripe.CreditNote; lines: Stripe.CreditNoteLineItem[] }[];
}

export function idOf(reference: string | { id: string } | null | undefined): string | undefined {
  return typeof reference === 'string' ? reference : reference?.id;
}

function expanded<T>(reference: string | T | null | undefined): T | undefined {
  return typeof reference === 'string' ? undefined : (reference ?? undefined);
}

export const chargeOf = (intent?: Stripe.PaymentIntent) => expanded<Stripe.Charge>(intent?.latest_charge);

export const balanceTransactionOf = (intent?: Stripe.PaymentIntent) =>
  expanded<Stripe.BalanceTransaction>(chargeOf(intent)?.balance_transaction);

export const succeededIntents = (sale: Sale) => sale.intents.filter(({ status }) => status === 'succeeded');

/** The ids that name this sale and no other. The first is its idempotency key. */
export function stripeKeysOf(sale: Sale): string[] {
  const ids = [...succeededIntents(sale), sale.billing?.invoice, sale.session, ...sale.intents].map(idOf);
  return [...new Set(ids.filter((id) => id !== undefined))];
}

/** Keys that the shop wrote on the sale's own objects. A subscription's metadata would repeat with each renewal. */
export function shopKeysOf(sale: Sale): string[] {
  const keys = [...sale.intents, sale.billing?.invoice, sale.session].map((object) =>
    object?.metadata?.idempotencyKey?.trim(),
  );
  return [...new Set(keys.filter((key): key is string => Boolean(key)))];
}

const FINAL_ONCE_PAID = ['payment_intent', 'checkout.session', 'invoice', 'invoice_payment'];

/** Every object of the sale that an event can be about. */
export function objectsOf({ intents, session, billing, refunds, disputes }: Sale): SaleObject[] {
  return [
    ...intents,
    ...intents.map(chargeOf),
    session && { ...session, status: session.payment_status },
    billing?.invoice,
    ...(billing?.payments ?? []),
    ...(billing?.creditNotes.map(({ creditNote }) => creditNote) ?? []),
    ...refunds,
    ...disputes,
  ]
    .filter((object) => object !== undefined)
    .map(({ id, object, status }) => ({
      id,
      state: status,
      isFinal: FINAL_ONCE_PAID.includes(object) && (status === 'succeeded' || status === 'paid'),
    }));
}
