import type Stripe from 'stripe';
import { newId, now, type FakeAccount, type Stored, type Wire } from './account.js';
import { price, priceOrder, taxesByRateId, taxIdsOf, type Order } from './order.js';
import { FakePayment } from './payment.js';

export interface InvoiceOptions {
  /** The customer is asked to pay, not charged. */
  sent?: boolean;
  subscription?: string;
  billingReason?: Stripe.Invoice.BillingReason;
  /** Credit on the customer's balance. */
  balance?: number;
}

/** A finalized Stripe invoice with its default payment. */
export class FakeInvoice {
  readonly invoice: Wire<Stripe.Invoice> & Stored;
  readonly total: number;
  readonly payment?: FakePayment;
  readonly link?: Wire<Stripe.InvoicePayment> & Stored;

  constructor(
    private readonly account: FakeAccount,
    private readonly order: Order,
    { sent, subscription, billingReason = 'manual', balance = 0 }: InvoiceOptions,
  ) {
    const { lines, shippingCost, total } = priceOrder(account, order);
    const { customer, currency, at } = order;
    const due = Math.max(total - balance, 0);
    this.total = total;
    this.invoice = account.add<Stripe.Invoice>('in', {
      object: 'invoice',
      amount_due: due,
      amount_overpaid: 0,
      amount_paid: 0,
      automatic_tax: { enabled: true },
      billing_reason: billingReason,
      collection_method: sent ? 'send_invoice' : 'charge_automatically',
      created: at,
      currency,
      customer_address: customer.address,
      customer_email: customer.email,
      customer_name: customer.name,
      customer_tax_exempt: 'none',
      customer_tax_ids: taxIdsOf(customer),
      due_date: sent ? at + 14 * 86_400 : null,
      effective_at: at,
      ending_balance: Math.min(total - balance, 0),
      metadata: order.metadata,
      number: `FAKE-${account.objects.size}`,
      parent: subscription ? { type: 'subscription_details', subscription_details: { subscription } } : null,
      post_payment_credit_notes_amount: 0,
      pre_payment_credit_notes_amount: 0,
      shipping_cost: shippingCost,
      starting_balance: -balance,
      status: 'open',
      status_transitions: { finalized_at: at, paid_at: null, voided_at: null },
      total,
    });
    const items = lines.map((line): Wire<Stripe.InvoiceLineItem> & Stored => ({
      id: newId('il'),
      object: 'line_item',
      amount: line.amount,
      description: line.name,
      discount_amounts: line.discount ? [{ amount: line.discount }] : [],
      period: line.period ?? { start: at, end: at },
      pretax_credit_amounts: line.discount ? [{ type: 'discount', amount: line.discount }] : [],
      quantity: Math.trunc(line.quantity ?? 1),
      quantity_decimal: String(line.quantity ?? 1),
      taxes: taxesByRateId(line),
    }));
    account.lines.set(this.invoice.id, items);
    account.emit('invoice.finalized', this.invoice);
    if (due === 0) return;
    this.payment = new FakePayment(account, order, due, {
      description: 'Payment for Invoice',
      payment_details: { order_reference: this.invoice.id.slice(0, 25) },
    });
    this.link = account.add<Stripe.InvoicePayment>('inpay', {
      object: 'invoice_payment',
      amount_paid: null,
      created: at,
      invoice: this.invoice.id,
      payment: { type: 'payment_intent', payment_intent: this.payment.intent.id },
      status: 'open',
      status_transitions: { paid_at: null },
    });
  }

  settle(at = now()): void {
    this.payment?.succeed(at);
    this.invoice.status = 'paid';
    this.invoice.amount_paid = this.invoice.amount_due;
    this.invoice.status_transitions = { ...this.invoice.status_transitions, paid_at: at };
    if (this.link) {
      this.link.status = 'paid';
      this.link.amount_paid = this.invoice.amount_due;
      this.link.status_transitions = { paid_at: at };
      this.account.emit('invoice_payment.paid', this.link);
    }
    this.account.emit('invoice.paid', this.invoice);
    this.account.emit('invoice.payment_succeeded', this.invoice);
  }

  /** Marks it as paid by other means. Stripe then lists no payment. */
  settleOutOfBand(): void {
    const { invoice, link } = this;
    Object.assign(invoice, {
      status: 'paid',
      amount_paid: invoice.amount_due,
      amount_paid_off_stripe: invoice.amount_due,
    });
    invoice.status_transitions = { ...invoice.status_transitions, paid_at: now() };
    if (link) link.status = 'canceled';
    this.account.emit('invoice.paid', invoice);
  }

  payAgain(): FakePayment {
    const { account, invoice, total, link } = this;
    const payment = new FakePayment(account, this.order, total, { description: 'Payment for Invoice' });
    payment.succeed(now());
    const paidBy = { type: 'payment_intent', payment_intent: payment.intent.id } as const;
    const again = account.add<Stripe.InvoicePayment>('inpay', { ...link, id: newId('inpay'), payment: paidBy });
    Object.assign(invoice, { amount_paid: 2 * total, amount_overpaid: total });
    account.emit('invoice_payment.paid', again);
    return payment;
  }

  giveUp(): void {
    this.invoice.status = 'uncollectible';
    this.invoice.status_transitions = { ...this.invoice.status_transitions, marked_uncollectible_at: now() };
    this.account.emit('invoice.marked_uncollectible', this.invoice);
  }

  void(): void {
    this.invoice.status = 'void';
    this.invoice.status_transitions = { ...this.invoice.status_transitions, voided_at: now() };
    if (this.link) this.link.status = 'canceled';
    this.account.emit('invoice.voided', this.invoice);
  }

  /** Credits one line in full. What is not refunded goes to the customer's balance, or lowers what is due. */
  creditLine(index: number, refundAmount?: number): Wire<Stripe.CreditNote> & Stored {
    const { account, invoice } = this;
    const line = price(account, this.order.lines[index]!);
    const paid = invoice.status === 'paid';
    const refunded = paid ? (refundAmount ?? line.total) : 0;
    const refund = refunded > 0 ? this.payment?.refund(refunded) : undefined;
    const creditNote = account.add<Stripe.CreditNote>('cn', {
      object: 'credit_note',
      created: now(),
      currency: invoice.currency,
      invoice: invoice.id,
      memo: null,
      post_payment_amount: paid ? line.total : 0,
      pre_payment_amount: paid ? 0 : line.total,
      refunds: refund ? [{ type: 'refund', refund: refund.id, amount_refunded: refunded }] : [],
      shipping_cost: null,
      status: 'issued',
      total: line.total,
    });
    const item: Wire<Stripe.CreditNoteLineItem> & Stored = {
      id: newId('cnli'),
      object: 'credit_note_line_item',
      type: 'invoice_line_item',
      amount: line.amount,
      discount_amounts: line.discount ? [{ amount: line.discount }] : [],
      invoice_line_item: account.lines.get(invoice.id)?.[index]?.id,
      pretax_credit_amounts: [],
      taxes: taxesByRateId(line),
    };
    account.lines.set(creditNote.id, [item]);
    const sum = paid ? 'post_payment_credit_notes_amount' : 'pre_payment_credit_notes_amount';
    invoice[sum] = (invoice[sum] ?? 0) + line.total;
    if (!paid) invoice.amount_due = (invoice.amount_due ?? 0) - line.total;
    account.emit('credit_note.created', creditNote);
    return creditNote;
  }
}
