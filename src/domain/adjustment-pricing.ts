import { spread } from './allocation.js';
import type { AdjustmentRequest } from './invoice-request.js';
import type { Adjustment, AdjustmentPart, Line, TaxTreatment } from './invoice.js';
import { TOO_LARGE } from './line-pricing.js';
import { MAX_CENTS, scale, sumOf } from './money.js';
import { adjustmentParticularsOf } from './particulars.js';
import type { Rate, RateTable } from './rate-table.js';
import type { Fault } from './rule-violation.js';
import { treatmentOf } from './tax-treatment.js';
import type { FieldFault } from './tax/classes.js';
import { sameRate } from './vat.js';

type List = 'discounts' | 'charges';
type Weight = (rate: Rate) => number;

/** What an amount without a rate is spread by: the first of these that is above 0 for some rate. */
const WEIGHTS: Record<List, Weight[]> = {
  discounts: [(rate) => rate.lineCents],
  charges: [(rate) => rate.lineCents - rate.discountCents, (rate) => rate.lineCents, (rate) => rate.listedCents],
};

/** `netCents` holds the amount as priced; with gross prices `fillInNetAmounts` completes the part. */
export function partOf({ taxCase, vatCategory, vatRatePercent }: TaxTreatment, amountCents: number): AdjustmentPart {
  return { taxCase, vatCategory, vatRatePercent, amountCents, netCents: amountCents };
}

/** Prices the discounts and charges of a document whose lines are in the table, and adds them to it. */
export class AdjustmentPricing {
  constructor(
    private readonly table: RateTable,
    private readonly lines: Line[],
    private readonly faults: Fault[],
  ) {}

  /** Undefined if any is at fault. A charge may bring a rate for a discount to fall on, yet follows the discounts. */
  price(discountRequests: AdjustmentRequest[], chargeRequests: AdjustmentRequest[]) {
    const chargeRates = chargeRequests.map((request, index) => this.ratesOf('charges', request, index));
    const discounts = discountRequests.flatMap((request, index) =>
      this.priced('discounts', request, index, this.ratesOf('discounts', request, index)),
    );
    const charges = chargeRequests.flatMap((request, index) =>
      this.priced('charges', request, index, chargeRates[index]),
    );
    const isComplete = discounts.length + charges.length === discountRequests.length + chargeRequests.length;
    return isComplete ? { discounts, charges } : undefined;
  }

  /** The rates that it can fall on. */
  private ratesOf(list: List, request: AdjustmentRequest, index: number): Rate[] | undefined {
    const { table } = this;
    const { vatClass, vatCategory, vatRatePercent, taxCase, percent } = request;
    if ((request.amountCents === undefined) === (percent === undefined)) {
      return this.refuse(list, index, 'amountCents', 'Send either amountCents or percent.');
    }
    const wanted = vatClass ? treatmentOf({ ...request, supply: this.supplyOf(request) }, table.sale) : request;
    if (Array.isArray(wanted)) return this.refuse(list, index, ...wanted);
    const matching = table.rates.filter((rate) => matches(wanted, rate));
    if (matching.length > 0) return table.supplied(matching);

    if (list === 'discounts' || percent !== undefined || (vatCategory === 'E' && !taxCase)) {
      const message = 'No line has this category and rate. Leave both out to spread the amount.';
      return this.refuse(list, index, vatClass ? 'vatClass' : 'vatRatePercent', message);
    }
    const supply = this.supplyOf(request);
    const category = vatClass || taxCase ? vatCategory : (vatCategory ?? 'S');
    const rate = table.rateOf({ vatClass, vatCategory: category, vatRatePercent, taxCase, supply }, list, index);
    return rate && [rate];
  }

  /** It belongs to the lines whose rate it names. Where that leaves a choice, shipping goes with the goods. */
  private supplyOf(request: AdjustmentRequest) {
    const supplies = [...new Set(this.lines.map((line) => line.supply))];
    supplies.sort((a, b) => Number(b === 'goods') - Number(a === 'goods'));
    const fits = supplies.findIndex((supply) => {
      const treatment = treatmentOf({ ...request, supply }, this.table.sale);
      return !Array.isArray(treatment) && this.table.rates.some((rate) => sameRate(rate, treatment));
    });
    return supplies[Math.max(fits, 0)];
  }

  private priced(list: List, request: AdjustmentRequest, index: number, rates?: Rate[]): Adjustment | [] {
    if (!rates) return [];
    const refuse = (...fault: FieldFault) => this.refuse(list, index, ...fault) ?? ([] as []);
    const { percent, vatClass, vatCategory, vatRatePercent, taxCase, keptParts } = request;
    const kept: Weight = (rate) => keptParts?.find((part) => sameRate(part, rate))?.amountCents ?? 0;
    const weightOf = [kept, ...WEIGHTS[list]].find((weight) => rates.some((rate) => weight(rate) > 0));
    const bearing = rates.length === 1 ? rates : rates.filter((rate) => weightOf && weightOf(rate) > 0);
    if (bearing.length === 0) {
      return refuse('vatRatePercent', 'No rate has lines above 0 to spread it over. Send its category and rate.');
    }

    const base = sumOf(rates, (rate) => (rates.length === 1 ? rate.lineCents : Math.max(rate.lineCents, 0)));
    const amountCents = request.amountCents ?? scale(base, percent ?? 0, 100);
    const field = percent === undefined ? 'amountCents' : 'percent';
    if (amountCents < 0) return refuse(field, `It comes to ${amountCents} cents, and cannot be negative.`);
    if (amountCents > MAX_CENTS) return refuse(field, TOO_LARGE);

    const weights = bearing.map((rate) => weightOf?.(rate) ?? 1);
    const parts = spread(amountCents, weights).map((cents, at) => {
      const rate = bearing[at]!;
      rate[list === 'charges' ? 'chargeCents' : 'discountCents'] += cents;
      return partOf(rate, cents);
    });
    const requested = { percent, vatClass, vatCategory, vatRatePercent, taxCase };
    return { ...adjustmentParticularsOf(request), ...requested, amountCents, netCents: amountCents, parts };
  }

  private refuse(list: List, index: number, field: string, message: string): undefined {
    this.faults.push({ path: `${list}[${index}].${field}`, message });
  }
}

function matches({ taxCase, vatCategory, vatRatePercent }: Partial<TaxTreatment>, rate: Rate): boolean {
  return (
    (taxCase ?? rate.taxCase) === rate.taxCase &&
    (vatCategory ?? rate.vatCategory) === rate.vatCategory &&
    (vatRatePercent ?? rate.vatRatePercent) === rate.vatRatePercent
  );
}
