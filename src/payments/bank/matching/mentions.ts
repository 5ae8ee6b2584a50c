import anyAscii from 'any-ascii';
import { countsPerYear, formatNumber } from '../../../numbering/pattern.js';
import type { Spelling } from './spellings.js';

/**
 * What else must fit before an invoice is booked. `named` and `sure`: the amount. `likely`: the payer's name too.
 * A `hint` is only ever suggested. An open invoice that is `named` must be part of what is booked.
 */
export const TRUSTS = ['named', 'sure', 'likely', 'hint'] as const;
export type Trust = (typeof TRUSTS)[number];

/** One number that a place in a text may mean. */
export interface Reading {
  number: string;
  trust: Trust;
  isWhole: boolean;
  /** The numbers that it would be with two neighbouring digits swapped. */
  swaps(): string[];
}

interface Hit {
  spelling: Spelling;
  from: number;
  to: number;
  year?: number;
  digits: string;
  trust: Trust;
}

const MAX_HITS = 120;
const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const MONTH = '(?:0?[1-9]|1[0-2])';
const DATE = new RegExp(
  `(?<!\\d)${DAY}(?:\\.${MONTH}\\.(?:20)?|/${MONTH}/20)\\d\\d(?!\\d)|(?<![A-Z0-9][-/]?)20\\d\\d-[01]\\d-[0-3]\\d(?!\\d)`,
  'g',
);
/** Where two lines were glued together, it is unclear which digits belong to the date. */
const GLUED_DATE = /(?<=\d)[0-3]\d\.[01]\d\.20\d\d(?!\d)/g;
const LIKE_A_DATE = /^(20\d\d\D?(0[1-9]|1[0-2])(\D?[0-3]\d)?|(0?[1-9]|1[0-2])\D(20)?\d\d)$/;
const YEAR = /^20[1-4]\d$/;
const OTHER_PREFIX = /(?:^|[^A-Z])[A-Z]{1,4}[-/]?$/;
const labelled = (words: string) => new RegExp(`(?:^|[^A-Z])(?:${words})\\W{0,3}(?:NR|NO|NUMMER|NUMBER)?\\W{0,4}$`);
const INVOICE_LABEL = labelled('[A-Z]*RECHNUNG(?:EN|S)?|RECHN?|R ?G|R ?E|R|INV(?:OICES?)?|BELEG');
const OTHER_LABEL = labelled(
  'KD?|KDN|KUNDEN?|CUSTOMER|BEST(?:ELL(?:UNG)?)?|ORDER|AUFTRAGS?|ANGEBOTS?|VERTRAGS?|MITGLIEDS?|LIEFERSCHEIN|MANDATS?|DEBITOR(?:EN)?|KONTO|KTO|TEL|PLZ',
);
const LIST_GOES_ON = /\s?(?:[,+&/;]|UND|U\.)\s?-?(\d{1,9})(?!\d|[.,]\d\d ?EUR)/y;

/** The places in a transfer's text that may name an invoice, each with the ways to read it. */
export function mentionsIn(given: string, spellings: Spelling[], year: number): Reading[][] {
  const text = anyAscii(given).toUpperCase().replaceAll('|', ' ').replace(DATE, ' | ').replace(GLUED_DATE, '|');
  const ofKind = (kind: Spelling['kind'], longer: Hit[]) =>
    spellings.flatMap((spelling) => (spelling.kind === kind ? hitsOf(text, spelling, longer) : [])).slice(0, MAX_HITS);
  const whole = ofKind('whole', []);
  const strong = [...whole, ...ofKind('unprefixed', whole)];
  // A lone run of digits is looked at only if nothing better is there.
  const lone = ofKind('counter', strong).filter(
    (hit) => strong.length === 0 || INVOICE_LABEL.test(before(text, hit.from)),
  );
  const all = [...strong, ...strong.flatMap((hit) => listedAfter(text, hit)), ...lone].slice(0, MAX_HITS);
  const hits = all.filter((hit) => !all.some((other) => outranks(other, hit))).sort((a, b) => a.from - b.from);

  const places: Hit[][] = [];
  for (const hit of hits) {
    const place = places.findLast(([first]) => hit.from < first!.to);
    if (place) place.push(hit);
    else places.push([hit]);
  }
  return places.map((place) => place.flatMap((hit) => readingsOf(hit, year)));
}

const before = (text: string, from: number) => text.slice(Math.max(0, from - 30), from);

