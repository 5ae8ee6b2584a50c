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

  /** Stripe takes 1.5% and 25 cents. */
  succeed(at: number, captured = this.amount): void {
    const moved = this.inBalance(captured);
    const fee = Math.round(moved.amount * 0.015) + 25;
    const transaction = { ...moved, fee, type: 'charge', created: at, source: this.charge.id } as const;
    this.charge.status = 'succeeded';
    this.charge.captured = true;
    this.charge.amount_captured = captured;
    this.charge.balance_transaction = this.account.move('charge', transaction);
    this.intent.status = 'succeeded';
    this.intent.amount_received = captured;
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
    if (refund.balance_transaction === undefined) {
      const transaction = { ...this.inBalance(-amount), created: refund.created, source: refund.id };
      refund.balance_transaction = this.account.move('refund', { type: 'refund', ...transaction });
    }
    this.charge.amount_refunded = (this.charge.amount_refunded ?? 0) + amount;
    this.account.emit('refund.created', refund);
    this.account.emit('charge.refunded', this.charge);
    return refund;
  }

  endRefund(refund: FakeRefund, status: 'succeeded' | 'failed' | 'canceled'): void {
    refund.status = status;
    if (status !== 'succeeded') {
      this.charge.amount_refunded = (this.charge.amount_refunded ?? 0) - (refund.amount ?? 0);
      this.account.move('refund_failure', { ...this.inBalance(refund.amount ?? 0), source: refund.id });
    }
    this.account.emit(status === 'failed' ? 'refund.failed' : 'refund.updated', refund);
  }

  /** Takes the money and a fee of 20.00. Gives the way to decide it. */
  dispute(): (status: 'won' | 'lost') => void {
    const fields = { ...this.reversal(this.amount), status: 'needs_response' };
    const dispute = this.account.add<Stripe.Dispute>('du', { object: 'dispute', ...fields });
    this.charge.disputed = true;
    this.account.move('dispute', { ...this.inBalance(-this.amount), fee: 2000, source: dispute.id });
    this.account.emit('charge.dispute.created', dispute);
    return (status) => {
      dispute.status = status;
      if (status === 'won')
        this.account.move('dispute_reversal', { ...this.inBalance(this.amount), source: dispute.id });
      this.account.emit('charge.dispute.closed', dispute);
    };
  }

  private inBalance(amount: number) {
    const { exchangeRate: rate = null, currency } = this.order;
    return { amount: Math.round(amount * (rate ?? 1)), currency: rate ? 'eur' : currency, exchange_rate: rate };
  }

  private reversal(amount: number) {
    const { currency } = this.order;
    return { amount, currency, charge: this.charge.id, payment_intent: this.intent.id, created: now(), metadata: {} };
  }
}
