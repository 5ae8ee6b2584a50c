import { EU_COUNTRIES, setOf } from './codes.js';
import type { TaxCase } from './invoice.js';
import { sumOf, toEurCents } from './money.js';
import type { Address } from './party.js';
import type { Pricing } from './pricing.js';
import type { Fault } from './rule-violation.js';
import type { Sale } from './tax-treatment.js';
import { placeOf } from './tax/places.js';
import { vatIdFault } from './vat-id-form.js';
import { grossOf } from './vat.js';

const SMALL_AMOUNT_EUR_CENTS = 25_000;
const SMALL_AMOUNT_CASES: readonly TaxCase[] = [
  'domestic',
  'zeroRated',
  'smallBusiness',
  'exempt',
  'voucher',
  'passThrough',
  'margin',
];

// From the address data of Google's libaddressinput. Every EU state but Ireland counts as needing a postcode.
const NEEDS_POSTCODE = setOf(`
AS AT AU AX BE BG BL BR CA CH CN CY CZ DE DK EE ES FI FK FM FR GB GF GG GL GP GR GS GU HR HU IM IN IO IT JE JP KR LI LT
LU LV MF MH MP MQ MT MX MY NC NL NO NZ PF PL PM PN PR PT PW RE RO RU SE SG SH SI SJ SK SM TC TR TW UA US VI WF XI YT ZA`);
const NEEDS_NO_CITY = setOf('AG GI HK KY MC MO NR SG SM VA VG');
const REGION_STANDS_FOR_CITY = setOf('AE CO ID JP');

export function checkRecipient(sale: Sale, pricing: Pricing | undefined, faults: Fault[]): void {
  const { recipient } = sale;
  const { country, vatId } = recipient;
  const fault = vatId && (EU_COUNTRIES.has(country) || country === 'XI') && vatIdFault(vatId);
  if (fault && placeOf(recipient).area !== 'outside') faults.push({ path: 'recipient.vatId', message: fault });

  const missing = missingOf(recipient);
  if (missing.length === 0 || mayBeSmallAmount(sale, pricing)) return;
  const message = 'Required, except on a domestic invoice of at most 250 EUR (§ 33 UStDV).';
  for (const field of missing) faults.push({ path: `recipient.${field}`, message });
}

/** What an address lacks to be found in its country. A large firm has a postcode of its own, and no street. */
function missingOf({ name, street, street2, postcode, city, region, country }: Address): string[] {
  const hasPlace = city ?? (REGION_STANDS_FOR_CITY.has(country) && region);
  const missing = [];
  if (!name) missing.push('name');
  if (!street && !street2 && !postcode) missing.push('street');
  if (!postcode && NEEDS_POSTCODE.has(country)) missing.push('postcode');
  if (!hasPlace && !NEEDS_NO_CITY.has(country)) missing.push('city');
  return missing;
}

function mayBeSmallAmount({ recipient, shipTo = recipient }: Sale, pricing: Pricing | undefined): boolean {
  if (recipient.country !== 'DE' || shipTo.country !== 'DE') return false;
  if (!pricing) return true;
  const { vatBreakdown, currency, exchangeRate } = pricing;
  return (
    vatBreakdown.every((group) => SMALL_AMOUNT_CASES.includes(group.taxCase)) &&
    toEurCents(sumOf(vatBreakdown, grossOf), currency, exchangeRate) <= SMALL_AMOUNT_EUR_CENTS
  );
}
