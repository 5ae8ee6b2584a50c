import { sumOf } from './money.js';

/**
 * Gives each weight the floor of its `times` / `per`, and the cents that are then missing from `total` by largest
 * remainder, ties to the first. No share passes `limitOf` its weight or changes its sign, which matters only where a
 * credit note's total was cut to what remains.
 */
function apportion(total: number, weights: number[], times: bigint, per: bigint, limitOf: (weight: number) => number) {
  if (weights.length === 1) return [total];
  const shares = weights.map((weight) => {
    const product = BigInt(weight) * times;
    const remainder = ((product % per) + per) % per;
    return { cents: Number((product - remainder) / per), remainder, limit: limitOf(weight) };
  });
  let missing = total - sumOf(shares, (share) => share.cents);
  if (missing === 0) return shares.map((share) => share.cents);
  const step = Math.sign(missing);
  const queue = shares.toSorted((a, b) => step * Number(b.remainder - a.remainder));
  while (missing !== 0) {
    const missingBefore = missing;
    for (const share of queue) {
      if (missing === 0 || !isBetweenZeroAnd(share.limit, share.cents + step)) continue;
      share.cents += step;
      missing -= step;
    }
    if (missing === missingBefore) throw new RangeError(`${total} cents cannot be shared out.`);
  }
  return shares.map((share) => share.cents);
}

export function isBetweenZeroAnd(limit: number, value: number): boolean {
  return value >= Math.min(0, limit) && value <= Math.max(0, limit);
}

/** Spreads an amount in proportion to weights that are not negative. The shares add up to it exactly. */
export function spread(cents: number, weights: number[]): number[] {
  const whole = BigInt(sumOf(weights, (weight) => weight));
  return apportion(cents, weights, BigInt(cents), whole, () => cents);
}

/** 100% plus a VAT rate, in hundredths of a percent: 11,900 at 19%. Rates have at most two decimals. */
export function grossPoints(vatRatePercent: number): number {
  return NET_POINTS + Math.round(vatRatePercent * 100);
}

export const NET_POINTS = 10_000;

/**
 * Shares one rate's net amount among its gross amounts (discounts are negative). Each starts from its own net value,
 * since shares in proportion break on mixed signs.
 */
export function netShares(netCents: number, grossAmounts: number[], vatRatePercent: number): number[] {
  return apportion(netCents, grossAmounts, BigInt(NET_POINTS), BigInt(grossPoints(vatRatePercent)), (gross) => gross);
}
