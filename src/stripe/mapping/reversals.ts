import type Stripe from 'stripe';
import { sumOf } from '../../domain/money.js';
import type { Part, Reversal } from '../../sales/observed-sale.js';
import { centsOf, currencyOf } from './currency.js';
import { grossOf, percentOf, SHIPPING } from './items.js';
import { meansOf } from './receipts.js';
import { balanceTransactionOf, chargeOf, idOf, type Billing, type Sale } from './sale.js';

type Note = Billing['creditNotes'][number];

const REFUND_STATES: Record<string, Reversal['state']> = { succeeded: 'done', failed: 'failed', canceled: 'failed' };

/**
 * Each refund, and the part of each credit note that its refunds do not cover. That part is fixed from the start, so no
 * order of events can credit it twice.
 */
export function reversalsOf(sale: Sale): Reversal[] {
  const cents = (amount: number) => centsOf(amount, currencyOf(sale));
  const { billing } = sale;
  const notes = billing?.creditNotes ?? [];
  const parts = (note?: Note) => (billing && note ? partsOf(note, billing, cents) : []);

  const refunds = realRefundsOf(sale).map((refund): Reversal => {
    const note = notes.find(({ creditNote }) => creditNote.refunds.some((link) => idOf(link.refund) === refund.id));
    return {
      id: refund.id,
      at: refund.created * 1000,
      state: REFUND_STATES[refund.status ?? ''] ?? 'pending',
      grossCents: cents(refund.amount),
      paidBackCents: cents(refund.amount),
      ...meansOf(sale.intents.find(({ id }) => id === idOf(refund.payment_intent))),
      parts: parts(note),
    };
  });
  const uncovered = notes.map((note): Reversal => {
    const { id, created, status, total, post_payment_amount, customer_balance_transaction } = note.creditNote;
    const refunded = sumOf(note.creditNote.refunds, (link) =>
      link.type === 'payment_record_refund' ? 0 : link.amount_refunded,
    );
    return {
      id,
      at: created * 1000,
      state: status === 'void' ? 'voided' : 'done',
      grossCents: cents(total - refunded),
      paidBackCents: cents(Math.max(post_payment_amount - refunded, 0)),
      method: customer_balance_transaction ? 'balance' : 'transfer',
      parts: parts(note),
    };
  });
  return [...refunds, ...uncovered].filter(({ grossCents }) => grossCents > 0).sort((a, b) => a.at - b.at);
}

/** Older API versions make a refund of an authorisation that is released. That money never came, so none goes back. */
function realRefundsOf({ intents, refunds }: Sale): Stripe.Refund[] {
  const released = intents.flatMap((intent) => {
    const charge = chargeOf(intent);
    const own = refunds.filter((refund) => idOf(refund.payment_intent) === intent.id);
    if (!charge) return [];
    if (charge.captured === false) return own;
    const uncaptured = charge.amount - (charge.amount_captured ?? intent.amount_received);
    const movedNothing = ({ balance_transaction }: Stripe.Refund) => !balance_transaction;
    // Or the whole authorisation was booked, and the rest taken off again.
    const wasBookedWhole = balanceTransactionOf(intent)?.amount === charge.amount;
    return own.find((refund) => refund.amount === uncaptured && (movedNothing(refund) || wasBookedWhole)) ?? [];
  });
  return refunds.filter((refund) => !released.includes(refund));
}

function partsOf({ creditNote, lines }: Note, billing: Billing, cents: (amount: number) => number): Part[] {
  const parts = lines.map((line): Part => {
    const tax = line.taxes?.find(({ amount }) => amount !== 0);
    const rate = billing.taxRates[tax?.tax_rate_details?.tax_rate ?? ''];
    return { grossCents: cents(grossOf(line)), itemId: line.invoice_line_item, ratePercent: rate && percentOf(rate) };
  });
  const shipping = { grossCents: cents(creditNote.shipping_cost?.amount_total ?? 0), itemId: SHIPPING };
  return [...parts, shipping].filter(({ grossCents }) => grossCents !== 0);
}
