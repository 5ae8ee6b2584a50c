import type { Day } from '../../domain/calendar.js';
import { withDecimals } from '../../domain/money.js';

/** 123456 with 2 digits is `1234,56`. */
export function germanAmount(minorUnits: number, digits = 2): string {
  return withDecimals(minorUnits, digits).replace('.', ',');
}

const decimals = new Intl.NumberFormat('de-DE', { useGrouping: false, maximumFractionDigits: 20 });

export function germanDecimal(value: number): string {
  return Number.isInteger(value) ? String(value) : decimals.format(value);
}

export function germanDate(day: Day, separator = '.'): string {
  return day.slice(8) + separator + day.slice(5, 7) + separator + day.slice(0, 4);
}

const LINE_BREAKS_AND_CONTROLS = /[\p{Cc}\u2028\u2029]+/gu;
const FORMULA_START = /^\s*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20]/;

/** One line that no spreadsheet takes for a formula. Quoting alone does not prevent that. */
export function inertText(text: string): string {
  const line = text.replace(LINE_BREAKS_AND_CONTROLS, ' ');
  return FORMULA_START.test(line) ? `'${line}` : line;
}
