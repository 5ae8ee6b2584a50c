import type { Line } from './invoice.js';
import { exact, minorUnitDigits, roundedQuotient, withDecimals } from './money.js';

/**
 * The XML's net price in major units: `nearestCents`, or else the price with the fewest decimals, such that quantity
 * x price gives the line's amount. Recipients check that to two decimals, whatever the currency (PEPPOL-EN16931-R120).
 */
export function netUnitPriceOf(line: Line, nearestCents: number, currency: string): string {
  let decimals = minorUnitDigits(currency);
  const toHundredths = decimals === 0 ? 100n : 1n;
  const amount = BigInt(line.netCents + (line.netDiscountCents ?? line.discountCents ?? 0)) * toHundredths;
  const quantity = exact(line.quantity);
  const base = exact(line.priceBaseQuantity ?? 1);
  const times = quantity.numerator * base.denominator * toHundredths;
  let per = quantity.denominator * base.numerator;
  let price = BigInt(nearestCents);
  while (roundedQuotient(price * times, per) !== amount) {
    price = roundedQuotient(amount * per, times);
    if (roundedQuotient(price * times, per) === amount) break;
    per *= 10n;
    price *= 10n;
    decimals++;
  }
  return withDecimals(price, decimals);
}

/** A net line that was rounded to a whole yen is too far from its own quantity x price, and needs a price to match. */
export function fillInRoundedPrices(lines: Line[], currency: string): void {
  if (minorUnitDigits(currency) > 0) return;
  for (const line of lines) {
    const price = netUnitPriceOf(line, line.unitPriceCents, currency);
    if (price !== String(line.unitPriceCents)) line.netUnitPrice = price;
  }
}
