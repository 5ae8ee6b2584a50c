import { EU_COUNTRIES } from '../codes.js';
import type { Draft, Supply } from '../invoice.js';
import type { Address } from '../party.js';

/** Where an address lies for VAT. */
export interface Place {
  /** As returns name it: Monaco is `FR`, and Northern Ireland `XI`. */
  country: string;
  /** `otherState` is another state of the EU's VAT area. */
  area: 'germany' | 'otherState' | 'outside';
  /** A part of its state that has rates of its own. */
  region?: Region;
  /** Northern Ireland: for services it is outside. */
  goodsOnly?: boolean;
}

type Parties = Pick<Draft, 'recipient' | 'shipTo'>;

export const REGIONS = ['Azores', 'Corsica', 'Madeira'] as const;
export type Region = (typeof REGIONS)[number];

const OUTSIDE = { area: 'outside' } as const;
const NORTHERN_IRELAND = { country: 'XI', area: 'otherState', goodsOnly: true } as const;
const ANY = /^/;

/** Shops send ISO countries, so the postcode decides (Art. 6 and 7 of the VAT Directive). */
const SPECIAL_PLACES: Record<string, [postcode: RegExp, place: Partial<Place>][]> = {
  DE: [[/^(27498|78266)$/, OUTSIDE]], // Heligoland, Büsingen
  DK: [[/^39\d\d$/, OUTSIDE]], // Greenland
  ES: [[/^(35|38|51|52)\d{3}$/, OUTSIDE]], // Canary Islands, Ceuta, Melilla
  FI: [[/^22\d{3}$/, OUTSIDE]], // Åland
  FR: [
    [/^(97\d|98[4-9])\d\d/, OUTSIDE], // overseas
    [/^20\d{3}/, { region: 'Corsica' }],
  ],
  GB: [[/^BT\d/, NORTHERN_IRELAND]],
  GR: [[/^6308[67]$/, OUTSIDE]], // Mount Athos
  IT: [[/^(23041|22061|4789\d|00120)$/, OUTSIDE]], // Livigno, Campione d'Italia, San Marino, the Vatican
  MC: [[ANY, { country: 'FR', area: 'otherState' }]],
  PT: [
    [/^9[0-4]\d\d/, { region: 'Madeira' }],
    [/^9[5-9]\d\d/, { region: 'Azores' }],
  ],
  XI: [[ANY, NORTHERN_IRELAND]],
};

export function placeOf({ country, postcode = '' }: Pick<Address, 'country' | 'postcode'>): Place {
  const area = country === 'DE' ? 'germany' : EU_COUNTRIES.has(country) ? 'otherState' : 'outside';
  const rows = SPECIAL_PLACES[country];
  if (!rows) return { country, area };
  const plain = plainPostcode(postcode);
  return { country, area, ...rows.find(([pattern]) => pattern.test(plain))?.[1] };
}

/** People write "ES-38001", "630 86" and "bt1 5gs". */
function plainPostcode(postcode: string): string {
  if (/^\d*$/.test(postcode)) return postcode;
  return postcode
    .toUpperCase()
    .replace(/[\s.\p{Pd}]/gu, '')
    .replace(/^([A-Z]{1,3}(?=\d{4})|GB(?=BT))/, '');
}

/** The place that decides the VAT on goods: where they go, or else where the recipient is. */
export function destinationPlaceOf({ recipient, shipTo }: Parties): Place {
  return placeOf(shipTo ?? recipient);
}

/** Services follow the recipient, wherever a parcel goes. A line of unknown `supply` counts as goods. */
export function placeOfSupply(parties: Parties, supply: Supply = 'goods'): Place {
  if (supply === 'goods') return destinationPlaceOf(parties);
  const place = placeOf(parties.recipient);
  return place.goodsOnly ? { country: 'GB', area: 'outside' } : place;
}

/** The state whose VAT a document's `oss` lines bear. They all have the same one. */
export function ossCountryOf(document: Parties & Pick<Draft, 'lines'>): string {
  return placeOfSupply(document, document.lines.find((line) => line.taxCase === 'oss')?.supply).country;
}
