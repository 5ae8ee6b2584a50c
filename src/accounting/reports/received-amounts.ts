import { spread } from '../../domain/allocation.js';
import type { TaxCase } from '../../domain/invoice.js';
import { scale, sumOf } from '../../domain/money.js';

export interface RateAmounts {
  taxCase: TaxCase;
  vatRatePercent: number;
  /** In the document's currency, as its payments are. */
  grossCents: number;
  netEurCents: number;
  vatEurCents: number;
}

export function negated(rate: RateAmounts): RateAmounts {
  const { grossCents, netEurCents, vatEurCents } = rate;
  return { ...rate, grossCents: 0 - grossCents, netEurCents: 0 - netEurCents, vatEurCents: 0 - vatEurCents };
}

function added(rates: RateAmounts[]): RateAmounts[] {
  const sums = new Map<string, RateAmounts>();
  for (const rate of rates) {
    const key = `${rate.taxCase} ${rate.vatRatePercent}`;
    const sum = sums.get(key) ?? { ...rate, grossCents: 0, netEurCents: 0, vatEurCents: 0 };
    sum.grossCents += rate.grossCents;
    sum.netEurCents += rate.netEurCents;
    sum.vatEurCents += rate.vatEurCents;
    sums.set(key, sum);
  }
  return [...sums.values()];
}

const totalOf = (rates: RateAmounts[]) => sumOf(rates, (rate) => rate.grossCents);

/** The part of each rate that an amount pays for. The parts add up to the amount, or to the whole if that is less. */
function paidPart(cents: number, rates: RateAmounts[]): RateAmounts[] {
  const total = totalOf(rates);
  if (cents <= 0) return [];
  if (cents >= total) return rates;
  // A rate below zero (a deducted deposit) shrinks in proportion, and the others share the rest.
  const deductions = rates.map(({ grossCents }) => (grossCents < 0 ? scale(grossCents, cents, total) : 0));
  const shares = spread(
    cents - sumOf(deductions, (deduction) => deduction),
    rates.map(({ grossCents }) => Math.max(grossCents, 0)),
  );
  return rates.flatMap((rate, index) => {
    const grossCents = (shares[index] ?? 0) + (deductions[index] ?? 0);
    if (grossCents === 0) return [];
    const netEurCents = scale(rate.netEurCents, grossCents, rate.grossCents);
    const grossEurCents = scale(rate.netEurCents + rate.vatEurCents, grossCents, rate.grossCents);
    return { ...rate, grossCents, netEurCents, vatEurCents: grossEurCents - netEurCents };
  });
}

/**
 * What is taxed of one document, given all the money kept for it so far and its corrections (negative). Money pays
 * first for what is still owed, then for what was credited but not yet refunded; any more is no one's revenue.
 * A period's figure is the difference between two such states, so periods always add up, to the cent.
 */
export function receivedAmounts(paidCents: number, invoiced: RateAmounts[], corrections: RateAmounts[]): RateAmounts[] {
  if (totalOf(invoiced) < 0) return receivedAmounts(0 - paidCents, invoiced.map(negated), []).map(negated);
  if (corrections.length === 0) return paidPart(paidCents, invoiced);
  const owed = added([...invoiced, ...corrections]);
  return [...paidPart(paidCents, owed), ...paidPart(paidCents - totalOf(owed), added(corrections.map(negated)))];
}
