import type Stripe from 'stripe';
import { newId, now, type FakeAccount, type Stored, type Wire } from './account.js';
import { FakeInvoice, type InvoiceOptions } from './invoice.js';
import { completeOrder, priceOrder, taxIdsOf, type Order } from './order.js';
import { FakePayment } from './payment.js';

export interface FakeSale {
  total: number;
  payment?: FakePayment;
  billing?: FakeInvoice;
  session?: Wire<Stripe.Checkout.Session> & Stored;
  /** Lets a delayed payment, or that of a sent invoice, arrive. */
  settle(at?: number): void;
}

interface CheckoutOptions {
  subscription?: boolean;
  invoiceCreation?: boolean;
  paymentLink?: boolean;
}

export function checkout(account: FakeAccount, wishes: Partial<Order> & CheckoutOptions = {}): FakeSale {
  const order = completeOrder(wishes);
  const { lines, shippingCost, total } = priceOrder(account, order);
  const { name, email, address } = order.customer;
  const subscription = wishes.subscription ? newId('sub') : undefined;
  const options: InvoiceOptions = subscription ? { subscription, billingReason: 'subscription_create' } : {};
  const billing =
    subscription || wishes.invoiceCreation ? new FakeInvoice(account, { ...order, metadata: {} }, options) : undefined;
  const payment = billing ? billing.payment : total > 0 ? new FakePayment(account, order, total) : undefined;
  const session = account.add<Stripe.Checkout.Session>('cs', {
    object: 'checkout.session',
    amount_total: total,
    automatic_tax: { enabled: true },
    client_reference_id: 'customer-42',
    created: order.at,
    currency: order.currency,
    customer_details: { name, email, address, tax_exempt: 'none', tax_ids: taxIdsOf(order.customer) },
    invoice: billing?.invoice.id ?? null,
    invoice_creation: subscription ? null : { enabled: Boolean(billing) },
    metadata: order.metadata,
    mode: subscription ? 'subscription' : 'payment',
    payment_intent: subscription ? null : (payment?.intent.id ?? null),
    payment_link: wishes.paymentLink ? 'plink_1' : null,
    payment_status: 'unpaid',
    shipping_cost: shippingCost,
    status: 'complete',
    subscription: subscription ?? null,
  });
  const items = lines.map((line): Wire<Stripe.LineItem> & Stored => ({
    id: newId('li'),
    object: 'item',
    amount_discount: line.discount,
    amount_subtotal: line.amount,
    amount_tax: line.taxAmount,
    amount_total: line.total,
    description: line.name,
    quantity: line.quantity ?? 1,
    taxes: line.taxes,
  }));
  account.lines.set(session.id, items);

  const settle = (at = now()) => {
    if (billing) billing.settle(at);
    else payment?.succeed(at);
    session.payment_status = payment ? 'paid' : 'no_payment_required';
    if (order.delayed) account.emit('checkout.session.async_payment_succeeded', session);
  };
  if (!order.delayed) settle(order.at);
  account.emit('checkout.session.completed', session);
  return { total, payment, billing, session, settle };
}

/** A renewal, a proration or an invoice written by hand. */
export function invoice(account: FakeAccount, wishes: Partial<Order> & InvoiceOptions = {}): FakeSale {
  const order = completeOrder(wishes);
  const billing = new FakeInvoice(account, order, wishes);
  if (!wishes.sent && !order.delayed) billing.settle(order.at);
  return { total: billing.total, payment: billing.payment, billing, settle: (at) => billing.settle(at) };
}

/** A PaymentIntent that the shop's own code created. */
export function barePayment(account: FakeAccount, wishes: Partial<Order> & { amount: number }): FakeSale {
  const order = completeOrder(wishes);
  const fields = { description: 'Workshop ticket', metadata: order.metadata };
  const payment = new FakePayment(account, order, wishes.amount, fields);
  if (!order.delayed) payment.succeed(order.at);
  return { total: wishes.amount, payment, settle: (at = now()) => payment.succeed(at) };
}
