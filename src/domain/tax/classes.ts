import type { Day } from '../calendar.js';
import { SUPPLIES, type Supply, type TaxCase } from '../invoice.js';
import type { Recipient } from '../party.js';
import type { Sale } from '../tax-treatment.js';
import { placeOfSupply } from './places.js';
import { listed, ratesOn, type RatedPlace } from './rates.js';
import { stateOfVatId } from './vat-id.js';
import { STANDARD_CLASSES } from './vat-settings.js';

type Parties = Pick<Sale, 'seller' | 'recipient' | 'shipTo'>;

/** A field's name and what is wrong with it. */
export type FieldFault = [field: string, message: string];

export function isBusiness({ vatId, business }: Recipient): boolean {
  return vatId !== undefined || business === true;
}

/** Whether the recipient's VAT ID is one that lets it account for the VAT on this supply in another EU state. */
export function hasForeignVatId({ vatId }: Recipient, supply: Supply): boolean {
  const state = stateOfVatId(vatId);
  return state !== undefined && state !== 'DE' && (state !== 'XI' || supply === 'goods');
}

/** Goods or digital services to a consumer in another EU state (§ 3c, § 3a Abs. 5 UStG). */
export function isDistanceSale(parties: Omit<Parties, 'seller'>, supply: Supply | undefined): boolean {
  return !parties.recipient.vatId && supply !== 'services' && placeOfSupply(parties, supply).area === 'otherState';
}

/** The tax case of an ordinary supply, from who buys it and where. */
export function taxCaseFor(parties: Parties, supply: Supply): TaxCase {
  const { seller, recipient } = parties;
  const { area } = placeOfSupply(parties, supply);
  if (area === 'outside' && supply === 'goods') return 'export';
  if (area === 'outside' && (supply === 'digital' || isBusiness(recipient))) return 'notTaxable';
  if (area === 'otherState' && hasForeignVatId(recipient, supply)) {
    if (supply !== 'goods') return 'euService';
    if (!seller.smallBusiness) return 'intraEuGoods';
  }
  if (seller.oss && isDistanceSale(parties, supply)) return 'oss';
  return seller.smallBusiness ? 'smallBusiness' : 'domestic';
}

/** As `taxCaseFor`. Without a `supply`, it is undefined unless all three give the same. */
export function taxCaseOfClass(parties: Parties, supply: Supply | undefined): TaxCase | undefined {
  const [first, ...others] = (supply ? [supply] : SUPPLIES).map((each) => taxCaseFor(parties, each));
  return others.every((other) => other === first) ? first : undefined;
}

export function unknownClassFault(vatClass: string, { vatClasses = {} }: Sale): FieldFault | undefined {
  if (Object.hasOwn(vatClasses, vatClass) || STANDARD_CLASSES.some((name) => name === vatClass)) return undefined;
  const names = new Set([...STANDARD_CLASSES, ...Object.keys(vatClasses)]);
  return [
    'vatClass',
    `There is no such class. With the setting vatClasses, this tenant has: ${[...names].join(', ')}.`,
  ];
}

export function rateOfClass(vatClass: string, place: RatedPlace, day: Day, sale: Sale): number | FieldFault {
  const { country, region = country } = place;
  const meant = sale.vatClasses?.[vatClass]?.[country] ?? vatClass;
  if (typeof meant === 'number') return meant;
  const rates = ratesOn(place, day, sale.vatRates);
  if (!rates) return ['vatClass', `No rates of ${region} are known for ${day}. Send vatCategory and vatRatePercent.`];
  // Denmark has no reduced rate.
  if (meant === 'standard' || (meant === 'reduced' && rates.reduced.length === 0)) return rates.standard;
  if (meant === 'reduced' && rates.reduced.length === 1) return rates.reduced[0]!;
  const message =
    meant === 'reduced'
      ? `The reduced rate of ${region} is ${listed(rates.reduced)}, by what is sold. Say which in the setting vatClasses.`
      : `The setting vatClasses gives "${vatClass}" no rate for ${country}. Add ${listed([rates.standard, ...rates.reduced])}.`;
  return ['vatClass', message];
}
