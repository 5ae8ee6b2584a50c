import { checkVAT, countries } from 'jsvat-next';
import { EU_COUNTRIES } from '../codes.js';

/** The state that gave out a VAT ID, if that is in the EU's VAT area. Any other tax number has none. */
export function stateOfVatId(vatId = ''): string | undefined {
  const prefix = vatId.slice(0, 2);
  if (prefix === 'EL') return 'GR';
  return prefix === 'XI' || EU_COUNTRIES.has(prefix) ? prefix : undefined;
}

/** The forms whose check the library lacks. */
const OWN_CHECKS: [form: RegExp, holds: (number: string) => boolean][] = [
  [/^FR(?!\d\d)[\dA-HJ-NP-Z]{2}\d{9}$/, isFrenchLetterKey],
  [/^IE\d{7}[A-W][A-IW]$/, isIrishWithSecondLetter],
];

/** Whether an EU VAT ID cannot exist, by its length or its check digits. */
export function isMistyped(vatId: string | undefined): boolean {
  if (!vatId || !stateOfVatId(vatId)) return false;
  const own = OWN_CHECKS.find(([form]) => form.test(vatId));
  // Northern Ireland's numbers are British ones.
  return !(own ? own[1](vatId.slice(2)) : checkVAT(vatId.replace(/^XI/, 'GB'), countries).isValid);
}

function isFrenchLetterKey(number: string): boolean {
  const [first, second] = [0, 1].map((at) => '0123456789ABCDEFGHJKLMNPQRSTUVWXYZ'.indexOf(number[at]!)) as [
    number,
    number,
  ];
  const key = first < 10 ? first * 24 + second - 10 : first * 34 + second - 100;
  return (Number(number.slice(2)) + 1 + Math.floor(key / 11)) % 11 === key % 11;
}

function isIrishWithSecondLetter(number: string): boolean {
  const letters = 'WABCDEFGHIJKLMNOPQRSTUV';
  const sum = [8, 7, 6, 5, 4, 3, 2].reduce((total, weight, at) => total + weight * Number(number[at]), 0);
  return number[7] === letters[(sum + 9 * letters.indexOf(number[8]!)) % 23];
}
