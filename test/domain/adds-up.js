import assert from 'node:assert/strict';
import { rateKey, ratio, sum } from './model.js';

const total = (items, field) => sum(items.map((item) => item[field]));

/** Holds for every invoice and correction: its items give each rate's net amount, and the rates give the totals. */
export function assertAddsUp(document) {
  const { lines, discounts, charges, vatBreakdown, totals, pricesIncludeVat, currency } = document;
  const [discountParts, chargeParts] = [discounts, charges].map((list) => list.flatMap(({ parts }) => parts));
  const currencyDigits = currency === 'JPY' ? 0 : 2;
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
    const hundredths = 10 ** (2 - currencyDigits);
    const drift = group.vatCents * hundredths - ratio(group.netCents * hundredths, group.vatRatePercent, 100);
    assert.ok(Math.abs(drift) < 100, 'BR-CO-17');
    if (pricesIncludeVat) {
      const gross = at(lines, 'grossCents') - at(discountParts, 'amountCents') + at(chargeParts, 'amountCents');
      assert.equal(gross, group.netCents + group.vatCents);
    }
  }
  for (const adjustment of [...discounts, ...charges]) {
    assert.equal(total(adjustment.parts, 'netCents'), adjustment.netCents);
    assert.equal(total(adjustment.parts, 'amountCents'), adjustment.amountCents);
  }
  for (const line of lines) assertQuantityTimesPrice(line, currencyDigits);
  assert.equal(totals.netCents, total(vatBreakdown, 'netCents'));
  assert.equal(totals.vatCents, total(vatBreakdown, 'vatCents'));
  assert.equal(totals.grossCents, totals.netCents + totals.vatCents);
  assert.equal(totals.dueCents, totals.grossCents - total(document.payments, 'amountCents'));
}

function assertQuantityTimesPrice(line, currencyDigits) {
  const { quantity, priceBaseQuantity = 1, discountCents = 0, netUnitPrice } = line;
  assert.equal(
    ratio(line.unitPriceCents, quantity, priceBaseQuantity) - discountCents,
    line.grossCents ?? line.netCents,
  );
  const price = netUnitPrice ?? (line.unitPriceCents / 10 ** currencyDigits).toFixed(currencyDigits);
  assert.match(price, /^\d+(\.\d+)?$/);
  const decimals = price.split('.')[1]?.length ?? 0;
  const hundredths = ratio(BigInt(price.replace('.', '')) * 100n, quantity, priceBaseQuantity * 10 ** decimals);
  assert.equal(hundredths, (line.netCents + (line.netDiscountCents ?? discountCents)) * 10 ** (2 - currencyDigits));
}
