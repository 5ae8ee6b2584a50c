import { expect, test } from 'vitest';
import { netShares, spread } from '../../dist/src/domain/allocation.js';
import { addDecimals, formatDecimal, scale, toEurCents } from '../../dist/src/domain/money.js';

test.each([
  [5, 0.5, 1, 3],
  [5, -0.5, 1, -3],
  [100, 1.005, 1, 101],
  [1, -0.4, 1, 0],
  [0, -1, 1, 0],
  [1_000_000_000_000, 0.000001, 1, 1_000_000],
  [1, 1, 5e-7, 2_000_000],
  [999_999_999_999, 999_999_999.999999, 1e9, 999_999_999_999],
])('%d x %d / %d is %d', (cents, times, per, expected) => expect(scale(cents, times, per)).toBe(expected));

test('decimals add up exactly', () => {
  expect([addDecimals(0.1, 0.2), addDecimals(1, -0.999999), addDecimals(-3, 3)]).toEqual([0.3, 0.000001, 0]);
});

test.each([
  [5950, 'EUR', '59.50'],
  [-5, 'USD', '-0.05'],
  [0, 'HUF', '0.00'],
  [5950, 'JPY', '5950'],
])('%d in %s is written %s', (cents, currency, text) => expect(formatDecimal(cents, currency)).toBe(text));

test('conversion to EUR knows currencies without cents', () => {
  expect([toEurCents(10_837, 'USD', 1.0837), toEurCents(16_342, 'JPY', 163.42)]).toEqual([10_000, 10_000]);
});

test('odd cents go by largest remainder, ties to the first', () => {
  expect(spread(100, [1, 1, 1])).toEqual([34, 33, 33]);
  expect(spread(1, [1, 2, 0])).toEqual([0, 1, 0]);
  expect(netShares(1, [1_000_000, -999_999, 0], 19)).toEqual([840_336, -840_335, 0]);
});
