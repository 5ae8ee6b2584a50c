import { priceAdjustments } from './adjustment-pricing.js';
import { fillInNetAmounts, type Items } from './gross-prices.js';
import type { InvoiceRequest } from './invoice-request.js';
import type { Line, VatGroup } from './invoice.js';
import { lineFault, priceLine, TOO_LARGE } from './line-pricing.js';
import { MAX_CENTS, minorUnitDigits, sumOf, toEurCents } from './money.js';
import { RateTable, type Rate } from './rate-table.js';
import type { Fault } from './rule-violation.js';
import type { Sale } from './tax-treatment.js';
import { fillInRoundedPrices } from './unit-price.js';
import { grossOf, splitVat } from './vat.js';

export interface Pricing extends Items {
  currency: string;
  exchangeRate?: number;
  vatBreakdown: VatGroup[];
}

/** Adds what is wrong to `faults`, and gives undefined where that leaves the total unknown. */
export function price(request: InvoiceRequest, sale: Sale, faults: Fault[]): Pricing | undefined {
  const { currency = 'EUR', pricesIncludeVat = false, discounts: discountRequests = [] } = request;
  const { charges: chargeRequests = [] } = request;
  const currencyFault = faultOfCurrency(currency, request.exchangeRate);
  if (currencyFault) faults.push(currencyFault);

  const table = new RateTable(sale, faults);
  const lines = priceLines(request, table, faults);
  if (lines.length < request.lines.length || lines.length === 0) return undefined;
  const charges = priceAdjustments('charges', chargeRequests, table, faults);
  const discounts = priceAdjustments('discounts', discountRequests, table, faults);
  if (currencyFault || charges.length + discounts.length < chargeRequests.length + discountRequests.length) {
    return undefined;
  }

  const exchangeRate = currency === 'EUR' ? undefined : request.exchangeRate;
  const vatBreakdown = table.rates.map((rate) => groupOf(rate, pricesIncludeVat, currency, exchangeRate));
  const pricing = { currency, exchangeRate, lines, discounts, charges, vatBreakdown };
  if (largestSumOf(pricing) > MAX_CENTS) {
    faults.push({ path: 'lines', message: TOO_LARGE });
    return undefined;
  }
  if (pricesIncludeVat) fillInNetAmounts(pricing, vatBreakdown, currency);
  else fillInRoundedPrices(lines, currency);
  return pricing;
}

function priceLines(request: InvoiceRequest, table: RateTable, faults: Fault[]): Line[] {
  const lines: Line[] = [];
  if (request.lines.length === 0) faults.push({ path: 'lines', message: 'Send at least one line (BR-16).' });
  request.lines.forEach((item, index) => {
    const rate = table.rateOf(item, 'lines', index);
    const fault = lineFault(item);
    if (fault) faults.push({ path: `lines[${index}].${fault[0]}`, message: fault[1] });
    if (fault || !rate) return;
    const line = priceLine(item, rate);
    rate.lineCents += line.netCents;
    lines.push(line);
  });
  return lines;
}

function groupOf(rate: Rate, pricesIncludeVat: boolean, currency: string, exchangeRate?: number): VatGroup {
  const { taxCase, vatCategory, vatRatePercent } = rate;
  const { netCents, vatCents } = splitVat(rate.lineCents + rate.adjustmentCents, vatRatePercent, pricesIncludeVat);
  const group: VatGroup = { taxCase, vatCategory, vatRatePercent, netCents, vatCents };
  if (rate.exemptionReasons) group.exemptionReason = [...rate.exemptionReasons].join('; ');
  if (exchangeRate !== undefined) {
    group.netEurCents = toEurCents(netCents, currency, exchangeRate);
    group.vatEurCents = toEurCents(vatCents, currency, exchangeRate);
  }
  return group;
}

function largestSumOf({ vatBreakdown, discounts, charges }: Pricing): number {
  return Math.max(
    sumOf(vatBreakdown, (group) => Math.abs(grossOf(group))),
    sumOf(vatBreakdown, (group) => Math.abs((group.netEurCents ?? 0) + (group.vatEurCents ?? 0))),
    sumOf(discounts, (discount) => discount.amountCents),
    sumOf(charges, (charge) => charge.amountCents),
  );
}

function faultOfCurrency(currency: string, exchangeRate: number | undefined): Fault | undefined {
  if (currency === 'EUR') {
    if ((exchangeRate ?? 1) === 1) return undefined;
    return { path: 'exchangeRate', message: 'An invoice in EUR has no exchange rate. Send currency too, or neither.' };
  }
  if (minorUnitDigits(currency) > 2) {
    return { path: 'currency', message: `${currency} has more than the two decimals that EN 16931 allows an amount.` };
  }
  if (exchangeRate !== undefined && exchangeRate > 0) return undefined;
  return { path: 'exchangeRate', message: `The VAT must also be shown in EUR. Send how many ${currency} make 1 EUR.` };
}
