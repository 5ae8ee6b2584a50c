/**
 * A key keeps its request for ever, and most of that text is field names. Each of these phrases is stored as the control
 * character of its place, from 1 on; JSON never holds one. Stored requests depend on the order, so only add to the end.
 */
const PHRASES = [
  '{"issueDate":"',
  '"recipient":{"name":"',
  '","street":"',
  '","postcode":"',
  '","city":"',
  '","country":"',
  '","email":"',
  '","customerNumber":"',
  '"orderReference":"',
  '"pricesIncludeVat":true,',
  '"lines":[{"name":"',
  '},{"name":"',
  '","sku":"',
  '","quantity":',
  ',"unitCode":"C62"',
  ',"unitPriceCents":',
  ',"vatCategory":"S","vatRatePercent":',
  ',"vatClass":"standard"',
  '"charges":[{"reason":"',
  '","amountCents":',
  '"payments":[{"amountCents":',
  ',"method":"',
  '","reference":"',
  '"expectedGrossCents":',
];

const CODES = new Map(PHRASES.map((phrase, at) => [phrase, String.fromCharCode(at + 1)]));
const PHRASE_OF = new Map([...CODES].map(([phrase, code]) => [code, phrase]));
const anyOf = (texts: Iterable<string>) => new RegExp([...texts].map((text) => RegExp.escape(text)).join('|'), 'g');
const [ANY_PHRASE, ANY_CODE] = [anyOf(CODES.keys()), anyOf(PHRASE_OF.keys())];

export function packed(json: string): string {
  return json.replace(ANY_PHRASE, (phrase) => CODES.get(phrase)!);
}

/** JSON that was stored as it is stays as it is. */
export function unpacked(stored: string): string {
  return stored.replace(ANY_CODE, (code) => PHRASE_OF.get(code)!);
}
