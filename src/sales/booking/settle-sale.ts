import { dayIn } from '../../domain/calendar.js';
import { CREDIT_EXTERNAL } from '../../invoices/corrections/credit-external.action.js';
import type { Stage } from '../observed-sale.js';
import { Undecidable } from '../reasons.js';
import { THE_INVOICE } from '../records/sale-record.entity.js';
import { salesOfInvoices } from '../records/sale-records.js';
import type { Booking } from './booking.js';
import { Credits } from './credit-reversals.js';
import { findInvoice, hasAmountOf, keysOf } from './find-invoice.js';
import { followEdit } from './follow-edit.js';
import { issueInvoice } from './issue-invoice.js';
import { recordBadDebts, recordMoney } from './record-money.js';
import { currentOf, numberOf, type Succession } from './succession.js';

/**
 * Brings the books in line with what a source shows of a sale, and returns its invoice, if it has one.
 * Every step asks first whether it has been done, so this can run any number of times.
 */
export async function settleSale(booking: Booking): Promise<Succession | undefined> {
  const { sale, terms, history } = booking;
  if (history.invoiceIds.length === 0) history.memo.identity = sale.identity;
  if (sale.identity && sale.identity !== history.memo.identity) {
    return void booking.attend('ID_REUSED', `order ${sale.identity}`);
  }
  const stage = knownStageOf(booking);
  let succession: Succession | void = undefined;
  try {
    succession = (await findInvoice(booking)) ?? (await firstInvoice(booking, stage));
  } catch (error) {
    if (!(error instanceof Undecidable)) throw error;
    if (booking.isDismissed(THE_INVOICE)) booking.skip('DISMISSED');
    else if (error.reason === 'EXCHANGE_RATE_MISSING') booking.tryLater();
    booking.attend(error.reason, THE_INVOICE, error.message);
  }
  if (succession) await settleInvoice(booking, succession, stage);
  else if (booking.findings[0]?.status === 'skipped') await reportOrphanedReversals(booking);
  // Many of a shop's orders are never paid, and each that is gets a look anyway.
  else if (stage.stage === 'due' || !terms.source.isShop) booking.awaited.push(...booking.unbound(keysOf(sale)));

  if (sale.hasUnlistedReversals) booking.waitForSource('reversals');
  for (const { reason, subject, particulars } of sale.remarks ?? []) {
    if (succession || reason === 'DISPUTE') booking.attend(reason, subject, particulars);
  }
  return succession || undefined;
}

/** A payment is not bare if an earlier look has seen what it belongs to, whatever the lists show now. */
function knownStageOf({ sale: { stage, obstacle }, history: { memo } }: Booking): Stage {
  return stage.stage === 'due' && stage.isBare && !obstacle && memo.hadOwner
    ? { stage: 'waiting', reason: 'SOURCE_INCOMPLETE' }
    : stage;
}

async function firstInvoice(booking: Booking, stage: Stage): Promise<Succession | void> {
  const { sale, terms, history } = booking;
  const { startsOn, graceSeconds = 0 } = terms.settings;
  if (booking.isDismissed(THE_INVOICE)) return booking.skip('DISMISSED');
  if (stage.stage === 'skipped') return booking.skip(stage.reason);
  if (stage.stage === 'waiting') {
    const { reason } = stage;
    return reason === 'SOURCE_INCOMPLETE' ? booking.waitForSource(THE_INVOICE) : booking.wait(reason, THE_INVOICE);
  }
  if (dayIn(booking.timeZone, sale.at) < startsOn) return booking.skip('BEFORE_START');
  if (sale.obstacle?.reason === 'SHARED_PAYMENT') throw new Undecidable('SHARED_PAYMENT');
  if (booking.shopDecides) return awaitShopsInvoice(booking);
  const graceEnds = history.firstSeenAt + graceSeconds * 1000;
  if (stage.isBare && booking.now < graceEnds) return booking.wait('GRACE_PERIOD', THE_INVOICE, graceEnds);
  return issueInvoice(booking);
}

/** An order that waits to be fulfilled, or for a person, is in hand. The shop's next step wakes this sale. */
function awaitShopsInvoice(booking: Booking): void {
  const finding = booking.shopsSale?.findings[0];
  if (finding?.status === 'skipped' && finding.reason !== 'NEVER_PAID') return booking.skip(finding.reason);
  const isInHand = finding?.status === 'needsAttention' || finding?.reason === 'NOT_FULFILLED';
  if (isInHand) booking.wait('AWAITING_SHOP', THE_INVOICE);
  else booking.waitForShop('INVOICE_MISSING', THE_INVOICE, booking.sale.at);
}

async function settleInvoice(booking: Booking, succession: Succession, stage: Stage): Promise<void> {
  const { book, sale, terms, history } = booking;
  booking.bindAliases(keysOf(sale), succession[0]!.invoice.id);
  if (stage.stage === 'waiting' && stage.reason === 'SOURCE_INCOMPLETE') return booking.waitForSource('payments');
  if (stage.stage === 'waiting' && !terms.source.isShop) return;
  if (terms.source.isShop && !(await followEdit(booking, succession))) return;
  // A person may have joined this sale to another source's.
  const isNew = history.invoiceIds.length === 0 && succession[0]!.invoice.source === terms.source.name;
  if (terms.shops.length > 0 && !isNew) {
    const others = await salesOfInvoices(book, succession);
    const isNews = ({ id, source }: (typeof others)[number]) =>
      source !== terms.source.name && !history.related.some((it) => it.id === id);
    history.related.push(...others.filter(isNews));
  }

  const amountDiffers = !hasAmountOf(sale, succession) && !booking.isDismissed('amount');
  if (amountDiffers) booking.attend('AMOUNT_DIFFERS', 'amount', `See ${numberOf(succession)}.`);
  if (currentOf(succession).invoice.currency !== sale.currency) return reportOrphanedReversals(booking);
  await recordMoney(booking, succession);
  if (amountDiffers) return;
  await new Credits(booking, succession).settle();
  recordBadDebts(booking, succession);
}

/** Refunds from before `startsOn` were the earlier tool's business. */
async function reportOrphanedReversals(booking: Booking): Promise<void> {
  const { book, sale, terms, findings, timeZone } = booking;
  const neverNeedsDocument = ['MANAGED_PAYMENTS', 'TEST_ORDER', 'CANCELLED', 'NEVER_PAID', 'ZERO_TOTAL'];
  if (booking.shopsSale || findings.some(({ reason }) => neverNeedsDocument.includes(reason))) return;
  for (const { id, at, state } of sale.reversals) {
    if (state !== 'done' || dayIn(timeZone, at) < terms.settings.startsOn || booking.isDismissed(id)) continue;
    const name = { scope: CREDIT_EXTERNAL.name, key: id };
    await book.lookUp({ keys: [name] });
    if (booking.documentsOf([name]).length > 0) continue;
    booking.awaited.push(name);
    booking.attend('REFUND_WITHOUT_INVOICE', id);
  }
}
