import { VAT_ID_PREFIXES } from './codes.js';

export const GERMAN_VAT_ID = 'A German VAT ID is DE and nine digits.';

export function hasCountryPrefix(id: string): boolean {
  return VAT_ID_PREFIXES.has(id.slice(0, 2));
}

/** Why a cleaned tax number does not have the form of a VAT ID, if it does not. */
export function vatIdFault(id: string): string | undefined {
  if (id.startsWith('DE') && !/^DE\d{9}$/.test(id)) return GERMAN_VAT_ID;
  if (hasCountryPrefix(id) && /^[A-Z]{2}[A-Z0-9+*]{2,18}$/.test(id)) return undefined;
  return 'Must be a VAT ID with its country prefix, such as DE123456789.';
}
