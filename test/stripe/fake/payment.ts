import type Stripe from 'stripe';
import { now, type FakeAccount, type Stored, type Wire } from './account.js';
import type { Order } from './order.js';

export type FakeRefund = Wire<Stripe.Refund> & Stored;

/** A PaymentIntent with its charge, and all that can happen to the two. */
export class FakePayment {
  readonly intent: Wire<Stripe.PaymentIntent> & Stored;
  readonly charge: Wire<Stripe.Charge> & Stored;

  constructor(
    private readonly account: FakeAccount,
    private readonly order: Order,
    readonly amount: number,
    fields: Wire<Stripe.PaymentIntent> = {},
  ) {
    const { currency, at: created, customer } = order;
    this.intent = account.add<Stripe.PaymentIntent>('pi', {
      object: 'payment_intent',
      amount,
      amount_received: 0,
      capture_method: 'automatic_async',
      created,
      currency,
      description: null,
      metadata: {},
      shipping: null,
      status: 'processing',
      ...fields,
    });
    this.charge = account.add<Stripe.Charge>(order.delayed ? 'py' : 'ch', {
      object: 'charge',
      amount,
      amount_refunded: 0,
      balance_transaction: null,
      billing_details: { name: customer.name, email: customer.email, address: customer.address },
      created,
      currency,
      disputed: false,
      payment_intent: this.intent.id,
      payment_method_details: { type: order.delayed ? 'sepa_debit' : 'card' },
      status: 'pending',
    });
    this.intent.latest_charge = this.charge.id;
    account.emit('payment_intent.created', this.intent);
  }

  succeed(at: number): void {
    const { exchangeRate = null, currency } = this.order;
    this.charge.status = 'succeeded';
    this.charge.balance_transaction = this.account.add<Stripe.BalanceTransaction>('txn', {
      object: 'balance_transaction',
      amount: Math.round(this.amount * (exchangeRate ?? 1)),
      created: at,
      currency: exchangeRate ? 'eur' : currency,
      exchange_rate: exchangeRate,
    }).id;
    this.intent.status = 'succeeded';
    this.intent.amount_received = this.amount;
    this.account.emit('charge.succeeded', this.charge);
    this.account.emit('payment_intent.succeeded', this.intent);
  }

  fail(): void {
    this.charge.status = 'failed';
    this.intent.status = 'requires_payment_method';
    this.account.emit('payment_intent.payment_failed', this.intent);
  }

  refund(amount: number, fields: Wire<Stripe.Refund> = {}): FakeRefund {
    const refund = this.account.add<Stripe.Refund>('re', {
      object: 'refund',
      ...this.reversal(amount),
      status: 'succeeded',
      ...fields,
    });
    this.charge.amount_refunded = (this.charge.amount_refunded ?? 0) + amount;
    this.account.emit('refund.created', refund);
    this.account.emit('charge.refunded', this.charge);
    return refund;
  }

  endRefund(refund: FakeRefund, status: 'succeeded' | 'failed'): void {
    refund.status = status;
    if (status === 'failed') this.charge.amount_refunded = (this.charge.amount_refunded ?? 0) - (refund.amount ?? 0);
    this.account.emit(status === 'failed' ? 'refund.failed' : 'refund.updated', refund);
  }

  dispute(): void {
    const fields = { ...this.reversal(this.amount), status: 'needs_response' };
    this.charge.disputed = true;
    this.account.emit(
      'charge.dispute.created',
      this.account.add<Stripe.Dispute>('du', { object: 'dispute', ...fields }),
    );
  }

  private reversal(amount: number) {
    const { currency } = this.order;
    return { amount, currency, charge: this.charge.id, payment_intent: this.intent.id, created: now(), metadata: {} };
  }
}
