import type { Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import type { Reversal } from '../observed-sale.js';
import type { Booking } from './booking.js';
import { correctionsOf, type Succession } from './succession.js';

type Covered = Pick<Reversal, 'id' | 'state' | 'grossCents'>;

const isUndone = ({ state }: Covered) => state === 'failed' || state === 'voided';

/** Which of an invoice's corrections stands for which of its sale's reversals. */
export class Coverage {
  private readonly covers = new Map<Covered, Invoice>();
  private readonly reversals: Reversal[];

  constructor(
    private readonly booking: Booking,
    private readonly succession: Succession,
  ) {
    this.reversals = booking.sale.reversals;
  }

  of(reversal: Reversal): Invoice | undefined {
    return this.covers.get(reversal);
  }

  note(reversal: Reversal, correctionId: string | undefined): void {
    const correction = this.find(correctionId);
    if (correction) this.covers.set(reversal, correction);
  }

  /** A shop may show the provider's id of another refund, so an alias leads only to a free correction of its amount. */
  noteByAlias(reversal: Reversal, correctionId: string | undefined): void {
    const correction = this.find(correctionId);
    const isFree = correction && !this.covers.has(reversal) && ![...this.covers.values()].includes(correction);
    if (isFree && correction.totals.grossCents === reversal.grossCents) this.covers.set(reversal, correction);
  }

  /** A source may delete what a correction was issued for. */
  noteVanished(): void {
    const { sale, terms } = this.booking;
    if (sale.hasUnlistedReversals) return;
    const shown = [...this.reversals, sale.cancellation].map((it) => it?.id);
    for (const correction of correctionsOf(this.succession)) {
      const { source, idempotencyKey: id, totals } = correction;
      if (source !== terms.source.name || shown.includes(id)) continue;
      this.covers.set({ id, state: 'voided', grossCents: totals.grossCents }, correction);
    }
  }

  isWanting(reversal: Reversal): boolean {
    return reversal.state === 'done' && !this.covers.has(reversal);
  }

  /** Lets a repeat of an undone reversal, whole or in several parts, have the credit note of the first try. */
  takeOver(reversal: Reversal): boolean {
    const candidates = this.reversals.slice(this.reversals.indexOf(reversal)).filter((it) => this.isWanting(it));
    for (const { correction, missingCents } of this.undone()) {
      let left = missingCents;
      const repeats = candidates.filter(({ grossCents }) => (left -= grossCents) >= 0);
      if (sumOf(repeats, (it) => it.grossCents) !== missingCents) continue;
      for (const repeat of repeats) this.covers.set(repeat, correction);
      return true;
    }
    return false;
  }

  /** Reversals that were credited and then failed or were voided, and whose credit note no repeat has taken over. */
  undone(): (Covered & { correction: Invoice; missingCents: number })[] {
    return [...Map.groupBy(this.covers, ([, correction]) => correction)].flatMap(([correction, covered]) => {
      const tries = covered.map(([reversal]) => reversal).filter(isUndone);
      const missingCents = Math.max(0, ...tries.map(({ grossCents }) => grossCents)) - this.paidFor(correction);
      return missingCents > 0 ? [{ ...tries.at(-1)!, correction, missingCents }] : [];
    });
  }

  /** Those that are undone, and those that failed before they were credited and that later ones have not made good. */
  owed(): Covered[] {
    const failed: { reversal: Reversal; missing: number }[] = [];
    for (const reversal of this.reversals) {
      if (reversal.state === 'failed' && !this.covers.has(reversal)) {
        // One that fails again is still the same debt.
        if (failed.at(-1)?.missing === reversal.grossCents) failed.pop();
        failed.push({ reversal, missing: reversal.grossCents });
      }
      let left = isUndone(reversal) ? 0 : reversal.grossCents;
      for (const debt of failed) {
        const paid = Math.min(left, debt.missing);
        debt.missing -= paid;
        left -= paid;
      }
    }
    return [...this.undone(), ...failed.flatMap(({ reversal, missing }) => (missing > 0 ? reversal : []))];
  }

  /** Corrections from elsewhere that stand for none of the sale's reversals. */
  unclaimed(): Invoice[] {
    const claimed = new Set(this.covers.values());
    const own = this.booking.terms.source.name;
    return correctionsOf(this.succession).filter((it) => it.source !== own && !claimed.has(it));
  }

  private find(correctionId: string | undefined): Invoice | undefined {
    return this.succession.flatMap(({ corrections }) => corrections).find(({ id }) => id === correctionId);
  }

  private paidFor(correction: Invoice): number {
    return sumOf([...this.covers], ([it, its]) => (its === correction && !isUndone(it) ? it.grossCents : 0));
  }
}
