import type { Address } from '../domain/party.js';

// How each country's post orders an address, after the data of Google's libaddressinput. C is the city, S the region
// and Z the postcode, and | begins a line. Where S is missing, the post wants no region.
const LAYOUTS: Record<string, string> = {
  'Z C': 'AT AX BE BG CH CY CZ DE DK FI FR GR HR IS LI LU MC NL NO PL PT RS SE SI SK XK 1A',
  'Z C S': 'EE ES IT LT UY',
  'Z C, S': 'MX',
  'Z C/S': 'TR',
  'Z S C': 'RO',
  'C, S Z': 'BB CN JP PR SO TW US',
  'C S Z': 'AS AU CA CC CX FM GU MH MP NF PW VI',
  'C Z|S': 'BD BH BM BN BT IL IN JO KH LB LS MT MV NG NP NZ PE PK SA SG VE',
  'C|S|Z': 'EG FK GB GG GI HK HU IE IM JE KE KR LK RU UA XI ZA',
  'C|S Z': 'ID MN TH VN',
  'C|Z S': 'PH',
  'C-S|Z': 'BR',
  'C, S, Z': 'CO',
  'S|C, Z': 'LV',
};
const USUAL_LAYOUT = 'Z C|S';
const LAYOUT_BY_COUNTRY = new Map(
  Object.entries(LAYOUTS).flatMap(([layout, countries]) => countries.split(' ').map((country) => [country, layout])),
);

/** In their own scripts, these run from the largest part to the name. */
const LARGEST_FIRST: Record<string, string> = { JP: 'Z|SC', CN: 'Z|SC', TW: 'Z|SC', HK: 'S|C', KR: 'Z|S C' };
const OWN_SCRIPT = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** There a second line, such as "c/o", stands above the street. */
const STREET_LAST = ['DE', 'AT', 'CH', 'LI'];

/** An address without its country. */
export function addressLines(address: Address): string[] {
  const { name, street, street2, street3, city, country } = address;
  const streets = STREET_LAST.includes(country) ? [street2, street3, street] : [street, street2, street3];
  const largestFirst = LARGEST_FIRST[country];
  const lines =
    largestFirst && OWN_SCRIPT.test(city ?? street ?? '')
      ? [...townLines(largestFirst, address), ...streets, name]
      : [name, ...streets, ...townLines(LAYOUT_BY_COUNTRY.get(country) ?? USUAL_LAYOUT, address)];
  return lines.filter((line): line is string => Boolean(line));
}

/** A part that is absent takes the punctuation before it along. */
function townLines(layout: string, { city, region, postcode }: Address): string[] {
  const parts: Record<string, string | undefined> = { C: city, S: region === city ? undefined : region, Z: postcode };
  return layout.split('|').map((line) => {
    let text = '';
    for (const [, before, letter] of line.matchAll(/(\W*)(\w)/g)) {
      const part = parts[letter!];
      if (part) text += text ? before + part : part;
    }
    return text;
  });
}
