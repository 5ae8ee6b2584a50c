import { balanceOf } from '../../domain/account.js';
import { dayIn } from '../../domain/calendar.js';
import { draftCancellation } from '../../domain/corrections/draft-cancellation.js';
import { draftCreditNote } from '../../domain/corrections/draft-credit-note.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import type { KeyName } from '../../idempotency/key-table.js';
import { CANCEL } from '../../invoices/corrections/cancel.action.js';
import { CREDIT } from '../../invoices/corrections/credit.action.js';
import { scopeOf } from '../../books/keyed/keyed-action.js';
import { draftContextOf } from '../../tenants/settings.js';
import { creditRequestOf } from '../mapping/credit-request.js';
import { openDay } from '../mapping/invoice-request.js';
import type { Reversal } from '../mapping/reversals.js';
import { currentOf, type Booking, type Chain } from './booking.js';

/** Gives each refund and Stripe credit note exactly one credit note, and cancels the invoice if Stripe's was voided. */
export class Credits {
  /** The correction that covers each reversal. */
  private readonly covers = new Map<Reversal, string>();

  constructor(
    private readonly booking: Booking,
    private readonly chain: Chain,
    private readonly reversals: Reversal[],
  ) {}

  async settle(): Promise<void> {
    const { booking, reversals } = this;
    for (const reversal of reversals) {
      const [correctionId] = await booking.documentsOf(this.keysOf(reversal.id));
      if (correctionId) this.covers.set(reversal, correctionId);
    }
    for (const reversal of reversals) {
      const needsCredit = reversal.state === 'done' && !this.covers.has(reversal) && !booking.isDismissed(reversal.id);
      if (needsCredit) this.credit(reversal);
    }
    for (const reversal of this.undone()) {
      booking.attend(reversal.id.startsWith('cn_') ? 'CREDIT_NOTE_VOIDED' : 'REFUND_FAILED', `${reversal.id} undone`);
    }
    reversals.forEach((reversal, index) => {
      const repeated = reversals.slice(index + 1).some(({ state }) => state === 'done' || state === 'pending');
      if (reversal.state !== 'failed' || this.covers.has(reversal) || repeated) return;
      booking.attend('REFUND_FAILED', `${reversal.id} undone`);
    });
  }

  async cancel(stripeInvoiceId: string, at: number): Promise<void> {
    const { booking } = this;
    const account = currentOf(this.chain);
    const keys = this.keysOf(stripeInvoiceId);
    const isSettled = (await booking.documentsOf(keys)).length > 0 || balanceOf(account).status === 'cancelled';
    if (isSettled || booking.isDismissed(stripeInvoiceId)) return;
    if (booking.settings.issuer === 'shop') return this.awaitShop(stripeInvoiceId, at);
    this.issue(this.keyOf(CANCEL, stripeInvoiceId), () =>
      draftCancellation(account.invoice, account.corrections, { issueDate: this.dayOf(at) }, this.context),
    );
  }

  private credit(reversal: Reversal): void {
    const { booking, covers } = this;
    const { id, at, grossCents } = reversal;
    const name = this.keyOf(CREDIT, id);
    const undone = this.undone();
    const firstTry = undone.find((earlier) => earlier.grossCents === grossCents);
    if (firstTry) {
      covers.set(reversal, covers.get(firstTry)!);
      return booking.bindAliases([name], covers.get(firstTry)!);
    }
    const unclaimed = this.unclaimedCorrections();
    if (booking.settings.issuer === 'shop') {
      const posted = unclaimed.find(({ totals }) => totals.grossCents === grossCents);
      return posted ? void covers.set(reversal, posted.id) : this.awaitShop(id, at);
    }
    const rivals = [...unclaimed.map(({ number }) => number), ...undone.map((earlier) => earlier.id)];
    if (rivals.length > 0 && !booking.isDistinct(id)) {
      return booking.attend('POSSIBLE_DUPLICATE_CREDIT', id, `See ${rivals.join(', ')}.`);
    }
    const { invoice, corrections } = currentOf(this.chain);
    const request = { ...creditRequestOf(reversal, currentOf(this.chain)), issueDate: this.dayOf(at) };
    const creditNoteId = this.issue(name, () => draftCreditNote(invoice, corrections, request, this.context));
    if (creditNoteId) covers.set(reversal, creditNoteId);
  }

  private issue(name: KeyName, draft: () => Draft): string | undefined {
    try {
      const { id } = this.booking.book.issue(draft(), { idempotencyKey: name.key, source: 'stripe' }).invoice;
      this.booking.bindFirst(name, id);
      return id;
    } catch (error) {
      if (!(error instanceof RuleViolation)) throw error;
      return void this.booking.attend('CREDIT_REFUSED', name.key, error.message);
    }
  }

  private awaitShop(id: string, at: number): void {
    this.booking.awaited.push(...this.keysOf(id));
    this.booking.waitForShop('CREDIT_NOTE_MISSING', id, at);
  }

  /** Reversals that were credited and then failed or were voided, and whose credit note no repeat has taken over. */
  private undone(): Reversal[] {
    const lastOfEach = new Map([...this.covers].map(([reversal, correctionId]) => [correctionId, reversal]));
    return [...lastOfEach.values()].filter(({ state }) => state === 'failed' || state === 'voided');
  }

  /** Posted corrections that name none of the sale's refunds. The cancellation within a replacement is none. */
  private unclaimedCorrections(): Invoice[] {
    const claimed = new Set(this.covers.values());
    return this.chain
      .flatMap(({ corrections, replacedBy }) => (replacedBy ? corrections.slice(0, -1) : corrections))
      .filter(({ id, source }) => source === 'api' && !claimed.has(id));
  }

  private keyOf(action: { name: string }, key: string, account = currentOf(this.chain)): KeyName {
    return { scope: scopeOf(action.name, account.invoice.id), key };
  }

  private keysOf(id: string): KeyName[] {
    return this.chain.flatMap((account) => [CREDIT, CANCEL].map((action) => this.keyOf(action, id, account)));
  }

  private dayOf(at: number) {
    const day = dayIn(this.booking.timeZone, at * 1000);
    const { issueDate } = currentOf(this.chain).invoice;
    return openDay(day < issueDate ? issueDate : day, this.booking.calendar);
  }

  private get context() {
    return draftContextOf(this.booking.book.tenant, this.booking.book.today);
  }
}
