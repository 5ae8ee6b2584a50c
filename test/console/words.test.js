import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { language } from '../../src/console/page/core/language.ts';
import { retyped } from '../../src/console/page/editor/currency.ts';
import { amount, date, number } from '../../src/console/page/forms/notations.ts';
import { patchOf } from '../../src/console/page/settings/patch.ts';
import { REASONS } from '../../src/console/page/shops/reasons.ts';
import { PROBLEMS } from '../../src/console/page/words/problems.ts';
import { REASONS as SALE_REASONS } from '../../dist/src/sales/reasons.js';
import { problemsOf } from '../../dist/src/app/open-api/problems.js';
import { findRoutes } from '../../dist/src/app/open-api/route.js';

const PAGE = new URL('../../src/console/page/', import.meta.url);

test('every problem code of every route that the console calls has a German and an English message', async () => {
  const source = readdirSync(PAGE, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => readFileSync(new URL(name, PAGE), 'utf8'))
    .join('\n');
  // A placeholder, as in `GET /v1/${source}/sales`, stands for any one part.
  const called = [...source.matchAll(/['`]([A-Z]+ \/v1\/[^'`]+)/g)].map(
    ([, route]) =>
      new RegExp(
        `^${route
          .split(/\$\{\w+\}/)
          .map(RegExp.escape)
          .join('[^/]+')}$`,
      ),
  );
  const routes = (await findRoutes()).filter(({ name }) => called.some((pattern) => pattern.test(name)));
  const codes = new Set(routes.flatMap((route) => problemsOf(route).flatMap(([, own]) => own)));
  expect([...codes]).toEqual(expect.arrayContaining(['PERIOD_CLOSED', 'SIGN_IN_FAILED', 'STATEMENT_UNREADABLE']));
  const isWorded = ([de, en] = []) => de && en && de !== en;
  expect([...codes].filter((code) => !isWorded(PROBLEMS[code]))).toEqual([]);
});

test('every reason that a sale can have is worded', () => {
  expect(Object.keys(REASONS).sort()).toEqual(Object.values(SALE_REASONS).flatMap(Object.keys).sort());
});

describe('what is typed', () => {
  const REFUSED = expect.any(Error);
  const read = (lang, notation, typed) => {
    language.set(lang);
    return notation.read(typed);
  };

  test.each([
    ['59,50', 5950, 5950],
    ['59.5', 5950, 5950],
    ['1.234,56 €', 123_456, 123_456],
    ['1,234.56', 123_456, 123_456],
    ['1\u00a0234,56', 123_456, 123_456],
    ["1'234.56", 123_456, 123_456],
    ['12,-', 1200, 1200],
    ['−0,07', -7, -7],
    [',5', 50, 50],
    ['19,99 EUR', 1999, 1999],
    ['1.005', 100_500, REFUSED],
    ['1.000', 100_000, REFUSED],
    ['1,000', REFUSED, 100_000],
    ['1.000.000', 100_000_000, 100_000_000],
    ['0,695', REFUSED, REFUSED],
    ['1.2.3', REFUSED, REFUSED],
    ['12 $', REFUSED, REFUSED],
    ['1e5', REFUSED, REFUSED],
    ['-', REFUSED, REFUSED],
    ['99999999999', REFUSED, REFUSED],
  ])('the amount %s', (typed, de, en) => {
    expect([read('de', amount(), typed), read('en', amount(), typed)]).toEqual([de, en]);
  });

  test.each([
    ['1,125', 1.125, REFUSED],
    ['1.125', REFUSED, 1.125],
    ['0.125', 0.125, 0.125],
    ['7,5 %', 7.5, 7.5],
  ])('the quantity %s', (typed, de, en) => {
    expect([read('de', number(6), typed), read('en', number(6), typed)]).toEqual([de, en]);
  });

  test.each([
    ['2.5.26', '2026-05-02'],
    [' 02. 05. 2026 ', '2026-05-02'],
    ['2026-5-2', '2026-05-02'],
    ['29.02.2027', REFUSED],
    ['1.13.2026', REFUSED],
    ['05/02/2026', REFUSED],
  ])('the day %s', (typed, day) => expect(read('de', date, typed)).toEqual(day));

  test.each(['de', 'en'])('what a field shows reads back the same, in %s', (lang) => {
    language.set(lang);
    const cases = [
      [amount(), 100_000],
      [amount(), -123_456_789],
      [amount('JPY'), 1000],
      [number(6), 1000],
      [number(6), 1.125],
      [date, '2026-05-02'],
    ];
    for (const [notation, value] of cases) expect(notation.read(notation.write(value))).toBe(value);
  });
});

test.each([
  ['de', '50,5'],
  ['en', '50.5'],
])('another currency keeps every amount as typed, and rounds none, in %s', (lang, unreadable) => {
  language.set(lang);
  const draft = (unitPriceCents, discountCents, amountCents) => ({
    lines: [{ quantity: 2, unitPriceCents, discountCents, purchasePriceCents: null }],
    charges: [{ amountCents }],
  });
  const euros = draft(5000, 5050, -123_400);
  const yen = draft(50, { unreadable }, -1234);
  const dinars = draft(50_000, 50_500, -1_234_000);
  expect(retyped(euros, 'EUR', 'JPY')).toEqual(yen);
  expect(retyped(yen, 'JPY', 'KWD')).toEqual(dinars);
  expect(retyped(dinars, 'KWD', 'EUR')).toEqual(euros);
  expect(retyped(retyped({ amountCents: 1125 }, 'KWD', 'EUR'), 'EUR', 'KWD')).toEqual({ amountCents: 1125 });
});

test('a patch holds only what changed', () => {
  const before = { seller: { name: 'A', phone: '1' }, classes: { book: { AT: 10 } }, levels: [1] };
  expect(patchOf(before, structuredClone(before))).toBeUndefined();
  expect(patchOf(before, { seller: { name: 'A', phone: null, iban: null }, classes: {}, levels: [1, 2] })).toEqual({
    seller: { phone: null },
    classes: { book: null },
    levels: [1, 2],
  });
});
