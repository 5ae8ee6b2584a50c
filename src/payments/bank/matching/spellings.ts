/** A way in which payers write the numbers of one series. Its expression has the groups `counter` and maybe `year`. */
export interface Spelling {
  pattern: string;
  /** `whole` has the pattern's letters, `unprefixed` all but those, and `counter` nothing else. */
  kind: 'whole' | 'unprefixed' | 'counter';
  /** It reads across a blank in the counter, such as banks put in. */
  isJoined: boolean;
  /** The counter's least width. */
  width: number;
  expression: RegExp;
}

const PART = /\{YYYY\}|\{YY\}|\{N(?::\d+)?\}|[A-Z]+|\d+/g;
/** Separators are dropped, changed and padded. `|` stands where a date was. */
const GAP = '[^A-Z0-9|]{0,3}';
const YEARS: Record<string, string> = {
  '{YYYY}': '(?<year>2 ?0 ?\\d ?\\d|(?<!\\d)[2-4]\\d(?=[-/.]\\d))',
  '{YY}': '(?<year>(?:20)?[2-4] ?\\d)',
};

export function spellingsOf(pattern: string): Spelling[] {
  const parts: string[] = pattern.toUpperCase().match(PART) ?? [];
  const width = Number(/\{N:(\d+)\}/.exec(pattern)?.[1] ?? 1);
  const unprefixed = parts.filter((part) => !/^[A-Z]/.test(part));
  const kinds = new Map<Spelling['kind'], string[]>([['counter', ['{N}']]]);
  if (unprefixed.length > 1) kinds.set('unprefixed', unprefixed);
  if (unprefixed.length < parts.length) kinds.set('whole', parts);
  return [...kinds].flatMap(([kind, some]) =>
    (kind === 'counter' ? [false] : [false, true]).map((isJoined) => ({
      pattern,
      kind,
      isJoined,
      width,
      expression: expressionOf(some, isJoined),
    })),
  );
}

function expressionOf(parts: string[], isJoined: boolean): RegExp {
  const firstYear = parts.findIndex((part) => part in YEARS);
  const sources = parts.map((part, index) => {
    // The 10 of "1 10.11." or "1 10,50" begins a date or an amount.
    if (part.startsWith('{N')) return isJoined ? '(?<counter>\\d{1,11} \\d{1,11}(?![.,]\\d))' : '(?<counter>\\d{1,12})';
    if (part in YEARS) return index === firstYear ? YEARS[part] : '\\d{2,4}';
    return [...part].join('[ .]?');
  });
  const start = /^[A-Z]/.test(parts[0]!) ? '' : '(?<!\\d)';
  return new RegExp(`${start}${sources.join(GAP)}${/^[A-Z]/.test(parts.at(-1)!) ? '' : '(?!\\d)'}`, 'g');
}
