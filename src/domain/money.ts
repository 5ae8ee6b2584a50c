import { setOf } from './codes.js';

export const MAX_CENTS = 1_000_000_000_000;

export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

// ISO 4217. Intl would not do: it follows cash usage (no decimals for RSD or ALL) and changes between Node versions.
const WITHOUT_DECIMALS = setOf('BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF');
const WITH_THREE_DECIMALS = setOf('BHD IQD JOD KWD LYD OMR TND');
const WITH_FOUR_DECIMALS = setOf('CLF UYW');

export function minorUnitDigits(currency: string): number {
  if (WITHOUT_DECIMALS.has(currency)) return 0;
  if (WITH_THREE_DECIMALS.has(currency)) return 3;
  return WITH_FOUR_DECIMALS.has(currency) ? 4 : 2;
}

/** The decimal that a JSON number was written as: 0.1 is exactly 1/10. */
export function exact(value: number): Fraction {
  if (Number.isInteger(value)) return { numerator: BigInt(value), denominator: 1n };
  const [mantissa = '', exponent = '0'] = String(value).split('e');
  const [whole = '', decimals = ''] = mantissa.split('.');
  return { numerator: BigInt(whole + decimals), denominator: 10n ** BigInt(decimals.length - Number(exponent)) };
}

/** The one rounding function: to the nearest whole number, halves away from zero. */
export function roundedQuotient(numerator: bigint, denominator: bigint): bigint {
  if (denominator < 0n) return roundedQuotient(-numerator, -denominator);
  return (2n * numerator + (numerator < 0n ? -denominator : denominator)) / (2n * denominator);
}

/** `cents` x `times` / `per`, rounded once. `times` and `per` may be decimals. */
export function scale(cents: number, times: number, per: number): number {
  if (per === 1 && Number.isInteger(times)) return cents * times + 0; // Adding 0 turns -0 into 0.
  const factor = exact(times);
  const divisor = exact(per);
  const numerator = BigInt(cents) * factor.numerator * divisor.denominator;
  return Number(roundedQuotient(numerator, factor.denominator * divisor.numerator));
}

/** Adds two decimals without a binary fraction's error: 0.1 + 0.2 is 0.3. */
export function addDecimals(left: number, right: number): number {
  const a = exact(left);
  const b = exact(right);
  const decimals = String(a.denominator * b.denominator).length - 1;
  return Number(`${a.numerator * b.denominator + b.numerator * a.denominator}e-${decimals}`);
}

export function hasAtMostTwoDecimals(value: number): boolean {
  return exact(value).denominator <= 100n;
}

export function sumOf<Item>(items: readonly Item[], centsOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += centsOf(item);
  return sum;
}

/** `exchangeRate` is in units of the currency per EUR. */
export function toEurCents(cents: number, currency: string, exchangeRate: number | undefined): number {
  if (exchangeRate === undefined) return cents;
  return scale(cents, 10 ** (2 - minorUnitDigits(currency)), exchangeRate);
}

/** 5950 with 2 decimals is "59.50". */
export function withDecimals(units: number | bigint, decimals: number): string {
  if (decimals === 0) return String(units);
  const digits = String(units < 0 ? -units : units).padStart(decimals + 1, '0');
  return `${units < 0 ? '-' : ''}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

/** In major units, as XML and error messages write amounts: "59.50". */
export function formatDecimal(cents: number, currency: string): string {
  return withDecimals(cents, minorUnitDigits(currency));
}