function hitsOf(text: string, spelling: Spelling, longer: Hit[]): Hit[] {
  const hits: Hit[] = [];
  for (let match; (match = spelling.expression.exec(text));) {
    const { 0: written, index: from, groups } = match;
    const to = from + written.length;
    if (longer.some((other) => outranks(other, { spelling, from, to }))) continue;
    const trust = trustIn(spelling, written, before(text, from), text.slice(to, to + 4));
    const year = groups!.year === undefined ? undefined : 2000 + Number(groups!.year.replaceAll(' ', '').slice(-2));
    if (trust) hits.push({ spelling, from, to, year, digits: groups!.counter!.replace(' ', ''), trust });
  }
  return hits;
}

function trustIn({ kind, pattern }: Spelling, written: string, before: string, after: string): Trust | undefined {
  const isGlued = after.startsWith('|');
  if (kind === 'whole') return trustInWhole(written, before, isGlued);
  const isAmount = /^[.,]\d\d(?!\d)/.test(after) || (kind === 'counter' && /\d[.,]$/.test(before));
  if (isAmount) return undefined;
  const isLong = (kind === 'unprefixed' || !countsPerYear(pattern)) && written.length >= 5 && !isGlued;
  if (INVOICE_LABEL.test(before)) return YEAR.test(written) ? 'hint' : isLong ? 'named' : 'likely';
  const isDate = YEAR.test(written) || LIKE_A_DATE.test(written);
  if (kind === 'counter' && (written.length < 3 || isDate)) return undefined;
  if (isDate || OTHER_LABEL.test(before) || OTHER_PREFIX.test(before)) return 'hint';
  const hasLetters = /[A-Za-z]/.test(pattern.replace(/\{.*?\}/g, ''));
  const standsAlone = !/[A-Z]\W*$/.test(before);
  return isLong && standsAlone && (kind === 'unprefixed' || !hasLetters) ? 'sure' : 'likely';
}

/** "GRE-7" may be someone else's number, and "IHRE 7" none at all. In "RechnungRE-7" two lines were glued together. */
function trustInWhole(written: string, before: string, isGlued: boolean): Trust {
  const letters = /^[A-Z]/.test(written) ? /[A-Z]*$/.exec(before)![0] : '';
  const hasOneLetter = /^[A-Z]\W?\d/.test(written);
  // The R of "Kundennr 7".
  if (hasOneLetter && [before, before + written[0]].some((label) => OTHER_LABEL.test(label))) return 'hint';
  const mayEndAWord = letters.length <= 2 || hasOneLetter || /^[A-Z]+ /.test(written);
  return isGlued || (letters && mayEndAWord && !INVOICE_LABEL.test(before)) ? 'likely' : 'named';
}

/** The 13 and the 14 of "RE-2026-12, 13 und 14". */
function listedAfter(text: string, hit: Hit): Hit[] {
  const hits: Hit[] = [];
  if (hit.trust === 'hint' || hit.spelling.isJoined) return hits;
  const spelling: Spelling = { ...hit.spelling, kind: 'counter' };
  LIST_GOES_ON.lastIndex = hit.to;
  for (let digits; (digits = LIST_GOES_ON.exec(text)?.[1]);) {
    const to = LIST_GOES_ON.lastIndex;
    hits.push({ spelling, from: to - digits.length, to, year: hit.year, digits, trust: 'likely' });
  }
  return hits;
}

/** The longest number wins. One that is read across a blank stands beside the one as written. */
function outranks(other: Hit, hit: Pick<Hit, 'spelling' | 'from' | 'to'>): boolean {
  if (other.from > hit.from || other.to < hit.to) return false;
  const isPadded = (some: Hit) => some.digits.startsWith('0') && some.digits.length === some.spelling.width;
  if (other.spelling.isJoined && !hit.spelling.isJoined && !isPadded(other)) return false;
  return other.to - other.from > hit.to - hit.from;
}

function readingsOf({ spelling: { pattern, kind }, year, digits, trust }: Hit, thisYear: number): Reading[] {
  const years = year ? [year] : countsPerYear(pattern) ? [thisYear, thisYear - 1] : [0];
  return years.map((inYear) => {
    const numberOf = (counter: string) => formatNumber(pattern, inYear, Number(counter));
    const swapped = (at: number) => digits.slice(0, at) + digits[at + 1] + digits[at] + digits.slice(at + 2);
    const swaps = () => Array.from(digits.slice(1), (_, at) => swapped(at)).filter((other) => other !== digits);
    return { number: numberOf(digits), trust, isWhole: kind === 'whole', swaps: () => swaps().map(numberOf) };
  });
}
