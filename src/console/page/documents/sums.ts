import { money } from '../core/format.js';

/** Amounts in different currencies are never added up. */
export function openSums(sums: { currency: string; openCents: number }[]): string {
  return sums.map(({ currency, openCents }) => money(Math.abs(openCents), currency)).join(' + ') || money(0);
}
