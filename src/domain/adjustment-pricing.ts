import { spread } from './allocation.js';
import type { AdjustmentRequest } from './invoice-request.js';
import type { Adjustment, AdjustmentPart, TaxTreatment } from './invoice.js';
import { TOO_LARGE } from './line-pricing.js';
import { MAX_CENTS, scale, sumOf } from './money.js';
import { adjustmentParticularsOf } from './particulars.js';
import type { Rate, RateTable } from './rate-table.js';
import type { Fault } from './rule-violation.js';

type List = 'discounts' | 'charges';

/** `netCents` holds the amount as priced; with gross prices `fillInNetAmounts` completes the part. */
export function partOf({ taxCase, vatCategory, vatRatePercent }: TaxTreatment, amountCents: number): AdjustmentPart {
  return { taxCase, vatCategory, vatRatePercent, amountCents, netCents: amountCents };
}

/** Prices the discounts or the charges of a document whose lines are in the table, and adds them to it. */
export function priceAdjustments(list: List, requests: AdjustmentRequest[], table: RateTable, faults: Fault[]) {
  const adjustments: Adjustment[] = [];
  requests.forEach((request, index) => {
    const refuse = (field: string, message: string) =>
      void faults.push({ path: `${list}[${index}].${field}`, message });
    const { percent, vatCategory, vatRatePercent } = request;
    if ((request.amountCents === undefined) === (percent === undefined)) {
      return refuse('amountCents', 'Send either amountCents or percent.');
    }

    let rates = ratesFor(request, table.rates);
    if (rates.length === 0) {
      if (table.rates.some((rate) => matches(request, rate))) {
        return refuse('vatRatePercent', 'No rate has lines above 0 to spread it over. Send its category and rate.');
      }
      if (list === 'discounts' || percent !== undefined || vatCategory === 'E') {
        return refuse('vatRatePercent', 'No line has this category and rate. Leave both out to spread the amount.');
      }
      const rate = table.rateOf({ vatCategory: vatCategory ?? 'S', vatRatePercent }, list, index);
      if (!rate) return;
      rates = [rate];
    }

    const weights = rates.map((rate) => rate.lineCents);
    const amountCents = request.amountCents ?? scale(sumOf(weights, Number), percent ?? 0, 100);
    const field = percent === undefined ? 'amountCents' : 'percent';
    if (amountCents < 0) return refuse(field, `It comes to ${amountCents} cents, and cannot be negative.`);
    if (amountCents > MAX_CENTS) return refuse(field, TOO_LARGE);

    const parts = spread(amountCents, weights).map((cents, at) => {
      const rate = rates[at]!;
      rate.adjustmentCents += list === 'charges' ? cents : -cents;
      return partOf(rate, cents);
    });
    adjustments.push({
      ...adjustmentParticularsOf(request),
      percent,
      vatCategory,
      vatRatePercent,
      amountCents,
      netCents: amountCents,
      parts,
    });
  });
  return adjustments;
}

function matches({ vatCategory, vatRatePercent }: AdjustmentRequest, rate: Rate): boolean {
  return (
    (vatCategory ?? rate.vatCategory) === rate.vatCategory &&
    (vatRatePercent ?? rate.vatRatePercent) === rate.vatRatePercent
  );
}

function ratesFor(request: AdjustmentRequest, rates: Rate[]): Rate[] {
  const matching = rates.filter((rate) => matches(request, rate));
  return matching.length === 1 ? matching : matching.filter((rate) => rate.lineCents > 0);
}
