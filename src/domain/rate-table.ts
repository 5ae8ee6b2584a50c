import type { TaxTreatment } from './invoice.js';
import type { Fault } from './rule-violation.js';
import { unmetConditions } from './tax-conditions.js';
import { treatmentFault, treatmentOf, type Sale, type TaxRequest } from './tax-treatment.js';
import { sameRate } from './vat.js';

/** More than any real sale has. Each discount and charge is spread over all of them, so they must stay few. */
const MAX_RATES = 12;

/** One category and rate of a document being priced. Amounts are as priced. */
export interface Rate extends TaxTreatment {
  /** The first line or charge that has it. */
  path: string;
  lineCents: number;
  /** Charges less discounts. */
  adjustmentCents: number;
  exemptionReasons?: Set<string>;
}

/** Collects a document's rates in the order they appear, and checks each item's tax fields on the way. */
export class RateTable {
  readonly rates: Rate[] = [];

  constructor(
    private readonly sale: Sale,
    private readonly faults: Fault[],
  ) {}

  /** Undefined where the item's own tax fields are at fault. */
  rateOf(item: TaxRequest, list: string, index: number): Rate | undefined {
    const treatment = treatmentOf(item, this.sale);
    const fault = treatmentFault(item, treatment.taxCase, this.sale);
    if (fault) {
      this.faults.push({ path: `${list}[${index}].${fault[0]}`, message: fault[1] });
      return undefined;
    }
    const rate = this.rates.find((known) => sameRate(known, treatment)) ?? this.add(treatment, `${list}[${index}]`);
    if (!rate) return undefined;
    if (rate.taxCase !== treatment.taxCase) {
      this.faults.push({
        path: `${list}[${index}].taxCase`,
        message:
          `"${treatment.taxCase}" and "${rate.taxCase}" (${rate.path}) share a category and rate, ` +
          'and EN 16931 cannot tell them apart. Issue two invoices.',
      });
    }
    if (rate.taxCase === 'exempt' && item.exemptionReason) {
      (rate.exemptionReasons ??= new Set()).add(item.exemptionReason);
    }
    return rate;
  }

  private add({ taxCase, vatCategory, vatRatePercent }: TaxTreatment, path: string): Rate | undefined {
    if (this.rates.length === MAX_RATES) {
      this.faults.push({
        path: `${path}.vatRatePercent`,
        message: `Is over the limit of ${MAX_RATES} different rates.`,
      });
      return undefined;
    }
    if (!this.rates.some((known) => known.taxCase === taxCase)) {
      this.faults.push(...unmetConditions(taxCase, this.sale, path));
    }
    const first = this.rates[0];
    if (first && (first.vatCategory === 'O' || vatCategory === 'O')) {
      const message = 'Category "O" cannot share an invoice with another category (BR-O-11). Issue two invoices.';
      this.faults.push({ path: `${path}.vatCategory`, message });
    }
    const rate = { taxCase, vatCategory, vatRatePercent, path, lineCents: 0, adjustmentCents: 0 };
    this.rates.push(rate);
    return rate;
  }
}
