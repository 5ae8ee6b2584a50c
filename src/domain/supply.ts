import type { Day } from './calendar.js';
import { EU_COUNTRIES } from './codes.js';
import type { Draft } from './invoice.js';
import type { Address } from './party.js';

/** Postcodes of the territories that belong to an EU state but not to its VAT area (Art. 6 of the VAT Directive). */
const OUTSIDE_VAT_AREA: Record<string, RegExp> = {
  DE: /^(27498|78266)$/, // Heligoland, Büsingen
  ES: /^(35|38|51|52)\d{3}$/, // Canary Islands, Ceuta, Melilla
  FI: /^22\d{3}$/, // Åland
  FR: /^(97\d|98[4-8])\d{2}$/, // overseas
  GR: /^630 ?8[67]$/, // Mount Athos
  IT: /^(23041|22061)$/, // Livigno, Campione d'Italia
};

/** A service over a period counts as supplied on its last day. */
export function supplyDateOf(draft: Pick<Draft, 'issueDate' | 'deliveryDate' | 'servicePeriod'>): Day {
  return draft.deliveryDate ?? draft.servicePeriod?.to ?? draft.issueDate;
}

export function destinationOf(draft: Pick<Draft, 'recipient' | 'shipTo'>): string {
  return (draft.shipTo ?? draft.recipient).country;
}

export function isInEuVatArea({ country, postcode = '' }: Address): boolean {
  return EU_COUNTRIES.has(country) && !OUTSIDE_VAT_AREA[country]?.test(postcode);
}

export function isInAnotherEuState(address: Address): boolean {
  return address.country !== 'DE' && isInEuVatArea(address);
}
