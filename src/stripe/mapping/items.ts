import type Stripe from 'stripe';
import { sumOf } from '../../domain/money.js';
import type { Billing, Sale } from './sale.js';

export interface ItemTax {
  amount: number;
  inclusive: boolean;
  reason: string | null;
  rate?: Stripe.TaxRate;
}

/** A line or the shipping, in one shape for invoices, sessions and bare payments, and in Stripe's minor units. */
export interface Item {
  name: string;
  quantity: number;
  /** What the customer pays for it: after discounts, with tax. */
  gross: number;
  /** As priced: it includes tax only if the price does. */
  discount: number;
  taxes: ItemTax[];
  period?: { start: number; end: number };
}

const UNNAMED = 'Leistung';

export function itemsOf({ billing, session, sessionLines, intents }: Sale): Item[] {
  if (billing) return billing.lines.map((line) => invoiceItem(line, billing));
  if (session) return sessionLines.map(sessionItem);
  return intents.map((intent) => ({
    name: intent.description?.trim() || UNNAMED,
    quantity: 1,
    gross: intent.amount_received,
    discount: 0,
    taxes: [],
  }));
}

export function shippingOf({ billing, session }: Sale): Item | undefined {
  const cost = billing ? billing.invoice.shipping_cost : session?.shipping_cost;
  if (!cost?.amount_total) return undefined;
  return { name: 'Versand', quantity: 1, gross: cost.amount_total, discount: 0, taxes: cost.taxes?.map(taxOf) ?? [] };
}

type BilledLine = Stripe.InvoiceLineItem | Stripe.CreditNoteLineItem;

/** `pretax_credit_amounts` already includes the discounts, and adds credit grants. */
function discountOf(line: BilledLine): number {
  const credits = line.pretax_credit_amounts?.length ? line.pretax_credit_amounts : (line.discount_amounts ?? []);
  return sumOf<{ amount: number }>(credits, ({ amount }) => amount);
}

/** Not from `taxable_amount`, which is 0 under reverse charge. */
export function grossOf(line: BilledLine): number {
  const added = (line.taxes ?? []).map((tax) => (tax.tax_behavior === 'inclusive' ? 0 : tax.amount));
  return line.amount - discountOf(line) + sumOf(added, (amount) => amount);
}

export function percentOf(rate: Stripe.TaxRate): number {
  return rate.effective_percentage ?? rate.percentage;
}

function invoiceItem(line: Stripe.InvoiceLineItem, { taxRates }: Billing): Item {
  return {
    name: line.description?.trim() || UNNAMED,
    quantity: Number(line.quantity_decimal?.toString() ?? line.quantity ?? 1),
    gross: grossOf(line),
    discount: discountOf(line),
    taxes: (line.taxes ?? []).map((tax) => ({
      amount: tax.amount,
      inclusive: tax.tax_behavior === 'inclusive',
      reason: tax.taxability_reason,
      rate: taxRates[tax.tax_rate_details?.tax_rate ?? ''],
    })),
    period: line.period.end > line.period.start ? line.period : undefined,
  };
}

function sessionItem(line: Stripe.LineItem): Item {
  return {
    name: line.description?.trim() || UNNAMED,
    quantity: line.quantity ?? 1,
    gross: line.amount_total,
    discount: line.amount_discount,
    // A line whose tax is not broken down must not pass for one without tax.
    taxes: line.taxes?.map(taxOf) ?? [{ amount: line.amount_tax, inclusive: false, reason: null }],
  };
}

function taxOf({ amount, rate, taxability_reason }: Stripe.LineItem.Tax): ItemTax {
  return { amount, inclusive: rate.inclusive, reason: taxability_reason, rate };
}
