import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canCollide, differOnlyInPadding, formatNumber, patternFault } from '../../dist/src/numbering/pattern.js';

test.each([
  ['RE-{YYYY}-{N}', 2026, 1, 'RE-2026-1'],
  ['{YY}{N:5}', 2005, 42, '0500042'],
  ['{N:2}/{YYYY}', 2026, 1234, '1234/2026'],
  ['$&-{N}', 0, 7, '$&-7'],
])('%s in %i makes %i into %s', (pattern, year, value, number) => {
  expect(patternFault(pattern, 1)).toBeUndefined();
  expect(formatNumber(pattern, year, value)).toBe(number);
});

test.each([
  ...['RE {N}', 'RE_{N}', 'RE.{N}', 'Ä{N}', '{MM}{N}', '{N:0}', '{{N}N}'].map((pattern) => [
    pattern,
    1,
    'only letters',
  ]),
  ['RE-{YYYY}', 1, 'exactly one counter'],
  ['{N}-{N:3}', 1, 'exactly one counter'],
  ['{N:37}', 1, '36 characters'],
  [`${'X'.repeat(31)}{N}`, 1, '36 characters'],
  [`${'X'.repeat(30)}{N}`, 1_000_000, '36 characters'],
])('%s from %i is refused: %s', (pattern, firstValue, cause) => {
  expect(patternFault(pattern, firstValue)).toContain(cause);
});

test.each([
  ['RE-{YYYY}-{N}', 'RK-{YYYY}-{N}', false],
  ['RE-{YYYY}-{N}', 'RE-{YY}-{N}', false],
  ['RE-{YYYY}-{N}', 'RE-{N}', false],
  ['A{N}', 'A0{N}', false],
  ['A{N}', 'a{N}', true],
  ['A{N}', 'A1{N}', true],
  ['A{N}', 'A{N:9}', true],
  ['A{N:2}', 'A0{N}', true],
  ['{YYYY}{N}', '{YY}{N}', true],
  ['RE-{YYYY}-{N}', 'RE-{N}-{YY}', true],
])('%s and %s can give the same number: %s', (one, other, expected) => {
  expect([canCollide(one, other), canCollide(other, one)]).toEqual([expected, expected]);
});

const around = fc.array(fc.constantFrom('A', 'a', '-', '0', '1', '20', '{YY}', '{YYYY}'), { maxLength: 2 });
const counter = fc.constantFrom('{N}', '{N:1}', '{N:2}', '{N:3}');
const pattern = fc.tuple(around, counter, around).map((parts) => parts.flat().join(''));
const RUNS = { seed: 1, numRuns: 400 };

/** Each number of a pattern in some years, with the year and value that it stands for. */
function numbersOf(given) {
  const years = given.includes('{YY') ? [2001, 2010, 2020] : [0];
  const values = Array.from({ length: 130 }, (_, index) => index + 1);
  return years.flatMap((year) =>
    values.map((value) => [formatNumber(given, year, value).toUpperCase(), `${year} ${value}`]),
  );
}

test('patterns that are taken for safe share no number', async () => {
  const sharesNone = (one, other) => {
    fc.pre(!canCollide(one, other));
    const taken = new Map(numbersOf(one));
    return numbersOf(other).every(([number]) => !taken.has(number));
  };
  await fc.assert(fc.property(pattern, pattern, sharesNone), RUNS);
});

test('a number stands for one year and value, also when the padding changes', async () => {
  const isUnambiguous = (one, padding) => {
    const other = one.replace(/\{N.*?\}/, padding);
    const meanings = new Map(numbersOf(one));
    expect([differOnlyInPadding(one, other), meanings.size]).toEqual([true, numbersOf(one).length]);
    return numbersOf(other).every(([number, meaning]) => (meanings.get(number) ?? meaning) === meaning);
  };
  await fc.assert(fc.property(pattern, counter, isUnambiguous), { ...RUNS, numRuns: 100 });
});
