import { netShares } from './allocation.js';
import type { Adjustment, AdjustmentPart, Line, VatGroup } from './invoice.js';
import { sumOf } from './money.js';
import { netUnitPriceOf } from './unit-price.js';
import { netOfGross, sameRate } from './vat.js';

export interface Items {
  lines: Line[];
  discounts: Adjustment[];
  charges: Adjustment[];
}

/**
 * Completes newly built items, whose `netCents` still hold their gross amounts: afterwards they add up to each
 * rate's net amount, as EN 16931 demands.
 */
export function fillInNetAmounts(items: Items, groups: VatGroup[], currency: string): void {
  for (const group of groups) {
    const lines = items.lines.filter((line) => sameRate(line, group));
    const discounts = partsAt(group, items.discounts);
    const charges = partsAt(group, items.charges);
    const grossAmounts = lines.map((line) => line.netCents);
    for (const part of discounts) grossAmounts.push(0 - part.amountCents);
    for (const part of charges) grossAmounts.push(part.amountCents);

    const shares = netShares(group.netCents, grossAmounts, group.vatRatePercent);
    let next = 0;
    for (const line of lines) setNetAmount(line, shares[next++]!, currency);
    for (const part of discounts) part.netCents = 0 - shares[next++]!;
    for (const part of charges) part.netCents = shares[next++]!;
  }
  for (const adjustment of items.discounts.concat(items.charges)) {
    adjustment.netCents = sumOf(adjustment.parts, (part) => part.netCents);
  }
}

export function partsAt(group: VatGroup, adjustments: Adjustment[]): AdjustmentPart[] {
  const parts = [];
  for (const adjustment of adjustments) {
    for (const part of adjustment.parts) if (sameRate(part, group)) parts.push(part);
  }
  return parts;
}

/** Turns a line whose `netCents` still holds its gross amount into a complete gross-priced line. */
export function setNetAmount(line: Line, netCents: number, currency: string): void {
  line.grossCents = line.netCents;
  line.netCents = netCents;
  if (line.discountCents !== undefined) {
    const discount = netOfGross(line.grossCents + line.discountCents, line.vatRatePercent) - netCents;
    line.netDiscountCents = discount * line.discountCents > 0 ? discount : 0;
  }
  line.netUnitPrice = netUnitPriceOf(line, netOfGross(line.unitPriceCents, line.vatRatePercent), currency);
}
