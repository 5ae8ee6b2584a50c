import type { PaymentMethod } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { centsOf, currencyOf } from './currency.js';
import { grossOf, percentOf } from './items.js';
import { methodOf } from './receipts.js';
import { idOf, type Billing, type Sale } from './sale.js';

/** A refund, or the part of a Stripe credit note that its refunds do not cover. Each gets one credit note. */
export interface Reversal {
  id: string;
  at: number;
  state: 'pending' | 'done' | 'failed' | 'voided';
  grossCents: number;
  /** What went back to the customer, or to their balance. The rest only lowered what was due. */
  paidBackCents: number;
  method: PaymentMethod;
  /** What Stripe's credit note says is being credited. Empty for a plain refund. */
  parts: Part[];
}

export interface Part {
  gross: number;
  shipping?: boolean;
  /** The place of the credited line on Stripe's invoice. */
  index?: number;
  ratePercent?: number;
}

type Note = Billing['creditNotes'][number];

const REFUND_STATES: Record<string, Reversal['state']> = { succeeded: 'done', failed: 'failed', canceled: 'voided' };

/** Oldest first. What a credit note's refunds cover is fixed from its start, so no order of events can credit it twice. */
export function reversalsOf(sale: Sale): Reversal[] {
  const cents = (amount: number) => centsOf(amount, currencyOf(sale));
  const { billing } = sale;
  const notes = billing?.creditNotes ?? [];
  const parts = (note?: Note) => (billing && note ? partsOf(note, billing) : []);

  const refunds = sale.refunds.map((refund): Reversal => {
    const note = notes.find(({ creditNote }) => creditNote.refunds.some((link) => idOf(link.refund) === refund.id));
    return {
      id: refund.id,
      at: refund.created,
      state: REFUND_STATES[refund.status ?? ''] ?? 'pending',
      grossCents: cents(refund.amount),
      paidBackCents: cents(refund.amount),
      method: methodOf(sale.intents.find(({ id }) => id === idOf(refund.payment_intent))),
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
      at: created,
      state: status === 'void' ? 'voided' : 'done',
      grossCents: cents(total - refunded),
      paidBackCents: cents(Math.max(post_payment_amount - refunded, 0)),
      method: customer_balance_transaction ? 'voucher' : 'transfer',
      parts: parts(note),
    };
  });
  return [...refunds, ...uncovered].filter(({ grossCents }) => grossCents > 0).sort((a, b) => a.at - b.at);
}

function partsOf({ creditNote, lines }: Note, billing: Billing): Part[] {
  const places = new Map(billing.lines.map(({ id }, index) => [id, index]));
  const parts = lines.map((line): Part => {
    const tax = line.taxes?.find(({ amount }) => amount !== 0);
    const rate = billing.taxRates[tax?.tax_rate_details?.tax_rate ?? ''];
    return {
      gross: grossOf(line),
      index: places.get(line.invoice_line_item ?? ''),
      ratePercent: rate && percentOf(rate),
    };
  });
  const shipping = { gross: creditNote.shipping_cost?.amount_total ?? 0, shipping: true };
  return [...parts, shipping].filter(({ gross }) => gross !== 0);
}
