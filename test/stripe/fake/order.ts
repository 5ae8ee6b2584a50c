import type Stripe from 'stripe';
import { now, type FakeAccount, type Stored, type Wire } from './account.js';

export interface OrderTax {
  percent: number;
  inclusive?: boolean;
  country?: string;
  reason?: Stripe.LineItem.Tax.TaxabilityReason;
}

export interface OrderLine {
  name: string;
  /** Below zero for a proration's credit. */
  unitAmount: number;
  quantity?: number;
  discount?: number;
  tax?: OrderTax;
  period?: { start: number; end: number };
}

export interface Customer {
  name: string | null;
  email: string | null;
  address: Wire<Stripe.Address> | null;
  vatId?: string;
}

/** What a test says about a sale. The fake works out Stripe's objects from it. */
export interface Order {
  lines: OrderLine[];
  shipping?: { amount: number; tax?: OrderTax };
  customer: Customer;
  currency: string;
  /** EUR cents per minor unit. Without it, the balance is kept in the sale's currency. */
  exchangeRate?: number;
  at: number;
  metadata: Record<string, string>;
  /** Paid by SEPA debit: nothing is paid until `settle`. */
  delayed?: boolean;
}

export interface Priced {
  amount: number;
  discount: number;
  taxAmount: number;
  total: number;
  taxes: { amount: number; rate: Wire<Stripe.TaxRate> & Stored; taxability_reason: string }[];
}

export const ERIKA: Customer = {
  name: 'Erika Muster',
  email: 'erika@example.com',
  address: { line1: 'Heidestraße 17', line2: null, postal_code: '51147', city: 'Köln', country: 'DE' },
};

export function completeOrder(order: Partial<Order>): Order {
  const lines = [{ name: 'Jahreslizenz', unitAmount: 5000, tax: { percent: 19 } }];
  return { lines, customer: ERIKA, currency: 'eur', at: now(), metadata: {}, ...order };
}

function taxRate(account: FakeAccount, { percent, inclusive = false, country = 'DE' }: OrderTax, effective: number) {
  const id = `txr_${country}${percent}at${effective}${inclusive ? 'in' : 'ex'}`.replaceAll('.', 'p');
  const rate = { id, country, inclusive, percentage: percent, effective_percentage: effective };
  return account.add<Stripe.TaxRate>('txr', { object: 'tax_rate', display_name: 'VAT', tax_type: 'vat', ...rate });
}

/** Rounds the tax on each line, as Stripe may. */
export function price(account: FakeAccount, line: Omit<OrderLine, 'name'>): Priced {
  const { unitAmount, quantity = 1, discount = 0, tax } = line;
  const amount = unitAmount * quantity;
  const base = amount - discount;
  if (!tax) return { amount, discount, taxAmount: 0, total: base, taxes: [] };
  const { reason = 'standard_rated', inclusive } = tax;
  const percent = ['standard_rated', 'reduced_rated', 'proportionally_rated'].includes(reason) ? tax.percent : 0;
  const taxAmount = Math.sign(base) * Math.round((Math.abs(base) * percent) / (inclusive ? 100 + percent : 100));
  const taxes = [{ amount: taxAmount, rate: taxRate(account, tax, percent), taxability_reason: reason }];
  return { amount, discount, taxAmount, total: inclusive ? base : base + taxAmount, taxes };
}

export function priceOrder(account: FakeAccount, order: Order) {
  const lines = order.lines.map((line) => ({ ...line, ...price(account, line) }));
  const shipping = order.shipping && price(account, { unitAmount: order.shipping.amount, tax: order.shipping.tax });
  const shippingCost: Wire<Stripe.Invoice.ShippingCost> | null = shipping
    ? {
        amount_subtotal: shipping.amount,
        amount_tax: shipping.taxAmount,
        amount_total: shipping.total,
        taxes: shipping.taxes,
      }
    : null;
  return { lines, shippingCost, total: lines.reduce((sum, line) => sum + line.total, shipping?.total ?? 0) };
}

export const taxIdsOf = ({ vatId }: Customer) => (vatId ? [{ type: 'eu_vat' as const, value: vatId }] : []);

/** Invoices and credit notes name a rate only by its id. */
export const taxesByRateId = ({ taxes }: Priced): Wire<Stripe.InvoiceLineItem.Tax>[] =>
  taxes.map(({ amount, rate, taxability_reason }) => ({
    type: 'tax_rate_details',
    amount,
    taxability_reason,
    tax_behavior: rate.inclusive ? 'inclusive' : 'exclusive',
    tax_rate_details: { tax_rate: rate.id },
  }));
