import { dayIn } from '../../domain/calendar.js';
import { CREDIT_EXTERNAL } from '../../invoices/corrections/credit-external.action.js';
import { currencyOf } from '../mapping/currency.js';
import { Undecidable } from '../mapping/reasons.js';
import { reversalsOf } from '../mapping/reversals.js';
import { hasUnlistedReversals, stageOf, type Stage } from '../mapping/stage.js';
import { THE_INVOICE } from '../sales/sale-record.entity.js';
import { currentOf, type Booking, type Chain } from './booking.js';
import { Credits } from './credit-reversals.js';
import { findInvoice, hasStripesAmount, keysOf, numbersOf } from './find-invoice.js';
import { issueInvoice } from './issue-invoice.js';
import { recordMoney } from './record-money.js';

/**
 * Brings the books in line with what Stripe shows of a sale, and returns its invoice, if it has one.
 * Every step asks first whether it has been done, so this can run any number of times.
 */
export async function settleSale(booking: Booking, askedAt: number): Promise<Chain | undefined> {
  const { sale } = booking;
  const stage = knownStageOf(booking);
  let chain: Chain | void = undefined;
  try {
    chain = (await findInvoice(booking)) ?? (await firstInvoice(booking, stage, askedAt));
  } catch (error) {
    if (!(error instanceof Undecidable)) throw error;
    if (booking.isDismissed(THE_INVOICE)) booking.skip('DISMISSED');
    booking.attend(error.reason, THE_INVOICE, error.message);
  }
  if (chain) await settleInvoice(booking, chain, stage, askedAt);
  else if (booking.findings[0]?.status === 'skipped') await reportOrphanedReversals(booking);
  else booking.awaited.push(...booking.unbound(keysOf(sale)));

  if (hasUnlistedReversals(sale)) booking.waitForStripe('reversals', askedAt);
  for (const { id, status } of sale.disputes) booking.attend('DISPUTE', id, `Its status is ${status}.`);
  return chain || undefined;
}

/** A payment is not bare if an earlier look has seen its session or invoice, whatever the lists show now. */
function knownStageOf({ sale, history }: Booking): Stage {
  const stage = stageOf(sale);
  const hasOwner = history.objectIds.some((id) => /^(cs|in)_/.test(id)) && !sale.sharedPayment;
  const lostOwner = stage.stage === 'due' && stage.source === 'bare' && hasOwner;
  return lostOwner ? { stage: 'waiting', reason: 'STRIPE_INCOMPLETE' } : stage;
}

async function firstInvoice(booking: Booking, stage: Stage, askedAt: number): Promise<Chain | void> {
  const { sale, settings, history } = booking;
  if (booking.isDismissed(THE_INVOICE)) return booking.skip('DISMISSED');
  if (stage.stage === 'skipped') return booking.skip(stage.reason);
  if (stage.stage === 'waiting') {
    return stage.reason === 'NOT_PAID'
      ? booking.wait('NOT_PAID', THE_INVOICE)
      : booking.waitForStripe(THE_INVOICE, askedAt);
  }
  if (dayIn(booking.timeZone, stage.at * 1000) < settings.startsOn) return booking.skip('BEFORE_START');
  if (sale.sharedPayment && !isSent(booking)) throw new Undecidable('SHARED_PAYMENT');
  if (settings.issuer === 'shop') return booking.waitForShop('INVOICE_MISSING', THE_INVOICE, stage.at);
  const graceEnds = history.firstSeenAt + settings.graceSeconds * 1000;
  if (stage.source === 'bare' && booking.now < graceEnds) return booking.wait('GRACE_PERIOD', THE_INVOICE, graceEnds);
  return issueInvoice(booking, stage);
}

async function settleInvoice(booking: Booking, chain: Chain, stage: Stage, askedAt: number): Promise<void> {
  const { sale } = booking;
  const { invoice } = currentOf(chain);
  booking.bindAliases(keysOf(sale), chain[0]!.invoice.id);
  if (stage.stage === 'waiting') {
    if (stage.reason === 'STRIPE_INCOMPLETE') booking.waitForStripe('payments', askedAt);
    return;
  }
  const amountDiffers = !hasStripesAmount(sale, chain) && !booking.isDismissed('amount');
  if (amountDiffers) booking.attend('AMOUNT_DIFFERS', 'amount', `See ${numbersOf([chain])}.`);
  if (invoice.currency !== currencyOf(sale)) return reportOrphanedReversals(booking);

  const reversals = reversalsOf(sale);
  const credits = new Credits(booking, chain, reversals);
  await recordMoney(booking, chain, reversals);
  if (amountDiffers) return;
  await credits.settle();
  const stripeInvoice = sale.billing?.invoice;
  if (stripeInvoice?.status === 'void' && isSent(booking)) {
    await credits.cancel(stripeInvoice.id, stripeInvoice.status_transitions.voided_at ?? stripeInvoice.created);
  }
}

/** Refunds from before `startsOn` were the earlier tool's business. */
async function reportOrphanedReversals(booking: Booking): Promise<void> {
  const { sale, settings, findings, timeZone } = booking;
  if (findings.some(({ reason }) => reason === 'MANAGED_PAYMENTS')) return;
  for (const { id, at, state } of reversalsOf(sale)) {
    if (state !== 'done' || dayIn(timeZone, at * 1000) < settings.startsOn || booking.isDismissed(id)) continue;
    const name = { scope: CREDIT_EXTERNAL.name, key: id };
    if ((await booking.documentsOf([name])).length > 0) continue;
    booking.awaited.push(name);
    booking.attend('REFUND_WITHOUT_INVOICE', id);
  }
}

const isSent = ({ sale }: Booking) => sale.billing?.invoice.collection_method === 'send_invoice';
