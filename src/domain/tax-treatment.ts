import type { Day } from './calendar.js';
import type { DraftContext, LineRequest } from './invoice-request.js';
import type { TaxCase, TaxTreatment, VatCategory } from './invoice.js';
import { hasAtMostTwoDecimals } from './money.js';
import type { Address, Recipient } from './party.js';
import { TAX_CASE_FACTS } from './tax-case.js';
import { isDistanceSale, rateOfClass, taxCaseOfClass, unknownClassFault, type FieldFault } from './tax/classes.js';
import { placeOfSupply } from './tax/places.js';
import { hasRate, listed, ratesOn } from './tax/rates.js';

/** Who sells to whom, where to and when. */
export interface Sale extends Pick<DraftContext, 'seller' | 'vatClasses' | 'vatRates' | 'vatCharged' | 'taxedBefore'> {
  recipient: Recipient;
  shipTo?: Address;
  supplyDate: Day;
}

export type TaxRequest = Pick<
  LineRequest,
  'vatClass' | 'vatCategory' | 'vatRatePercent' | 'taxCase' | 'supply' | 'exemptionReason' | 'servicePeriod'
>;

const GERMANY = { country: 'DE' };
const HIGHEST_EU_RATE = 27;
const NAMES_SMALL_BUSINESS = /§\s*19\b|kleinunternehm/i;

/** How a line or charge is taxed, or what is wrong with its own tax fields. */
export function treatmentOf(item: TaxRequest, sale: Sale): TaxTreatment | FieldFault {
  const treatment = item.vatClass ? treatmentOfClass(item.vatClass, item, sale) : givenTreatment(item, sale);
  return Array.isArray(treatment) ? treatment : (treatmentFault(treatment, item, sale) ?? treatment);
}

const suppliedOn = (item: TaxRequest, sale: Sale) => item.servicePeriod?.to ?? sale.supplyDate;

function treatmentOfClass(vatClass: string, item: TaxRequest, sale: Sale): TaxTreatment | FieldFault {
  if (item.vatCategory || item.vatRatePercent) return ['vatClass', 'Send vatClass, or else vatCategory and a rate.'];
  const unknown = unknownClassFault(vatClass, sale);
  if (unknown) return unknown;
  const taxCase = item.taxCase ?? taxCaseOfClass(sale, item.supply);
  if (!taxCase) {
    return ['supply', 'The VAT depends on it. Send goods, services or digital, here or as the setting supplies.'];
  }
  const { category } = TAX_CASE_FACTS[taxCase];
  if (category !== 'S') return { taxCase, vatCategory: category, vatRatePercent: 0 };

  const place = taxCase === 'oss' ? placeOfSupply(sale, item.supply) : GERMANY;
  const rate = rateOfClass(vatClass, place, suppliedOn(item, sale), sale);
  if (rate === 0) return { taxCase: taxCase === 'oss' ? 'oss' : 'zeroRated', vatCategory: 'Z', vatRatePercent: 0 };
  return Array.isArray(rate) ? rate : { taxCase, vatCategory: 'S', vatRatePercent: rate };
}

function givenTreatment(item: TaxRequest, sale: Sale): TaxTreatment | FieldFault {
  const vatCategory = item.vatCategory ?? (item.taxCase && TAX_CASE_FACTS[item.taxCase].category);
  if (!vatCategory) return ['vatCategory', 'Send vatClass, or else vatCategory and a rate.'];
  const taxCase = item.taxCase ?? derivedCase(vatCategory, item, sale);
  return { taxCase, vatCategory, vatRatePercent: item.vatRatePercent ?? 0 };
}

