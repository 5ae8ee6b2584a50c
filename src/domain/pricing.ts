import { AdjustmentPricing } from './adjustment-pricing.js';
import type { Currency } from './currency-rules.js';
import { fillInNetAmounts, type Items } from './gross-prices.js';
import type { InvoiceRequest, LineRequest } from './invoice-request.js';
import type { Line, VatGroup } from './invoice.js';
import { lineFault, priceLine, TOO_LARGE } from './line-pricing.js';
import { MAX_CENTS, sumOf } from './money.js';
import { RateTable, type Rate } from './rate-table.js';
import type { Fault } from './rule-violation.js';
import { TAX_CASE_FACTS } from './tax-case.js';
import { treatmentOf, type Sale } from './tax-treatment.js';
import { marginFieldsOf } from './tax/margin.js';
import { fillInRoundedPrices } from './unit-price.js';
import { grossOf, splitVat, withEurAmounts } from './vat.js';

export interface Pricing extends Items, Currency {
  vatBreakdown: VatGroup[];
}

/** Adds what is wrong to `faults`, and gives undefined where that leaves the total unknown. */
export function price(
  request: InvoiceRequest,
  sale: Sale,
  money: Currency | Fault,
  faults: Fault[],
): Pricing | undefined {
  const { pricesIncludeVat = false } = request;
  if ('path' in money) faults.push(money);
  const table = new RateTable(sale, faults);
  const lines = priceLines(request.lines, table, faults);
  if (lines.length < request.lines.length || lines.length === 0) return undefined;
  const adjustments = new AdjustmentPricing(table, lines, faults).price(request.discounts ?? [], request.charges ?? []);
  if (!adjustments || 'path' in money) return undefined;

  const { currency, exchangeRate } = money;
  const vatBreakdown = table.rates.map((rate) => withEurAmounts(groupOf(rate, lines, pricesIncludeVat), money));
  const { discounts, charges } = adjustments;
  const pricing = { currency, exchangeRate, lines, discounts, charges, vatBreakdown };
  if (largestSumOf(pricing) > MAX_CENTS) {
    faults.push({ path: 'lines', message: TOO_LARGE });
    return undefined;
  }
  if (pricesIncludeVat) fillInNetAmounts(pricing, vatBreakdown, currency);
  else fillInRoundedPrices(lines, currency);
  return pricing;
}

function priceLines(requests: LineRequest[], table: RateTable, faults: Fault[]): Line[] {
  const lines: Line[] = [];
  if (requests.length === 0) faults.push({ path: 'lines', message: 'Send at least one line (BR-16).' });
  withOneCategoryBesideO(requests, table.sale).forEach((item, index) => {
    const rate = table.rateOf(item, 'lines', index);
    const fault = lineFault(item);
    if (fault) faults.push({ path: `lines[${index}].${fault[0]}`, message: fault[1] });
    if (fault || !rate) return;
    const line = priceLine(item, rate);
    rate.lineCents += line.netCents;
    rate.listedCents += line.netCents + (line.discountCents ?? 0);
    lines.push(line);
  });
  return lines;
}

/** Category O bears no other beside it, so there a gift card or a tip takes it too. */
function withOneCategoryBesideO(lines: LineRequest[], sale: Sale): LineRequest[] {
  const follows = ({ taxCase }: LineRequest) => taxCase && TAX_CASE_FACTS[taxCase].noTurnover;
  const leading = lines.some(follows) && lines.find((line) => !follows(line));
  const treatment = leading && treatmentOf(leading, sale);
  if (!treatment || Array.isArray(treatment)) return lines;
  const vatCategory = treatment.vatCategory === 'O' ? 'O' : 'E';
  const isOpen = (line: LineRequest) => follows(line) && ['E', 'O'].includes(line.vatCategory ?? 'E');
  return lines.map((line) => (isOpen(line) ? { ...line, vatClass: undefined, vatCategory } : line));
}

function groupOf(rate: Rate, lines: Line[], pricesIncludeVat: boolean): VatGroup {
  const { taxCase, vatCategory, vatRatePercent } = rate;
  const pricedCents = rate.lineCents - rate.discountCents + rate.chargeCents;
  const { netCents, vatCents } = splitVat(pricedCents, vatRatePercent, pricesIncludeVat);
  const group: VatGroup = { taxCase, vatCategory, vatRatePercent, netCents, vatCents };
  if (rate.exemptionReasons) group.exemptionReason = [...rate.exemptionReasons].join('; ');
  return taxCase === 'margin' ? { ...group, ...marginFieldsOf(lines, netCents) } : group;
}

function largestSumOf({ vatBreakdown, discounts, charges }: Pricing): number {
  return Math.max(
    sumOf(vatBreakdown, (group) => Math.abs(grossOf(group))),
    sumOf(vatBreakdown, (group) => Math.abs((group.netEurCents ?? 0) + (group.vatEurCents ?? 0))),
    sumOf(discounts, (discount) => discount.amountCents),
    sumOf(charges, (charge) => charge.amountCents),
  );
}
