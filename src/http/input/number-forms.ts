import type { Form, Reading } from './reading.js';

const MAX_CENTS = 1e12;
/** Up to this many digits, a JSON number stands for exactly one decimal. */
const EXACT_DIGITS = 15;

const WRITTEN_NUMBER = /^[+-]?(\d{1,20}([.,]\d{1,20})?|[.,]\d{1,20})$/;
const THOUSANDS_OR_DECIMALS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

function numberOf(value: unknown, reading: Reading): number | undefined {
  // Adding 0 turns -0 into 0.
  if (typeof value === 'number')
    return Number.isFinite(value) ? value + 0 : reading.refuse('This number is too large.');
  const written = typeof value === 'string' ? value.trim() : '';
  if (THOUSANDS_OR_DECIMALS.test(written)) {
    return reading.refuse(
      `"${written}" is ambiguous: the mark may separate thousands or decimals. Send a JSON number.`,
    );
  }
  if (!WRITTEN_NUMBER.test(written)) return reading.refuse('Must be a number, with no unit or thousands separator.');
  return Number(written.replace(',', '.')) + 0;
}

export const integer: Form<number> = {
  read(value, reading) {
    const number = numberOf(value, reading);
    return number === undefined || Number.isSafeInteger(number) ? number : reading.refuse('Must be a whole number.');
  },
  schema: { type: 'integer' },
};

export const cents: Form<number> = {
  read(value, reading) {
    const number = numberOf(value, reading);
    if (number === undefined) return undefined;
    // "50,00" is far more likely to mean 50 euros than 50 cents.
    if (!Number.isInteger(number) || (typeof value === 'string' && /[.,]/.test(value))) {
      return reading.refuse('Must be whole cents, with no decimals: 49.90 EUR is 4990.');
    }
    return Math.abs(number) <= MAX_CENTS ? number : reading.refuse('Is over the limit of 10^12 cents.');
  },
  schema: { type: 'integer', format: 'int64' },
};

export function decimal(places: number): Form<number> {
  const digits = EXACT_DIGITS - places;
  const limit = 10 ** digits;
  return {
    read(value, reading) {
      const number = numberOf(value, reading);
      if (number === undefined) return undefined;
      if (Math.abs(number) >= limit) return reading.refuse(`Is over the limit of ${digits} digits before the point.`);
      if (Number.isInteger(number) || Number(number.toFixed(places)) === number) return number;
      return reading.refuse(`May have at most ${places} decimals.`);
    },
    schema: { type: 'number' },
  };
}
