import type { Day } from '../../domain/calendar.js';
import type { DraftContext, LineRequest } from '../../domain/invoice-request.js';
import { SUPPLIES, type Supply, type TaxCase } from '../../domain/invoice.js';
import { scale } from '../../domain/money.js';
import type { Address, Recipient } from '../../domain/party.js';
import { TAX_CASE_FACTS } from '../../domain/tax-case.js';
import { taxCaseFor, taxCaseOfClass } from '../../domain/tax/classes.js';
import { placeOf, placeOfSupply, type Place } from '../../domain/tax/places.js';
import { hasRate, ratesOn } from '../../domain/tax/rates.js';
import type { Item } from '../observed-sale.js';
import { Undecidable } from '../reasons.js';

export type Vat = Pick<LineRequest, 'vatCategory' | 'vatRatePercent' | 'taxCase' | 'exemptionReason'>;
export type LineVat = Vat & Pick<LineRequest, 'vatClass' | 'supply'>;

export interface VatFacts extends Pick<DraftContext, 'seller' | 'vatRates'> {
  recipient: Recipient;
  shipTo?: Address;
  supplyDate: Day;
  /** The connection's or the tenant's settings. */
  supplies?: Supply;
  defaultVat?: Vat;
  /** What a retry says about this one sale. */
  given?: { supplies?: Supply; defaultVat?: Vat };
}

const GERMANY = placeOf({ country: 'DE' });
/** Their sales taxes can be 7% too. */
const SALES_TAX_COUNTRIES = ['US', 'CA'];
const CLASSES: Record<number, string> = { 19: 'standard', 7: 'reduced' };

/** The VAT that the source charged on an item, if it charged any. It wins over what we would work out. */
export function chargedVatOf(item: Item, facts: VatFacts): LineVat | undefined {
  const { name, grossCents, quantity, taxes } = item;
  const [tax, ...others] = taxes;
  if (!tax) return undefined;
  const { cents, ratePercent, country } = tax;
  if (others.length > 0) throw new Undecidable('FOREIGN_TAX', `"${name}" has several taxes.`);
  if (!ratePercent) throw new Undecidable('FOREIGN_TAX', `The tax on "${name}" has no rate.`);
  // A source may round the tax of each unit.
  if (Math.abs(scale(grossCents, ratePercent, 100 + ratePercent) - cents) > 2 + Math.abs(quantity) / 2) {
    throw new Undecidable('FOREIGN_TAX', `The tax on "${name}" is not ${ratePercent}% of its price.`);
  }
  const supply = supplyOf(item, facts);
  const place = placeOfSupply(facts, supply);
  const taxCase = country ? caseOfCountry(country, place) : caseOfRate(ratePercent, place, supply, facts);
  if (taxCase) return { vatCategory: 'S', vatRatePercent: ratePercent, taxCase, supply };
  const charged = country ? `in ${country}` : `at ${ratePercent}%`;
  throw new Undecidable('FOREIGN_TAX', `"${name}" is taxed ${charged}, and goes to ${place.country}.`);
}

function caseOfCountry(country: string, place: Place): TaxCase | undefined {
  if (country === 'DE') return 'domestic';
  const taxed = country === 'GB' ? 'XI' : placeOf({ country }).country;
  return place.area === 'otherState' && place.country === taxed ? 'oss' : undefined;
}

function caseOfRate(rate: number, place: Place, supply: Supply | undefined, facts: VatFacts): TaxCase | undefined {
  const has = (where: Place) => {
    const rates = ratesOn(where, facts.supplyDate, facts.vatRates);
    return rates && hasRate(rates, rate);
  };
  if (place.area === 'germany') return 'domestic';
  if (place.area === 'outside') {
    return has(GERMANY) && !SALES_TAX_COUNTRIES.includes(place.country) ? 'domestic' : undefined;
  }
  const isDistanceSale = taxCaseFor(facts, supply ?? 'goods') === 'oss';
  return has(GERMANY) && !(isDistanceSale && has(place)) ? 'domestic' : 'oss';
}

/** The VAT of an item on which the source charged none. That alone does not mean 0%. */
export function unchargedVatOf(item: Item, facts: VatFacts): LineVat {
  const { kind, name, untaxed } = item;
  const { defaultVat, given, seller } = facts;
  if (kind === 'voucher' || kind === 'passThrough') return { taxCase: kind };
  const supply = supplyOf(item, facts);
  if (given?.defaultVat) return { ...given.defaultVat, supply };
  if (seller.smallBusiness) {
    const taxCase = taxCaseOfClass(facts, supply);
    return { ...vatOfCase(taxCase && isFree(taxCase) ? taxCase : 'smallBusiness'), supply };
  }
  if (untaxed === 'reverseCharge') return { ...vatOfCase(reverseChargeCase(supply, facts)), supply };

  const isTaxedByDefault = defaultVat?.vatCategory === 'S';
  if (untaxed !== 'unknown') {
    const possible = supply ? [supply] : SUPPLIES.filter((it) => it !== 'goods' || item.isShipped === undefined);
    const [taxCase, ...others] = new Set(possible.map((it) => taxCaseFor(facts, it)));
    if (others.length === 0 && isFree(taxCase!)) return { ...vatOfCase(taxCase!), supply };
    if ([taxCase!, ...others].some(isFree) && (!defaultVat || isTaxedByDefault)) {
      throw new Undecidable('SUPPLY_UNKNOWN', `"${name}" has no tax.`);
    }
  }
  // Where the source says that the item is free of tax, a taxed default would contradict it.
  if (!defaultVat || (untaxed === 'exempt' && isTaxedByDefault)) {
    throw new Undecidable('VAT_UNKNOWN', `"${name}" has no tax.`);
  }
  const vatClass = isTaxedByDefault && !defaultVat.taxCase && CLASSES[defaultVat.vatRatePercent ?? 0];
  return vatClass ? { vatClass, supply } : { ...defaultVat, supply };
}

/** Sources also say "reverse charge" of goods, and of buyers outside the EU. What is not shipped is a service. */
function reverseChargeCase(supply: Supply = 'services', facts: VatFacts): TaxCase {
  const { area } = placeOfSupply(facts, supply);
  if (area === 'outside') return supply === 'goods' ? 'export' : 'notTaxable';
  if (area === 'otherState' && supply === 'goods') return 'intraEuGoods';
  const isForeignBusiness = supply !== 'goods' && !(facts.recipient.vatId ?? 'DE').startsWith('DE');
  return area === 'otherState' || isForeignBusiness ? 'euService' : 'domesticReverseCharge';
}

const isFree = (taxCase: TaxCase) => TAX_CASE_FACTS[taxCase].category !== 'S';

const vatOfCase = (taxCase: TaxCase): Vat => ({ taxCase, vatCategory: TAX_CASE_FACTS[taxCase].category });

function supplyOf({ isShipped }: Item, { given, supplies }: VatFacts): Supply | undefined {
  if (isShipped) return 'goods';
  return given?.supplies ?? (isShipped === false && supplies === 'goods' ? undefined : supplies);
}
