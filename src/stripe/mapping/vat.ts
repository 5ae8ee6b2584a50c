import { EU_COUNTRIES } from '../../domain/codes.js';
import type { LineRequest } from '../../domain/invoice-request.js';
import type { Address } from '../../domain/party.js';
import { isInAnotherEuState } from '../../domain/supply.js';
import { percentOf, type Item, type ItemTax } from './items.js';
import { Undecidable } from './reasons.js';

export type Vat = Pick<LineRequest, 'vatCategory' | 'vatRatePercent' | 'taxCase' | 'exemptionReason'>;

export interface VatFacts {
  recipient: Address & { vatId?: string };
  destination: Address;
  goods: boolean;
  smallBusiness: boolean;
  /** Stripe Tax chose the rates, so a German rate for a buyer abroad is meant. */
  automaticTax: boolean;
  /** The customer's `tax_exempt`, which is all that explains a rate set by hand that charged nothing. */
  customerExemption?: string | null;
  defaultVat?: Vat;
  /** What a retry, or the metadata of a bare payment, says about this one sale. */
  suppliedVat?: Vat;
}

const SILENT_REASONS = [null, 'not_available', 'not_collecting', 'not_supported'];
const RATED_REASONS = [null, 'not_available', 'standard_rated', 'reduced_rated'];

/** The VAT that Stripe charged on an item, if it charged any. A tiny or free item can have a rate and no amount. */
export function chargedVatOf({ name, taxes }: Item, facts: VatFacts): Vat | undefined {
  const exempt = (facts.customerExemption ?? 'none') !== 'none';
  const isCharged = ({ amount, rate, reason }: ItemTax) =>
    amount !== 0 || (rate && percentOf(rate) > 0 && RATED_REASONS.includes(reason) && !exempt);
  const [tax, ...others] = taxes.filter(isCharged);
  if (!tax) return undefined;
  if (others.length > 0) throw new Undecidable('FOREIGN_TAX', `"${name}" has several taxes.`);
  if (!tax.rate) throw new Undecidable('FOREIGN_TAX', `The tax on "${name}" has no rate.`);

  const { country } = tax.rate;
  const vat: Vat = { vatCategory: 'S', vatRatePercent: percentOf(tax.rate) };
  if (!country) return vat;
  if (country === 'DE') return facts.automaticTax ? { ...vat, taxCase: 'domestic' } : vat;
  if (!EU_COUNTRIES.has(country)) throw new Undecidable('FOREIGN_TAX', `"${name}" is taxed in ${country}.`);
  if (country !== facts.destination.country) {
    throw new Undecidable('FOREIGN_TAX', `"${name}" is taxed in ${country}, but goes to ${facts.destination.country}.`);
  }
  return { ...vat, taxCase: 'oss' };
}

/** The VAT of an item on which Stripe charged none. That alone does not mean 0%. */
export function unchargedVatOf({ taxes }: Item, facts: VatFacts): Vat | undefined {
  const { recipient, destination, goods, defaultVat } = facts;
  if (facts.suppliedVat) return facts.suppliedVat;
  if (facts.smallBusiness) return { vatCategory: 'E' };

  const reasons = taxes.map(({ reason }) => reason);
  const reverseCharge = reasons.includes('reverse_charge') || facts.customerExemption === 'reverse';
  if (reverseCharge && !goods) {
    return { vatCategory: recipient.country === 'DE' || isInAnotherEuState(recipient) ? 'AE' : 'O' };
  }
  if (goods && (reverseCharge || reasons.includes('zero_rated')) && destination.country !== 'DE') {
    return { vatCategory: isInAnotherEuState(destination) || recipient.vatId?.startsWith('XI') ? 'K' : 'G' };
  }
  // Where Stripe says that the item is free of tax, a taxed default would contradict it.
  const saidToBeFree =
    reverseCharge || facts.customerExemption === 'exempt' || reasons.some((reason) => !SILENT_REASONS.includes(reason));
  return saidToBeFree && defaultVat?.vatCategory === 'S' ? undefined : defaultVat;
}

/** The VAT that a shop wrote into a bare payment's metadata. */
export function vatInMetadata(metadata: Record<string, string> | undefined): Vat | undefined {
  const written = metadata?.vatRatePercent?.trim();
  if (!written) return undefined;
  const rate = Number(/^(\d{1,2}(?:[.,]\d{1,2})?) ?%?$/.exec(written)?.[1]?.replace(',', '.'));
  if (rate > 0) return { vatCategory: 'S', vatRatePercent: rate };
  throw new Undecidable('VAT_UNKNOWN', `The metadata's vatRatePercent "${written}" is not a rate above 0.`);
}
