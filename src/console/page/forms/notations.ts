import { minorUnitDigits } from '../../../domain/money.js';
import { day as dayText, decimal } from '../core/format.js';
import { language, t } from '../core/language.js';

/** How a value is typed and shown. `read` gives an `Error` with the cause for what it cannot take. */
export interface Notation<Value> {
  read(typed: string): Value | Error;
  write(value: Value): string;
}

/** What a field holds while its text cannot be read. The form is not sent until that is mended. */
export interface Unreadable {
  unreadable: string;
}

export const isUnreadable = (value: unknown): value is Unreadable => value instanceof Object && 'unreadable' in value;

const WRITTEN =
  /^(?<sign>[-+]?)(?<whole>\d*|[1-9]\d{0,2}(?<group>[.,' ])\d{3}(?:\k<group>\d{3})*)(?:(?<mark>[.,])(?<decimals>\d*))?$/;

/** The digits before and after the decimal mark, which may be a comma or a point in either language. */
function digitsOf(typed: string, mayHaveThreeDecimals: boolean): { whole: string; decimals: string } | Error {
  const clean = typed
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace('’', "'")
    .replace(/[.,]-+$/, '')
    .trim();
  const { sign, whole = '', group, mark, decimals = '' } = WRITTEN.exec(clean)?.groups ?? {};
  if (whole + decimals === '' || (mark && mark === group)) {
    return new Error(t('Bitte eine Zahl eingeben, etwa 12,50.', 'Enter a number, such as 12.50.'));
  }
  const mayBeThousands = !group && mark === t('.', ',') && decimals.length === 3 && /^[1-9]\d{0,2}$/.test(whole);
  if (!mayBeThousands) return { whole: sign + whole.replace(/\D/g, ''), decimals };
  if (!mayHaveThreeDecimals) return { whole: sign + whole + decimals, decimals: '' };
  return new Error(
    t(
      `Das ist mehrdeutig. Bitte ${whole}${decimals} oder ${whole},${decimals} schreiben.`,
      `This is ambiguous. Write ${whole}${decimals} or ${whole}.${decimals}.`,
    ),
  );
}

/** `shift` moves the decimal mark: by 2 from euros to cents. */
function readNumber(typed: string, places: number, shift = 0): number | Error {
  const digits = digitsOf(typed, places >= 3);
  if (digits instanceof Error) return digits;
  // Three decimals on an amount are thousands in the other language, even if they are zeros.
  if (digits.decimals.length > places && !/^0{1,2}$/.test(digits.decimals)) {
    return new Error(
      places === 0
        ? t('Bitte eine ganze Zahl eingeben.', 'Enter a whole number.')
        : t(`Höchstens ${places} Nachkommastellen.`, `At most ${places} decimals.`),
    );
  }
  const value = Number(`${digits.whole}.${digits.decimals}0e${shift}`) + 0;
  return Math.abs(value) <= 1e12 ? value : new Error(t('Diese Zahl ist zu groß.', 'This number is too large.'));
}

export const number = (places = 0): Notation<number> => ({
  read: (typed) => readNumber(typed.replace(/%\s*$/, ''), places),
  write: (value) => decimal(value, { maximumFractionDigits: places, useGrouping: false }),
});

/** Typed in euros or another currency's major units, and held in minor units. */
export function amount(currency = 'EUR'): Notation<number> {
  const digits = minorUnitDigits(currency);
  const unit = new RegExp(currency === 'EUR' ? '€|euro?' : currency, 'i');
  return {
    read: (typed) => readNumber(typed.replace(unit, ''), digits, digits),
    write: (cents) => decimal(cents / 10 ** digits, { minimumFractionDigits: digits }),
  };
}

const DAY_FIRST = /^(?<day>\d{1,2})\. ?(?<month>\d{1,2})\. ?(?<year>\d{4}|\d{2})$/;
const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d{1,2})[-/.](?<day>\d{1,2})$/;

export const date: Notation<string> = {
  read(typed) {
    const {
      year,
      month = '',
      day = '',
    } = (YEAR_FIRST.exec(typed.trim()) ?? DAY_FIRST.exec(typed.trim()))?.groups ?? {};
    if (!year) return new Error(t('Bitte ein Datum wie 31.01.2027 eingeben.', 'Enter a date such as 2027-01-31.'));
    const iso = `${year.padStart(4, '20')}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    const exists = iso >= '1900' && new Date(iso).getUTCDate() === Number(day);
    return exists ? iso : new Error(t('Diesen Tag gibt es nicht.', 'There is no such day.'));
  },
  write: (value) => (language.get() === 'de' ? dayText(value) : value),
};

/** Several values in one field. */
export const list: Notation<string[]> = {
  read: (typed) => typed.split(/[\s,;]+/).filter(Boolean),
  write: (values) => values.join(', '),
};
