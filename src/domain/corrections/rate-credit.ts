import { isBetweenZeroAnd } from '../allocation.js';
import type { VatGroup } from '../invoice.js';
import { scale } from '../money.js';
import { grossOf, splitVat, type NetAndVat } from '../vat.js';
import { less } from './remainder.js';

/** In hundredths of a unit: half a step between net and VAT at the highest rate, which plain rounding keeps to. */
const SAFE_DRIFT = 64;

/** What one credit note takes from one rate of its invoice. */
export class RateCredit {
  readonly taken: NetAndVat = { netCents: 0, vatCents: 0 };
  readonly takenByAmount: NetAndVat = { netCents: 0, vatCents: 0 };

  constructor(
    readonly rate: VatGroup,
    private readonly leftBefore: NetAndVat,
    private readonly earlierByAmount: NetAndVat,
  ) {}

  get left(): NetAndVat {
    return less(this.leftBefore, this.taken);
  }

  /** `pricedCents` covers all credits by quantity so far, this one included. Undefined if too little is left. */
  takeReturns(pricedCents: number, pricesIncludeVat: boolean): NetAndVat | undefined {
    const earlier = less(less(this.rate, this.leftBefore), this.earlierByAmount);
    return this.take(less(splitVat(pricedCents, this.rate.vatRatePercent, pricesIncludeVat), earlier));
  }

  /** Undefined if too little is left. */
  takeAmount(grossCents: number): NetAndVat | undefined {
    const soFar = grossOf(this.earlierByAmount) + grossOf(this.takenByAmount) + grossCents;
    const all = splitVat(soFar, this.rate.vatRatePercent, true);
    const taken = this.take(less(less(all, this.earlierByAmount), this.takenByAmount));
    if (taken) addTo(this.takenByAmount, taken);
    return taken;
  }

  /**
   * EN 16931 wants VAT less than one major unit from net x rate (BR-CO-17). Where that unit is also the smallest,
   * running totals can drift too far, on this credit or on what it leaves. Moving a unit mends that;
   * false where it cannot, which takes a credit of a yen or two.
   */
  keepVatWithinOneUnit(): boolean {
    const drift = ({ netCents, vatCents }: NetAndVat) =>
      Math.abs(vatCents * 100 - scale(netCents, this.rate.vatRatePercent, 1));
    const worstDrift = (taken: NetAndVat) => Math.max(drift(taken), drift(less(this.leftBefore, taken)));
    const { taken, leftBefore } = this;
    while (worstDrift(taken) > SAFE_DRIFT) {
      const better = [1, -1]
        .map((step) => ({ netCents: taken.netCents + step, vatCents: taken.vatCents - step }))
        .filter(({ netCents }) => isBetweenZeroAnd(leftBefore.netCents, netCents))
        .filter(({ vatCents }) => isBetweenZeroAnd(leftBefore.vatCents, vatCents))
        .find((moved) => worstDrift(moved) < worstDrift(taken));
      if (!better) break;
      Object.assign(taken, better);
    }
    return worstDrift(taken) < 100;
  }

  /** Keeps the gross amount, and moves a cent between net and VAT where one of them would pass what is left. */
  private take(wanted: NetAndVat): NetAndVat | undefined {
    const { left } = this;
    const gross = grossOf(wanted);
    if (!isBetweenZeroAnd(grossOf(left), gross)) return undefined;
    const vatCents = clamp(gross - clamp(clamp(wanted.netCents, gross), left.netCents), left.vatCents);
    const taken = { netCents: gross - vatCents, vatCents };
    addTo(this.taken, taken);
    return taken;
  }
}

function addTo(sum: NetAndVat, { netCents, vatCents }: NetAndVat): void {
  sum.netCents += netCents;
  sum.vatCents += vatCents;
}

/** To between 0 and `limit`, which may be negative. */
function clamp(value: number, limit: number): number {
  return Math.min(Math.max(value, Math.min(0, limit)), Math.max(0, limit));
}
