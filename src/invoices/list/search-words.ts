import anyAscii from 'any-ascii';
import { folded } from '../../books/rows/search-text.js';

const NOT_ASCII = /[^\t -~]/;
const UMLAUT = /[äöü]/;
/** Latin letters with accents, accents on their own, and the dashes and quotes that word processors put in. */
const HAS_PLAIN_FORM = /[[\p{Script=Latin}\u0300-\u036f\u2010-\u201f]--\p{ASCII}]/gv;

const plain = (text: string) => text.replace(HAS_PLAIN_FORM, (sign) => anyAscii(sign).toLowerCase());
const spelledOut = (text: string) => plain(text.replace(/[äöü]/g, '$&e'));

/** Folded text as it is searched: "müller" becomes "mueller", and "muller" is added. A change needs the blocks emptied. */
export function searchableOf(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  const withUmlauts = text.split('\t').filter((field) => UMLAUT.test(field));
  return [spelledOut(text), ...withUmlauts.map(plain)].join('\t');
}

/** The words of a search, in the same spelling, without a currency beside an amount. */
export function wordsIn(q: string): string[] {
  const text = spelledOut(folded(q)).replace(
    /(?<=(?:^| )-?\d[\d.,-]*) ?(?:€|euro?)(?= |$)|(?<=^| )(?:€ ?|eur )(?=-?\d)/g,
    '',
  );
  return [...new Set(text.split(' '))].filter(Boolean);
}

/** What a word must be found as: "#1001" as 1001, and the first of "Muster, Erika" without its comma. */
export function needleOf(word: string): string {
  return word.replace(/^["#]+|[",;]+$/g, '') || word;
}

/** Whether folded text holds each of the words. */
export function holdsAll(text: string, words: string[]): boolean {
  const searchable = searchableOf(text);
  return words.every((word) => searchable.includes(needleOf(word)));
}

const GERMAN = /^(?<whole>-?(?:\d{1,3}(?:\.\d{3}){1,3}|\d{1,11}))(?:,(?:(?<decimals>\d{1,3})|-{1,2}))?$/;
const ENGLISH = /^(?<whole>-?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,11}))(?:\.(?<decimals>\d{1,3}))?$/;

/** What a word can mean as an amount, in the minor units of a currency with this many decimals. */
export function amountsIn(word: string, digits: number): number[] {
  const amounts = [GERMAN, ENGLISH].flatMap((form) => {
    const { whole, decimals = '' } = form.exec(word)?.groups ?? {};
    // A leading zero marks a reference or a postcode.
    if (!whole || /^0\d/.test(whole) || decimals.length > digits) return [];
    return Number(whole.replace(/[.,]/g, '') + decimals.padEnd(digits, '0'));
  });
  // A credit note is stored positive, and often shown negative.
  return [...new Set([...amounts, ...amounts.map(Math.abs)])];
}
