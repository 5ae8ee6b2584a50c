import { scopeOf } from '../../books/keyed/keyed-action.js';
import { balanceOf } from '../../domain/account.js';
import { draftCancellation } from '../../domain/corrections/draft-cancellation.js';
import { draftCreditNote } from '../../domain/corrections/draft-credit-note.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import type { KeyName } from '../../idempotency/key-table.js';
import { CANCEL } from '../../invoices/corrections/cancel.action.js';
import { CREDIT } from '../../invoices/corrections/credit.action.js';
import { creditRequestsOf } from '../mapping/credit-request.js';
import type { Reversal } from '../observed-sale.js';
import { Undecidable } from '../reasons.js';
import type { Booking } from './booking.js';
import { Coverage } from './coverage.js';
import { currentOf, heldCentsOf, invoicedCentsOf, type Succession } from './succession.js';

/** Gives each refund exactly one credit note, and cancels the invoice of a sale that was called off. */
export class Credits {
  private readonly coverage: Coverage;

  constructor(
    private readonly booking: Booking,
    private readonly succession: Succession,
  ) {
    this.coverage = new Coverage(booking, succession);
  }

  async settle(): Promise<void> {
    const { booking, coverage } = this;
    const { reversals, cancellation } = booking.sale;
    const keys = [...reversals.flatMap(idsOf), cancellation?.id].flatMap((id) => (id ? this.keysOf(id) : []));
    await booking.book.lookUp({ keys });
    const boundTo = (id?: string) => (id ? booking.documentsOf(this.keysOf(id))[0] : undefined);
    for (const reversal of reversals) coverage.note(reversal, boundTo(reversal.id));
    for (const reversal of reversals) coverage.noteByAlias(reversal, boundTo(reversal.alias));
    coverage.noteVanished();
    for (const reversal of reversals) {
      if (coverage.isWanting(reversal) && !booking.isDismissed(reversal.id)) await this.credit(reversal);
      const correction = coverage.of(reversal);
      if (correction && reversal.state === 'done') booking.bindAliases(this.creditKeysOf(reversal), correction.id);
    }
    for (const { id, state } of coverage.owed()) {
      booking.attend(state === 'voided' ? 'CREDIT_NOTE_VOIDED' : 'REFUND_FAILED', `${id} undone`);
    }
    if (cancellation) await this.cancel(cancellation.id, cancellation.at);
  }

  private async credit(reversal: Reversal): Promise<void> {
    const { booking, coverage, succession } = this;
    const { sale, terms } = booking;
    const { id, at, parts } = reversal;
    if (coverage.takeOver(reversal)) return;
    const grossCents = reversal.grossCents - this.overpaymentIn(reversal);
    if (grossCents === 0) return;

    // A shop and its payment provider report the same refund under different ids.
    const unclaimed = coverage.unclaimed();
    const twin = unclaimed.find(({ totals }) => totals.grossCents === grossCents);
    if (twin && (booking.shopDecides || terms.source.isShop)) return coverage.note(reversal, twin.id);
    if (booking.shopDecides) return this.awaitShop(id, at);
    const rivals = [...unclaimed.map(({ number }) => number), ...coverage.undone().map((earlier) => earlier.id)];
    if (rivals.length > 0 && !booking.isDistinct(id)) {
      return booking.attend('POSSIBLE_DUPLICATE_CREDIT', id, `See ${rivals.join(', ')}.`);
    }
    const account = currentOf(succession);
    const { invoice, corrections } = account;
    const origin = { items: sale.items, isOwnInvoice: invoice.source === terms.source.name };
    const common = { issueDate: booking.openDayOf(at, invoice.issueDate) };
    const drafts = creditRequestsOf(grossCents, parts, origin, account).map(
      (request) => () => draftCreditNote(invoice, corrections, { ...request, ...common }, booking.context),
    );
    coverage.note(reversal, (await this.issue(this.keyOf(CREDIT, id), at, () => firstThatHolds(drafts)))?.id);
  }

  /** A plain refund first pays back what was paid beyond the invoice. That part takes back nothing of the sale. */
  private overpaymentIn({ id, parts, paidBackCents }: Reversal): number {
    const { sale, history } = this.booking;
    const returned = history.memo.overpayments ?? {};
    if (returned[id] || parts.length > 0) return returned[id] ?? 0;
    const done = sale.reversals.filter(({ state }) => state === 'done');
    const received = heldCentsOf(this.succession) + sumOf(done, (it) => it.paidBackCents - (returned[it.id] ?? 0));
    const cents = Math.min(received - invoicedCentsOf(this.succession), paidBackCents);
    if (cents <= 0) return 0;
    history.memo.overpayments = { ...returned, [id]: cents };
    return cents;
  }

  private async cancel(id: string, at: number): Promise<void> {
    const { booking } = this;
    const account = currentOf(this.succession);
    const { invoice, corrections } = account;
    const isSettled = booking.documentsOf(this.keysOf(id)).length > 0 || balanceOf(account).status === 'cancelled';
    if (isSettled || booking.isDismissed(id)) return;
    if (booking.shopDecides) return this.awaitShop(id, at);
    // A cancelled order does not tell whether its money will go back or be kept.
    if (booking.terms.source.isShop && heldCentsOf(this.succession) > 0) {
      const isOnItsWay = booking.sale.reversals.some(({ state }) => state === 'pending');
      return isOnItsWay ? undefined : booking.attend('ORDER_CANCELLED', id);
    }
    const request = { issueDate: booking.openDayOf(at, invoice.issueDate) };
    await this.issue(this.keyOf(CANCEL, id), at, () =>
      draftCancellation(invoice, corrections, request, booking.context),
    );
  }

  private async issue(name: KeyName, at: number, draft: () => Draft): Promise<Invoice | void> {
    const { booking } = this;
    try {
      const issue = () => booking.book.issue(draft(), booking.originOf(name));
      const { invoice } = await booking.issuing(name.key, at, [name.key], issue);
      booking.bindFirst(name, invoice.id);
      return invoice;
    } catch (error) {
      if (!(error instanceof Undecidable)) throw error;
      booking.attend(error.reason === 'POSSIBLY_LOST' ? error.reason : 'CREDIT_REFUSED', name.key, error.message);
    }
  }

  private awaitShop(id: string, at: number): void {
    this.booking.awaited.push(...this.keysOf(id));
    this.booking.waitForShop('CREDIT_NOTE_MISSING', id, at);
  }

  private keyOf(action: { name: string }, key: string, account = currentOf(this.succession)): KeyName {
    return { scope: scopeOf(action.name, account.invoice.id), key };
  }

  private keysOf(id: string): KeyName[] {
    return this.succession.flatMap((account) => [CREDIT, CANCEL].map((action) => this.keyOf(action, id, account)));
  }

  private creditKeysOf(reversal: Reversal): KeyName[] {
    return idsOf(reversal).map((id) => this.keyOf(CREDIT, id));
  }
}

const idsOf = ({ id, alias }: Reversal) => (alias ? [id, alias] : [id]);

function firstThatHolds([draft, ...others]: (() => Draft)[]): Draft {
  try {
    return draft!();
  } catch (error) {
    if (others.length === 0 || !(error instanceof RuleViolation)) throw error;
    return firstThatHolds(others);
  }
}
