import { grossPoints, NET_POINTS } from './allocation.js';
import type { Draft, TaxTreatment, Totals, VatGroup } from './invoice.js';
import { scale, sumOf, toEurCents } from './money.js';

export interface NetAndVat {
  netCents: number;
  vatCents: number;
}

export function netOfGross(grossCents: number, vatRatePercent: number): number {
  return scale(grossCents, NET_POINTS, grossPoints(vatRatePercent));
}

/** Net and VAT of all that one rate holds. With gross prices they add up to exactly the amount charged. */
export function splitVat(pricedCents: number, vatRatePercent: number, pricesIncludeVat: boolean): NetAndVat {
  if (!pricesIncludeVat) return { netCents: pricedCents, vatCents: scale(pricedCents, vatRatePercent, 100) };
  const netCents = netOfGross(pricedCents, vatRatePercent);
  return { netCents, vatCents: pricedCents - netCents };
}

export function grossOf({ netCents, vatCents }: NetAndVat): number {
  return netCents + vatCents;
}

/** Whether two amounts belong in one VAT group. */
export function sameRate(a: TaxTreatment, b: TaxTreatment): boolean {
  return a.taxCase === b.taxCase && a.vatCategory === b.vatCategory && a.vatRatePercent === b.vatRatePercent;
}

export function withEurAmounts(group: VatGroup, { currency, exchangeRate }: Pick<Draft, 'currency' | 'exchangeRate'>) {
  if (exchangeRate === undefined) return group;
  group.netEurCents = toEurCents(group.netCents, currency, exchangeRate);
  group.vatEurCents = toEurCents(group.vatCents, currency, exchangeRate);
  return group;
}

export function totalsOf(groups: VatGroup[], paidCents: number): Totals {
  const netCents = sumOf(groups, (group) => group.netCents);
  const vatCents = sumOf(groups, (group) => group.vatCents);
  const grossCents = netCents + vatCents;
  const totals: Totals = { netCents, vatCents, grossCents, paidCents, dueCents: grossCents - paidCents };
  if (groups[0]?.vatEurCents !== undefined) totals.vatEurCents = sumOf(groups, (group) => group.vatEurCents ?? 0);
  return totals;
}