function derivedCase(vatCategory: VatCategory, item: TaxRequest, sale: Sale): TaxCase {
  const { seller, recipient } = sale;
  switch (vatCategory) {
    case 'S': {
      // A service bears German VAT, unless its rate says that it is one of the few taxed where they take place.
      const supply = item.supply === 'services' && !isGermanRate(item, sale) ? undefined : item.supply;
      return seller.oss && isDistanceSale(sale, supply) ? 'oss' : 'domestic';
    }
    case 'Z':
      return seller.oss && isDistanceSale(sale, item.supply) ? 'oss' : 'zeroRated';
    case 'K':
      return 'intraEuGoods';
    case 'AE':
      return recipient.country === 'DE' ? 'domesticReverseCharge' : 'euService';
    case 'G':
      return 'export';
    case 'O':
      return 'notTaxable';
    case 'E':
      return seller.smallBusiness && (!item.exemptionReason || NAMES_SMALL_BUSINESS.test(item.exemptionReason))
        ? 'smallBusiness'
        : 'exempt';
  }
}

function isGermanRate(item: TaxRequest, sale: Sale): boolean {
  return hasRate(ratesOn(GERMANY, suppliedOn(item, sale), sale.vatRates)!, item.vatRatePercent ?? 0);
}

function treatmentFault(treatment: TaxTreatment, item: TaxRequest, sale: Sale): FieldFault | undefined {
  const { taxCase, vatCategory, vatRatePercent } = treatment;
  const { category, otherCategory } = TAX_CASE_FACTS[taxCase];
  if (vatCategory !== category && vatCategory !== otherCategory) {
    return ['taxCase', `"${taxCase}" belongs to vatCategory "${category}", not to "${vatCategory}".`];
  }
  if (vatCategory !== 'S') {
    if (vatRatePercent) {
      return ['vatRatePercent', `Category "${vatCategory}" has no VAT. Send 0 or no rate, or category "S".`];
    }
    if (taxCase !== 'exempt' || item.exemptionReason) return undefined;
    return ['exemptionReason', 'Name the exemption, such as "Steuerfrei nach § 4 Nr. 21 UStG".'];
  }
  // A small business's exemption ends at the border: past the threshold, it owes the other state's VAT.
  if (sale.seller.smallBusiness && taxCase !== 'oss') {
    return ['vatCategory', 'The seller is a small business and would owe any VAT shown (§ 14c UStG). Send "E".'];
  }
  if (item.exemptionReason) return ['exemptionReason', 'Category "S" is taxed. Leave this out, or send category "E".'];
  const message = sale.taxedBefore ? undefined : rateFault(treatment, item, sale);
  return message === undefined ? undefined : [item.vatClass ? 'vatClass' : 'vatRatePercent', message];
}

function rateFault({ taxCase, vatRatePercent: rate }: TaxTreatment, item: TaxRequest, sale: Sale): string | undefined {
  if (rate === 0 && item.vatRatePercent === undefined) return 'Category "S" needs a rate, such as 19.';
  if (rate === 0) return 'Category "S" is taxed. For a sale without VAT send the vatCategory that says why.';
  const day = suppliedOn(item, sale);
  const place = placeOfSupply(sale, item.supply);
  const rates = ratesOn(taxCase === 'oss' ? place : GERMANY, day, sale.vatRates);
  if (rates && hasRate(rates, rate)) return undefined;
  if (rate < 1) return `The rate is in percent: send 19 for 19%, not ${rate}.`;

  const had = rates && `on a supply of ${day} is ${listed([rates.standard, ...rates.reduced])}, not ${rate}.`;
  if (taxCase !== 'oss') {
    const hint = ` The rate of ${place.country} needs the setting seller.oss and a recipient without a VAT ID.`;
    return `German VAT ${had}${place.area === 'otherState' ? hint : ''}`;
  }
  const lacking = had && `The VAT of ${place.region ?? place.country} ${had}`;
  if (!item.taxCase && isGermanRate(item, sale)) {
    return `${lacking ?? `${rate} is a German rate.`} If German VAT is right, add taxCase "domestic" to the line.`;
  }
  if (lacking && !sale.vatCharged) return `${lacking} If that has changed, say so in the setting vatRates.`;
  return rate > HIGHEST_EU_RATE || !hasAtMostTwoDecimals(rate) ? `No EU state has a VAT rate of ${rate}%.` : undefined;
}
