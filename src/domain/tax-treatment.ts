import type { Day } from './calendar.js';
import type { LineRequest } from './invoice-request.js';
import type { TaxCase, TaxTreatment } from './invoice.js';
import { hasAtMostTwoDecimals } from './money.js';
import type { Address, Recipient, Seller } from './party.js';
import { isInAnotherEuState } from './supply.js';
import { TAX_CASE_FACTS } from './tax-case.js';

/** Who sells to whom, where to and when. */
export interface Sale {
  seller: Seller;
  recipient: Recipient;
  shipTo?: Address;
  supplyDate: Day;
}

export type TaxRequest = Pick<
  LineRequest,
  'vatCategory' | 'vatRatePercent' | 'taxCase' | 'exemptionReason' | 'servicePeriod'
>;

const HIGHEST_EU_RATE = 27;
const GERMAN_RATES = [19, 7];
const GERMAN_RATES_LATE_2020 = [16, 5];
const NAMES_SMALL_BUSINESS = /§\s*19\b|kleinunternehm/i;

export function treatmentOf(item: TaxRequest, sale: Sale): TaxTreatment {
  return {
    taxCase: item.taxCase ?? derivedCase(item, sale),
    vatCategory: item.vatCategory,
    vatRatePercent: item.vatRatePercent ?? 0,
  };
}

function derivedCase({ vatCategory, exemptionReason }: TaxRequest, { seller, recipient, shipTo }: Sale): TaxCase {
  switch (vatCategory) {
    case 'S':
      return seller.oss && !recipient.vatId && isInAnotherEuState(shipTo ?? recipient) ? 'oss' : 'domestic';
    case 'Z':
      return 'zeroRated';
    case 'K':
      return 'intraEuGoods';
    case 'AE':
      return recipient.country === 'DE' ? 'domesticReverseCharge' : 'euService';
    case 'G':
      return 'export';
    case 'O':
      return 'notTaxable';
    case 'E':
      return seller.smallBusiness && (!exemptionReason || NAMES_SMALL_BUSINESS.test(exemptionReason))
        ? 'smallBusiness'
        : 'exempt';
  }
}

/** What is wrong with one line's or charge's own tax fields, as the field's name and a message. */
export function treatmentFault(item: TaxRequest, taxCase: TaxCase, sale: Sale): [string, string] | undefined {
  const { vatCategory, vatRatePercent: rate } = item;
  const { category } = TAX_CASE_FACTS[taxCase];
  if (category !== vatCategory) {
    return ['taxCase', `"${taxCase}" belongs to vatCategory "${category}", not to "${vatCategory}".`];
  }
  if (vatCategory !== 'S') {
    if (rate) return ['vatRatePercent', `Category "${vatCategory}" has no VAT. Send 0 or no rate, or category "S".`];
    if (taxCase !== 'exempt' || item.exemptionReason) return undefined;
    return ['exemptionReason', 'Name the exemption, such as "Steuerfrei nach § 4 Nr. 21 UStG".'];
  }
  if (sale.seller.smallBusiness) {
    return ['vatCategory', 'The seller is a small business and would owe any VAT shown (§ 14c UStG). Send "E".'];
  }
  if (item.exemptionReason) return ['exemptionReason', 'Category "S" is taxed. Leave this out, or send category "E".'];
  const message = rateFault(item, taxCase, sale);
  return message === undefined ? undefined : ['vatRatePercent', message];
}

function rateFault(item: TaxRequest, taxCase: TaxCase, sale: Sale): string | undefined {
  const rate = item.vatRatePercent;
  if (rate === undefined) return 'Category "S" needs a rate, such as 19.';
  if (rate === 0) return 'Category "S" is taxed. For a sale without VAT send the vatCategory that says why.';
  if (rate < 1) return `The rate is in percent: send 19 for 19%, not ${rate}.`;
  const destination = sale.shipTo ?? sale.recipient;
  if (taxCase === 'oss') {
    if (rate > HIGHEST_EU_RATE || !hasAtMostTwoDecimals(rate)) return `No EU state has a VAT rate of ${rate}%.`;
    if (item.taxCase || !GERMAN_RATES.includes(rate)) return undefined;
    return (
      `A sale to a consumer in ${destination.country} takes that state's rate, and ${rate} is a German one. ` +
      'If it is right, add taxCase to the line: "oss" for that state\'s VAT, "domestic" for German VAT.'
    );
  }
  const supplied = item.servicePeriod?.to ?? sale.supplyDate;
  const rates = supplied >= '2020-07-01' && supplied <= '2020-12-31' ? GERMAN_RATES_LATE_2020 : GERMAN_RATES;
  if (rates.includes(rate)) return undefined;
  const hint = isInAnotherEuState(destination)
    ? ` The rate of ${destination.country} needs the setting seller.oss and a recipient without a VAT ID.`
    : '';
  return `German VAT on a supply of ${supplied} is ${rates.join(' or ')}, not ${rate}.${hint}`;
}
