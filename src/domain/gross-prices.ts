import { netShares } from './allocation.js';
import type { Adjustment, AdjustmentPart, Line, VatGroup } from './invoice.js';
import { exact, minorUnitDigits, roundedQuotient, sumOf, withDecimals } from './money.js';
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
  line.netUnitPrice = netUnitPriceOf(line, minorUnitDigits(currency));
}

/** The price with the fewest decimals from which a recipient's quantity x price gives this line's amount. */
function netUnitPriceOf(line: Line, currencyDigits: number): string {
  const amount = BigInt(line.netCents + (line.netDiscountCents ?? 0));
  const quantity = exact(line.quantity);
  const base = exact(line.priceBaseQuantity ?? 1);
  const times = quantity.numerator * base.denominator;
  let per = quantity.denominator * base.numerator;
  let price = BigInt(netOfGross(line.unitPriceCents, line.vatRatePercent));
  let decimals = currencyDigits;
  while (roundedQuotient(price * times, per) !== amount) {
    price = roundedQuotient(amount * per, times);
    if (roundedQuotient(price * times, per) === amount) break;
    per *= 10n;
    price *= 10n;
    decimals++;
  }
  return withDecimals(price, decimals);
}
