import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { draftCancellation } from '../../dist/src/domain/corrections/draft-cancellation.js';
import { draftCreditNote } from '../../dist/src/domain/corrections/draft-credit-note.js';
import { draftReplacement } from '../../dist/src/domain/corrections/draft-replacement.js';
import { assertAddsUp } from './adds-up.js';
import { attempt, contextOf, draft, stored } from './drafts.js';
import { modelInvoice, modelReturns, positive, rateKey, shareOut, split, sum } from './model.js';
import { randomCredit, randomSale, seeded } from './random-sales.js';

const SEEDS = Number(process.env.PROPERTY_SEEDS ?? 2000);
const AMOUNTS = ['netCents', 'vatCents', 'netEurCents', 'vatEurCents'];

/** Every second sale has several taxed rates, as that is where cents get lost. */
function forEachSale(check) {
  for (let seed = 0; seed < SEEDS; seed++) {
    const sale = randomSale(seed, seed % 20 < 10 ? {} : { taxCase: seed % 2 ? 'domestic' : 'oss' });
    try {
      const invoice = stored(draft(sale.request, sale.seller));
      check({ ...sale, invoice, random: seeded(~seed), context: contextOf(sale.seller) });
    } catch (error) {
      throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
    }
  }
}

/** Credits in yen depart from their running totals where BR-CO-17 demands it. */
const movesUnitsToVat = (invoice) => invoice.currency === 'JPY';

function amountAt(key, field, documents) {
  const groups = documents.flatMap((document) => document.vatBreakdown).filter((group) => rateKey(group) === key);
  return sum(groups.map((group) => group[field] ?? 0));
}

const grossAt = (key, documents) => amountAt(key, 'netCents', documents) + amountAt(key, 'vatCents', documents);
const byRate = (keys, valueOf) => Object.fromEntries(keys.map((key) => [key, valueOf(key)]));
const netAndVat = (keys, documents) =>
  byRate(keys, (key) => ({
    netCents: amountAt(key, 'netCents', documents),
    vatCents: amountAt(key, 'vatCents', documents),
  }));

test('an invoice agrees with the model, adds up, and with gross prices totals what was charged', () => {
  forEachSale(({ request, invoice, taxCase }) => {
    const model = modelInvoice(request);
    assert.deepEqual(netAndVat(invoice.vatBreakdown.map(rateKey), [invoice]), model.rates);
    assert.equal(invoice.totals[request.pricesIncludeVat ? 'grossCents' : 'netCents'], model.pricedCents);
    assert.equal(invoice.lines[0].taxCase, taxCase);
    assertAddsUp(invoice);
  });
});

test('any mix of credits stays within the invoice, and the cancellation returns every rate to exactly 0', () => {
  const seen = { issued: 0, refused: 0 };
  forEachSale(({ invoice, random, context }) => {
    const corrections = [];
    for (let round = 0; round < 8; round++) {
      const request = randomCredit(random, invoice);
      const { result } = attempt(() => draftCreditNote(invoice, corrections, request, context));
      seen[result ? 'issued' : 'refused']++;
      if (!result) continue;
      assertAddsUp(result);
      assert.ok(result.totals.grossCents > 0);
      if (request.grossCents) assert.equal(result.totals.grossCents, request.grossCents);
      corrections.push(stored(result, `RK-${round}`));
      assert.ok(sum(corrections.map((credit) => credit.totals.grossCents)) <= invoice.totals.grossCents);
      forEachAmount(invoice, corrections, (invoiced, credited) =>
        assert.ok(credited * invoiced >= 0 && Math.abs(credited) <= Math.abs(invoiced)),
      );
    }
    const { result } = attempt(() => draftCancellation(invoice, corrections, {}, context));
    if (result) assertAddsUp(result);
    if (result) corrections.push(stored(result, 'RK-9'));
    forEachAmount(invoice, corrections, (invoiced, credited) => assert.equal(credited, invoiced));
    assert.equal(attempt(() => draftCancellation(invoice, corrections, {}, context)).code, 'EXCEEDS_INVOICE');
    assert.equal(
      attempt(() => draftCreditNote(invoice, corrections, { grossCents: 1 }, context)).code,
      'EXCEEDS_INVOICE',
    );
  });
  expect(seen.issued).toBeGreaterThan(SEEDS * 2);
  expect(seen.refused).toBeGreaterThan(SEEDS / 2);
});

function forEachAmount(invoice, corrections, check) {
  for (const group of invoice.vatBreakdown) {
    for (const field of AMOUNTS) check(group[field] ?? 0, amountAt(rateKey(group), field, corrections));
  }
}

test('credits by quantity come to what the model gives for all of them at once', () => {
  let issued = 0;
  forEachSale(({ request, invoice, random, context }) => {
    if (movesUnitsToVat(invoice)) return;
    const corrections = [];
    const returned = [];
    for (let round = 0; round < 6; round++) {
      const items = randomCredit(random, invoice).items?.filter((item) => item.quantity) ?? [];
      const { result } = attempt(() => draftCreditNote(invoice, corrections, { items }, context));
      if (!result) continue;
      issued++;
      corrections.push(stored(result));
      returned.push(...items);
      const model = modelReturns(request, returned);
      assert.deepEqual(netAndVat(Object.keys(model), corrections), model);
    }
  });
  expect(issued).toBeGreaterThan(SEEDS);
});

test('credits by amount follow what is left of each rate, and split as their running total does', () => {
  forEachSale(({ invoice, random, context }) => {
    if (movesUnitsToVat(invoice)) return;
    const keys = invoice.vatBreakdown.map(rateKey);
    const corrections = [];
    for (let left = invoice.totals.grossCents, round = 0; left > 1 && round < 4; round++) {
      const grossCents = random.int(1, left - 1);
      const open = positive(byRate(keys, (key) => grossAt(key, [invoice]) - grossAt(key, corrections)));
      const credit = stored(draftCreditNote(invoice, corrections, { grossCents }, context));
      assert.deepEqual(positive(byRate(keys, (key) => grossAt(key, [credit]))), positive(shareOut(grossCents, open)));
      corrections.push(credit);
      left -= grossCents;
      assert.deepEqual(
        netAndVat(keys, corrections),
        byRate(keys, (key) => split(grossAt(key, corrections), key, true)),
      );
    }
  });
});

test('a replacement that changes the street keeps every amount, and after a credit it charges what was left', () => {
  forEachSale(({ invoice, random, context }) => {
    const replace = (corrections) =>
      draftReplacement({ invoice, corrections, payments: [] }, { recipient: { street: 'Neuer Weg 2' } }, context);
    const same = stored(replace([]).replacement);
    assert.deepEqual([same.lines, same.vatBreakdown], [invoice.lines, invoice.vatBreakdown]);

    if (invoice.totals.grossCents < 10) return;
    const grossCents = random.int(1, invoice.totals.grossCents - 5);
    const { cancellation, replacement } = replace([stored(draftCreditNote(invoice, [], { grossCents }, context))]);
    assertAddsUp(replacement);
    assert.equal(cancellation.totals.grossCents, invoice.totals.grossCents - grossCents);
    const unchanged = invoice.pricesIncludeVat ? 'grossCents' : 'netCents';
    assert.equal(replacement.totals[unchanged], cancellation.totals[unchanged]);
  });
});
