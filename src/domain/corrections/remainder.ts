import type { Invoice, TaxTreatment, VatGroup } from '../invoice.js';
import { sumOf, toEurCents } from '../money.js';
import { grossOf, sameRate, type NetAndVat } from '../vat.js';

/** The sum of all that the groups hold at one rate. */
export function totalAt(rate: TaxTreatment, groups: VatGroup[]): NetAndVat {
  const atRate = groups.filter((group) => sameRate(group, rate));
  return { netCents: sumOf(atRate, (group) => group.netCents), vatCents: sumOf(atRate, (group) => group.vatCents) };
}

export function less(from: NetAndVat, taken: NetAndVat): NetAndVat {
  return { netCents: from.netCents - taken.netCents, vatCents: from.vatCents - taken.vatCents };
}

/** What an invoice's corrections have left of it. */
export class Remainder {
  private readonly credited: VatGroup[];

  constructor(
    private readonly invoice: Invoice,
    readonly corrections: Invoice[],
  ) {
    this.credited = corrections.flatMap((correction) => correction.vatBreakdown);
  }

  get grossCents(): number {
    return this.invoice.totals.grossCents - sumOf(this.credited, grossOf);
  }

  creditedAt(rate: VatGroup): NetAndVat {
    return totalAt(rate, this.credited);
  }

  at(rate: VatGroup): NetAndVat {
    return less(rate, this.creditedAt(rate));
  }

  /** All that is left, as the groups of a correction. */
  groups(): VatGroup[] {
    return this.invoice.vatBreakdown.map((rate) => {
      const group = this.groupFor(rate, this.at(rate));
      return rate.marginCents === undefined ? group : { ...group, marginCents: this.marginCents };
    });
  }

  get marginCents(): number {
    const marginOf = (groups: VatGroup[]) => sumOf(groups, (group) => group.marginCents ?? 0);
    return marginOf(this.invoice.vatBreakdown) - marginOf(this.credited);
  }

  /** A group of the next correction. Its EUR amounts are cumulative, so that they too close to exactly 0. */
  groupFor(rate: VatGroup, { netCents, vatCents }: NetAndVat): VatGroup {
    const { currency, exchangeRate } = this.invoice;
    if (exchangeRate === undefined) return { ...rate, netCents, vatCents };
    const earlier = this.credited.filter((group) => sameRate(group, rate));
    const inEur = (cents: number, field: 'net' | 'vat') =>
      toEurCents(cents + sumOf(earlier, (group) => group[`${field}Cents`]), currency, exchangeRate) -
      sumOf(earlier, (group) => group[`${field}EurCents`] ?? 0);
    return { ...rate, netCents, vatCents, netEurCents: inEur(netCents, 'net'), vatEurCents: inEur(vatCents, 'vat') };
  }
}
