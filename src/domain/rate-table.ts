import type { TaxTreatment } from './invoice.js';
import type { Fault } from './rule-violation.js';
import { TAX_CASE_FACTS } from './tax-case.js';
import { unmetConditions } from './tax-conditions.js';
import { treatmentOf, type Sale, type TaxRequest } from './tax-treatment.js';
import { placeOfSupply } from './tax/places.js';
import { sameRate } from './vat.js';

/** More than any real sale has. Each discount and charge is spread over all of them, so they must stay few. */
const MAX_RATES = 12;

/** One tax case and rate of a document being priced. Amounts are as priced. */
export interface Rate extends TaxTreatment {
  /** The first line or charge that has it. */
  path: string;
  /** Before the lines' own discounts. */
  listedCents: number;
  lineCents: number;
  discountCents: number;
  chargeCents: number;
  exemptionReasons?: Set<string>;
}

/** Why EN 16931 cannot show two different rates on one document, if so. */
export function clashOf(one: TaxTreatment, other: TaxTreatment): [field: string, message: string] | undefined {
  if ((one.vatCategory === 'O') !== (other.vatCategory === 'O')) {
    return ['vatCategory', 'Category "O" cannot share an invoice with another category (BR-O-11). Issue two invoices.'];
  }
  const sharesBreakdown = one.vatCategory === other.vatCategory && one.vatRatePercent === other.vatRatePercent;
  // There the text names each case, and the VAT is nobody's to deduct.
  if (!sharesBreakdown || one.taxCase === other.taxCase || ['E', 'O'].includes(one.vatCategory)) return undefined;
  const cases = `"${one.taxCase}" and "${other.taxCase}"`;
  return ['taxCase', `${cases} share a category and rate, and EN 16931 cannot tell them apart. Issue two invoices.`];
}

/** Collects a document's rates in the order they appear, and checks each item's tax fields on the way. */
export class RateTable {
  readonly rates: Rate[] = [];
  private ossCountry?: string;

  constructor(
    readonly sale: Sale,
    private readonly faults: Fault[],
  ) {}

  /** Undefined where the item's own tax fields are at fault. */
  rateOf(item: TaxRequest, list: string, index: number): Rate | undefined {
    const treatment = treatmentOf(item, this.sale);
    if (Array.isArray(treatment)) return this.refuse(`${list}[${index}]`, ...treatment);
    if (treatment.taxCase === 'oss') {
      const { country } = placeOfSupply(this.sale, item.supply);
      if ((this.ossCountry ??= country) !== country) {
        const message = `It bears the VAT of ${country}, and other lines that of ${this.ossCountry}. Issue two invoices.`;
        return this.refuse(`${list}[${index}]`, 'supply', message);
      }
    }
    const rate =
      this.rates.find((known) => sameRate(known, treatment)) ?? this.add(treatment, item, `${list}[${index}]`);
    if (rate?.taxCase === 'exempt' && item.exemptionReason) {
      (rate.exemptionReasons ??= new Set()).add(item.exemptionReason);
    }
    return rate;
  }

  /** The rates that a discount or charge without one can fall on. Gift cards and tips take no share. */
  supplied(rates = this.rates): Rate[] {
    const supplied = rates.filter(({ taxCase }) => !TAX_CASE_FACTS[taxCase].noTurnover);
    return supplied.length > 0 ? supplied : rates;
  }

  private add(
    { taxCase, vatCategory, vatRatePercent }: TaxTreatment,
    item: TaxRequest,
    path: string,
  ): Rate | undefined {
    if (this.rates.length === MAX_RATES) {
      return this.refuse(path, 'vatRatePercent', `Is over the limit of ${MAX_RATES} different rates.`);
    }
    if (!this.rates.some((known) => known.taxCase === taxCase)) {
      this.faults.push(...unmetConditions(taxCase, item.supply, this.sale, path));
    }
    const rate = {
      taxCase,
      vatCategory,
      vatRatePercent,
      path,
      listedCents: 0,
      lineCents: 0,
      discountCents: 0,
      chargeCents: 0,
    };
    const clash = this.rates.map((known) => clashOf(rate, known)).find(Boolean);
    if (clash) this.refuse(path, ...clash);
    this.rates.push(rate);
    return rate;
  }

  private refuse(path: string, field: string, message: string): undefined {
    this.faults.push({ path: `${path}.${field}`, message });
  }
}
