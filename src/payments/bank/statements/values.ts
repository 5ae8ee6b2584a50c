import anyAscii from 'any-ascii';
import type { Day } from '../../../domain/calendar.js';
import { CURRENCY_CODES } from '../../../domain/codes.js';
import { formatDecimal, MAX_CENTS, minorUnitDigits } from '../../../domain/money.js';
import { Unreadable, type StatementWarning } from './transaction.js';

const MAX_TEXT = 1000;
/** So that the transactions of a day share one string. */
const DAYS = new Map<number, Day>();

/** One line of text. It is copied, since a slice would keep the whole file in memory. */
export function tidy(text: string | undefined): string | undefined {
  if (!text) return undefined;
  const line = text.slice(0, 4 * MAX_TEXT).replace(/[\s\p{Cc}]+/gu, ' ');
  return Buffer.from(line.trim().slice(0, MAX_TEXT)).toString().normalize() || undefined;
}

/** Capitals and digits only, with umlauts and their spellings made equal: Müller, MUELLER and Muller. */
export function plain(text = ''): string {
  return anyAscii(text)
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, '')
    .replace(/(?<=[AOU])E+/g, '');
}

export function quoted(text: string | undefined): string {
  return `"${tidy(text?.slice(0, 40)) ?? ''}"`;
}

/** An account's number, without the blanks that it is printed with. */
export function accountOf(text: string | undefined): string | undefined {
  return tidy(text?.replace(/\s+/g, '').slice(0, 64).toUpperCase());
}

/** A payer's own id for a payment. Banks fill the field even if there is none. */
export function idOf(text: string | undefined): string | undefined {
  const id = tidy(text?.slice(0, 70));
  return id === 'NOTPROVIDED' || id === 'NONREF' ? undefined : id;
}

export function currencyOf(text: string | undefined): string {
  if (text === 'EUR') return 'EUR';
  const code =
    text?.trim() === '€'
      ? 'EUR'
      : anyAscii(text ?? '')
          .replace(/\W/g, '')
          .toUpperCase();
  if (!CURRENCY_CODES.has(code)) throw new Unreadable(`${quoted(text)} is no currency.`);
  return code;
}

/** An unsigned amount with at most one mark, the decimal one. */
export function centsOf(text: string | undefined, currency: string): number {
  const [, whole = '', decimals = ''] = /^(\d{0,18})(?:[.,](\d{0,18}))?$/.exec(text?.trim() ?? '') ?? [];
  const digits = minorUnitDigits(currency);
  const cents = Number(whole + decimals.slice(0, digits).padEnd(digits, '0'));
  if (whole + decimals === '' || /[1-9]/.test(decimals.slice(digits)) || cents > MAX_CENTS) {
    throw new Unreadable(`${quoted(text)} is no amount in ${currency}.`);
  }
  return cents;
}

/** A year of two digits lies in 1980 to 2079. */
export function dayOf(year: number, month: number, day: number): Day | undefined {
  const fullYear = year < 80 ? 2000 + year : year < 100 ? 1900 + year : year;
  const date = new Date(Date.UTC(fullYear, month - 1, day));
  const exists = fullYear >= 1980 && fullYear < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? DAYS.getOrInsertComputed(date.getTime(), () => date.toISOString().slice(0, 10)) : undefined;
}

export function noDay(text: string | undefined): never {
  throw new Unreadable(`${quoted(text)} is no date.`);
}

export interface Balances {
  account?: string;
  currency: string;
  opening?: number;
  moved: number;
  closing?: number;
}

export function balanceWarnings({ account, currency, opening, moved, closing }: Balances): StatementWarning[] {
  if (opening === undefined || closing === undefined || opening + moved === closing) return [];
  const [stated, found] = [closing, opening + moved].map((cents) => `${formatDecimal(cents, currency)} ${currency}`);
  const detail = `${account ?? 'The account'} closes at ${stated}, but its entries lead to ${found}. Some may be missing.`;
  return [{ code: 'BALANCE_MISMATCH', detail }];
}
