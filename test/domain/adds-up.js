import assert from 'node:assert/strict';
import { rateKey, ratio, sum } from './model.js';

const total = (items, field) => sum(items.map((item) => item[field]));

/** Holds for every invoice and correction: its items give each rate's net amount, and the rates give the totals. */
export function assertAddsUp(document) {
  const { lines, discounts, charges, vatBreakdown, totals, pricesIncludeVat, currency } = document;
  const [discountParts, chargeParts] = [discounts, charges].map((list) => list.flatMap(({ parts }) => parts));
  assert.ok(lines.length > 0);
  assert.deepEqual(
    vatBreakdown.map(rateKey).sort(),
    [...new Set([...lines, ...discountParts, ...chargeParts].map(rateKey))].sort(),
  );
  for (const group of vatBreakdown) {
    const at = (items, field) =>
      total(
        items.filter((item) => rateKey(item) === rateKey(group)),
        field,
      );
    assert.equal(at(lines, 'netCents') - at(discountParts, 'netCents') + at(chargeParts, 'netCents'), group.netCents);
    if (pricesIncludeVat) {
      const gross = at(lines, 'grossCents') - at(discountParts, 'amountCents') + at(chargeParts, 'amountCents');
      assert.equal(gross, group.netCents + group.vatCents);
    }
  }
  for (const adjustment of [...discounts, ...charges]) {
    assert.equal(total(adjustment.parts, 'netCents'), adjustment.netCents);
    assert.equal(total(adjustment.parts, 'amountCents'), adjustment.amountCents);
  }
  for (const line of lines) assertQuantityTimesPrice(line, currency === 'JPY' ? 0 : 2);
  assert.equal(totals.netCents, total(vatBreakdown, 'netCents'));
  assert.equal(totals.vatCents, total(vatBreakdown, 'vatCents'));
  assert.equal(totals.grossCents, totals.netCents + totals.vatCents);
  assert.equal(totals.dueCents, totals.grossCents - total(document.payments, 'amountCents'));
  assert.ok(totals.grossCents >= 0);
}

function assertQuantityTimesPrice(line, currencyDigits) {
  const { quantity, priceBaseQuantity = 1, discountCents = 0, netUnitPrice } = line;
  assert.equal(
    ratio(line.unitPriceCents, quantity, priceBaseQuantity) - discountCents,
    line.grossCents ?? line.netCents,
  );
  if (line.grossCents === undefined) return;
  assert.match(netUnitPrice, /^\d+(\.\d+)?$/);
  const extraDecimals = (netUnitPrice.split('.')[1]?.length ?? 0) - currencyDigits;
  const amount = ratio(BigInt(netUnitPrice.replace('.', '')), quantity, priceBaseQuantity * 10 ** extraDecimals);
  assert.equal(amount - (line.netDiscountCents ?? 0), line.netCents);
}
