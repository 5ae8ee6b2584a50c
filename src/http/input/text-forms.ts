import type { Form, Reading } from './reading.js';

/* oxlint-disable no-control-regex */
/** Text without these is clean already, which spares most values all further work. */
const SUSPECT = /[^\x20-\x7e\xa0-\u02ff]/;
/** With the two code points that XML cannot hold. */
const CONTROLS = /\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]/g;
const LINE_BREAK = /^(\r\n|[\r\n\x85\u2028\u2029])$/;

function clean(value: unknown, reading: Reading, keepLineBreaks = false): string | undefined {
  if (typeof value !== 'string') return reading.refuse('Must be text.');
  if (!SUSPECT.test(value)) return value.trim();
  if (!value.isWellFormed())
    return reading.refuse('Holds half a character (a lone surrogate). Was an emoji cut in two?');
  // Normalising takes quadratic time on a long run of accents.
  if (/\p{M}{31}/u.test(value)) return reading.refuse('Holds more than 30 combining marks in a row.');
  const spaced = value.replace(CONTROLS, (control) => (keepLineBreaks && LINE_BREAK.test(control) ? '\n' : ' '));
  return spaced.replaceAll('\ufeff', '').normalize('NFC').trim() || undefined;
}

export const text: Form<string> = { read: clean, schema: { type: 'string' } };

export const multilineText: Form<string> = {
  read: (value, reading) => clean(value, reading, true),
  schema: { type: 'string' },
};

/** A password or a token: only the surrounding spaces go. */
export const secret: Form<string> = {
  read: (value, reading) =>
    typeof value === 'string' && value.isWellFormed() && !/\p{Cc}/u.test(value.trim())
      ? value.trim()
      : reading.refuse('Must be text without control characters.'),
  schema: { type: 'string', writeOnly: true },
};

/** An order number or the like, which shops often hold as an integer. */
export const reference: Form<string> = {
  read(value, reading) {
    if (typeof value !== 'number') return clean(value, reading);
    return Number.isSafeInteger(value) ? String(value) : reading.refuse('This number is not exact. Send it as text.');
  },
  schema: { type: 'string' },
};

export const postcode: Form<string> = {
  read(value, reading) {
    if (typeof value !== 'number') return clean(value, reading);
    if (/^\d{5}$/.test(String(value))) return String(value);
    return reading.refuse('As a number it must have five digits, since a leading zero may be lost. Send it as text.');
  },
  schema: { type: 'string' },
};

/** Cleans text further. */
export function derived(change: (value: string) => string, base = text): Form<string> {
  return {
    read(value, reading) {
      const cleaned = base.read(value, reading);
      return cleaned && change(cleaned);
    },
    schema: base.schema,
  };
}

/** A VAT ID, an IBAN or a BIC, which people write in groups. */
export const identifier = derived((value) => value.replace(/[\s.-]/g, '').toUpperCase());

export const lowerCase = derived((value) => value.toLowerCase());

/** A code from a list too long to spell out in a message. */
export function code(codes: ReadonlySet<string>, expected: string): Form<string> {
  return {
    read(value, reading) {
      const upper = clean(value, reading)?.toUpperCase();
      return upper === undefined || codes.has(upper) ? upper : reading.refuse(`Must be ${expected}.`);
    },
    schema: { type: 'string' },
  };
}

export function choice<Value extends string>(values: readonly Value[]): Form<Value> {
  const byLowerCase = new Map(values.map((value) => [value.toLowerCase(), value]));
  return {
    read: (value, reading) =>
      (typeof value === 'string' && byLowerCase.get(value.trim().toLowerCase())) ||
      reading.refuse(`Must be one of: ${values.join(', ')}.`),
    schema: { type: 'string', enum: values },
  };
}

export const flag: Form<boolean> = {
  read(value, reading) {
    const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
    if (word === true || word === 'true') return true;
    return word === false || word === 'false' ? false : reading.refuse('Must be true or false.');
  },
  schema: { type: 'boolean' },
};

export const timeZone: Form<string> = {
  read(value, reading) {
    const name = clean(value, reading);
    try {
      return name && new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    } catch {
      return reading.refuse('Must be a time zone such as Europe/Berlin.');
    }
  },
  schema: { type: 'string' },
};
