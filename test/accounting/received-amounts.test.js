import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { negated, receivedAmounts } from '../../dist/src/accounting/reports/received-amounts.js';

const rateOf = (grossCents, vatRatePercent) => {
  const netEurCents = Math.round((grossCents * 100) / (100 + vatRatePercent));
  return { taxCase: 'oss', vatRatePercent, grossCents, netEurCents, vatEurCents: grossCents - netEurCents };
};
const eurOf = (rates) => rates.reduce((sum, rate) => sum + rate.netEurCents + rate.vatEurCents, 0);

test('what is taxed is exactly the money kept, up to the total, whatever was credited', async () => {
  const rate = fc.tuple(fc.integer({ min: -5000, max: 50_000 }), fc.integer({ min: 0, max: 100 }));
  const property = fc.property(
    fc.array(rate, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: -100, max: 120_000 }),
    (rates, paid) => {
      const invoiced = rates.map(([gross], index) => rateOf(gross, 5 + 7 * index));
      const credits = rates.map(([gross, percent], index) =>
        rateOf(Math.trunc((gross * percent) / 100), 5 + 7 * index),
      );
      fc.pre(eurOf(credits) >= 0 && eurOf(credits) <= eurOf(invoiced));
      const taxed = eurOf(receivedAmounts(paid, invoiced, credits.map(negated)));
      expect(taxed).toBe(Math.max(0, Math.min(paid, eurOf(invoiced))));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 2000 });
});
