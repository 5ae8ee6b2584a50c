/** DATEV's Belegfeld 1 holds this many letters, digits and `$&%*+-/`. */
export const MAX_NUMBER_LENGTH = 36;
/** A pattern must leave room for a counter of at least this many digits. */
const COUNTER_ROOM = 6;

const TOKEN = /\{(YYYY|YY|N|N:[1-9]\d?)\}/g;
const COUNTER = /\{N(?::(\d+))?\}/g;
const DIGITS = '0123456789';

export const BUILT_IN_SERIES = { invoice: { pattern: 'RE-{YYYY}-{N}' }, correction: { pattern: 'RK-{YYYY}-{N}' } };

export function countsPerYear(pattern: string): boolean {
  return pattern.includes('{YY');
}

let last = { pattern: '', parts: [''] };

export function formatNumber(pattern: string, year: number, value: number): string {
  // A tenant's invoices come in runs, and splitting takes longer than the rest.
  if (pattern !== last.pattern) last = { pattern, parts: pattern.split(TOKEN) };
  const filled = (token: string) =>
    token.startsWith('Y') ? String(year).slice(-token.length) : String(value).padStart(Number(token.slice(2)), '0');
  return last.parts.map((part, index) => (index % 2 === 1 ? filled(part) : part)).join('');
}

/** The counter behind a number, in any letter case, if this pattern writes it. */
export function readNumber(pattern: string, number: string): { year: number; value: number } | undefined {
  const parts = pattern.split(TOKEN);
  const tokens = parts.filter((_, index) => index % 2 === 1);
  const digitsOf = (token: string) => (token.startsWith('Y') ? `(\\d{${token.length}})` : '(\\d{1,15})');
  const source = parts.map((part, index) => (index % 2 === 1 ? digitsOf(part) : RegExp.escape(part))).join('');
  const found = new RegExp(`^${source}$`, 'i').exec(number)?.slice(1);
  if (!found) return undefined;
  const read = (kind: RegExp) => Number(found[tokens.findIndex((token) => kind.test(token))] ?? 0);
  const year = tokens.includes('YYYY') ? read(/^YYYY$/) : countsPerYear(pattern) ? 2000 + read(/^YY$/) : 0;
  const value = read(/^N/);
  return formatNumber(pattern, year, value).toUpperCase() === number.toUpperCase() ? { year, value } : undefined;
}

/** What is wrong with a pattern that starts counting at `firstValue`, if anything. */
export function patternFault(pattern: string, firstValue: number): string | undefined {
  if (!/^[A-Za-z0-9$&%*+\-/]*$/.test(pattern.replace(TOKEN, ''))) {
    return "Besides {YYYY}, {YY}, {N} and {N:5} it may hold only letters, digits and $&%*+-/, as DATEV's Belegfeld 1.";
  }
  if (pattern.match(COUNTER)?.length !== 1) return 'It needs exactly one counter: {N}, or {N:5} for five digits.';
  if (formatNumber(pattern, 2000, Math.max(firstValue, 10 ** (COUNTER_ROOM - 1))).length > MAX_NUMBER_LENGTH) {
    return `Its numbers would outgrow the ${MAX_NUMBER_LENGTH} characters of DATEV's Belegfeld 1.`;
  }
  return undefined;
}

export function differOnlyInPadding(one: string, other: string): boolean {
  return one.replace(COUNTER, '{N}') === other.replace(COUNTER, '{N}');
}

interface Step {
  characters: string;
  repeats?: boolean;
}

/** Whether some number fits both patterns, in any letter case. */
export function canCollide(one: string, other: string): boolean {
  const [left, right] = [stepsOf(one), stepsOf(other)];
  const seen = new Set<string>();
  const meet = (at: number, otherAt: number): boolean => {
    if (seen.has(`${at} ${otherAt}`)) return false;
    seen.add(`${at} ${otherAt}`);
    const [a, b] = [left[at], right[otherAt]];
    if (!a && !b) return true;
    if ((a?.repeats && meet(at + 1, otherAt)) || (b?.repeats && meet(at, otherAt + 1))) return true;
    if (!a || !b || ![...a.characters].some((character) => b.characters.includes(character))) return false;
    return meet(a.repeats ? at : at + 1, b.repeats ? otherAt : otherAt + 1);
  };
  return meet(0, 0);
}

function stepsOf(pattern: string): Step[] {
  const digits = (count: number) => Array.from({ length: count }, () => ({ characters: DIGITS }));
  // Splitting leaves the tokens at the odd places.
  return pattern.split(TOKEN).flatMap((part, index): Step[] => {
    if (index % 2 === 0) return [...part.toUpperCase()].map((characters) => ({ characters }));
    if (part.startsWith('Y')) return digits(part.length);
    const start = part === 'N' ? [{ characters: DIGITS.slice(1) }] : digits(Number(part.slice(2)));
    return [...start, { characters: DIGITS, repeats: true }];
  });
}
