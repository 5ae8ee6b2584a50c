import { sumOf } from '../../domain/money.js';
import type { Stage as SaleStage } from '../../sales/observed-sale.js';
import { instantOfPayment } from './receipts.js';
import { balanceTransactionOf, chargeOf, succeededIntents, type Billing, type Sale } from './sale.js';

/** `at` is the second in which a due sale was paid or, for a sent invoice, finalized. */
type Stage = SaleStage & { at?: number };

const INCOMPLETE: Stage = { stage: 'waiting', reason: 'SOURCE_INCOMPLETE' };
const NOT_PAID: Stage = { stage: 'waiting', reason: 'NOT_PAID' };
const NEVER_PAID: Stage = { stage: 'skipped', reason: 'NEVER_PAID' };
const ZERO_TOTAL: Stage = { stage: 'skipped', reason: 'ZERO_TOTAL' };

/** How far a sale has come. It follows from what the sale is, never from which event came first. */
export function stageOf(sale: Sale): Stage {
  const { session, billing, intents } = sale;
  if ([session, ...intents].some((object) => object?.managed_payments?.enabled)) {
    return { stage: 'skipped', reason: 'MANAGED_PAYMENTS' };
  }
  // The exchange rate comes with the balance transaction, which Stripe creates a little after the payment.
  if (succeededIntents(sale).some((intent) => intent.currency !== 'eur' && !balanceTransactionOf(intent))) {
    return INCOMPLETE;
  }
  if (billing) return stageOfInvoice(sale, billing);
  if (session?.status === 'expired') return NEVER_PAID;
  if (session && !session.amount_total) return ZERO_TOTAL;

  const [intent] = intents;
  if (intent && intent.status !== 'succeeded') {
    const abandoned = intent.status === 'requires_payment_method' && session?.status !== 'open';
    return abandoned || intent.status === 'canceled' ? NEVER_PAID : NOT_PAID;
  }
  if (!intent) return session?.payment_status === 'unpaid' ? NOT_PAID : INCOMPLETE;
  if (session?.invoice_creation?.enabled || !chargeOf(intent)) return INCOMPLETE;
  // Stripe writes the start of the owner's id here, even while no list shows that owner yet.
  const hasOwner = /^(in|cs)_\w{14}/.test(intent.payment_details?.order_reference ?? '');
  if (!session && hasOwner && !sale.sharedPayment) return INCOMPLETE;
  return { stage: 'due', isBare: !session, at: instantOfPayment(intent) };
}

function stageOfInvoice(sale: Sale, { invoice, payments }: Billing): Stage {
  const { finalized_at, paid_at } = invoice.status_transitions;
  if (invoice.status === 'draft') return NOT_PAID;
  if (invoice.total === 0) return ZERO_TOTAL;
  if (invoice.status === 'void') return NEVER_PAID;
  const listed = sumOf(payments, (payment) => payment.amount_paid ?? 0);
  if (listed + (invoice.amount_paid_off_stripe ?? 0) < invoice.amount_paid) return INCOMPLETE;
  if (invoice.collection_method === 'send_invoice') {
    return { stage: 'due', at: invoice.effective_at ?? finalized_at ?? invoice.created };
  }
  if (invoice.status === 'paid') return { stage: 'due', at: paid_at ?? invoice.created };
  if (invoice.status === 'uncollectible') return NEVER_PAID;
  return sumOf(succeededIntents(sale), (intent) => intent.amount_received) >= invoice.amount_due
    ? INCOMPLETE
    : NOT_PAID;
}

/** Whether Stripe's own sums tell of refunds, credit notes or disputes that its lists do not show yet. */
export function hasUnlistedReversals({ intents, refunds, disputes, billing }: Sale): boolean {
  const charges = intents.map(chargeOf);
  const credited = billing
    ? billing.invoice.pre_payment_credit_notes_amount + billing.invoice.post_payment_credit_notes_amount
    : 0;
  return (
    sumOf(refunds, (refund) => refund.amount) < sumOf(charges, (charge) => charge?.amount_refunded ?? 0) ||
    sumOf(billing?.creditNotes ?? [], ({ creditNote }) => creditNote.total) < credited ||
    (disputes.length === 0 && charges.some((charge) => charge?.disputed))
  );
}
