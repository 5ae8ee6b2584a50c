import type { TaxCase } from './invoice.js';
import { sumOf, toEurCents } from './money.js';
import type { Pricing } from './pricing.js';
import type { Fault } from './rule-violation.js';
import { destinationOf } from './supply.js';
import type { Sale } from './tax-treatment.js';
import { grossOf } from './vat.js';

const SMALL_AMOUNT_EUR_CENTS = 25_000;
const SMALL_AMOUNT_CASES: readonly TaxCase[] = ['domestic', 'zeroRated', 'smallBusiness', 'exempt'];
const NAME_AND_ADDRESS = ['name', 'street', 'postcode', 'city'] as const;

export function checkRecipient(sale: Sale, pricing: Pricing | undefined, faults: Fault[]): void {
  const { recipient } = sale;
  for (const field of NAME_AND_ADDRESS) {
    if (recipient[field] || mayBeSmallAmount(sale, pricing)) continue;
    const message = 'Required, except on a domestic invoice of at most 250 EUR (§ 33 UStDV).';
    faults.push({ path: `recipient.${field}`, message });
  }
}

function mayBeSmallAmount(sale: Sale, pricing: Pricing | undefined): boolean {
  if (sale.recipient.country !== 'DE' || destinationOf(sale) !== 'DE') return false;
  if (!pricing) return true;
  const { vatBreakdown, currency, exchangeRate } = pricing;
  return (
    vatBreakdown.every((group) => SMALL_AMOUNT_CASES.includes(group.taxCase)) &&
    toEurCents(sumOf(vatBreakdown, grossOf), currency, exchangeRate) <= SMALL_AMOUNT_EUR_CENTS
  );
}
