import type { Day } from '../../domain/calendar.js';
import { minorUnitDigits } from '../../domain/money.js';
import { germanAmount, germanDate, germanDecimal } from '../tables/german-text.js';
import { EXTF_COLUMNS } from './extf-columns.js';
import { extfText } from './extf-text.js';

/** Ten digits before the comma. */
export const MAX_AMOUNT_CENTS = 10 ** 12 - 1;

/** One row of a Buchungsstapel. */
export interface Booking {
  day: Day;
  /** Above 0 it debits `account` and credits `contraAccount`. */
  eurCents: number;
  account: string;
  contraAccount: string;
  taxKey?: string;
  /** Belegfeld 1, by which DATEV matches open items. */
  number: string;
  text: string;
  /** Links the row to its PDF. */
  documentId?: string;
  reference?: string | null;
  foreign?: { currency: string; exchangeRate: number; cents: number };
  /** The buyer's VAT ID, or with a rate the country of an OSS sale. */
  destination?: string;
  ossRatePercent?: number;
  /** Both only where the VAT counts in another month than `day`. */
  suppliedOn?: Day;
  countsOn?: Day;
  dueDate?: Day | null;
}

/** The empty fields between two columns, counted from 1, with the semicolons on both sides. */
function emptyBetween(left: number, right: number): string {
  return ['', ...EXTF_COLUMNS.slice(left, right - 1).map(({ quoted }) => (quoted ? '""' : '')), ''].join(';');
}

const AFTER_11 = emptyBetween(11, 14);
const AFTER_14 = emptyBetween(14, 20);
const AFTER_22 = emptyBetween(22, 40);
const AFTER_41 = emptyBetween(41, 114);
const AFTER_117 = emptyBetween(117, 126).slice(0, -1);

/** Columns 1 to 6. A foreign amount or rate that does not fit DATEV's fields is booked in EUR alone. */
function amount({ eurCents, foreign }: Booking): string {
  const side = eurCents > 0 ? '"S"' : '"H"';
  const eur = germanAmount(Math.abs(eurCents));
  if (foreign && Math.sign(foreign.cents) === Math.sign(eurCents)) {
    const hundredths = (Math.abs(foreign.cents) * 100) / 10 ** minorUnitDigits(foreign.currency);
    const [whole, decimals = ''] = germanDecimal(foreign.exchangeRate).split(',');
    const rate = `${whole},${decimals.padEnd(2, '0')}`;
    if (Number.isInteger(hundredths) && hundredths <= MAX_AMOUNT_CENTS && /^[1-9]\d{0,3},\d{2,6}$/.test(rate)) {
      return `${germanAmount(hundredths)};${side};"${foreign.currency}";${rate};${eur};"EUR"`;
    }
  }
  return `${eur};${side};"";;;""`;
}

/** Columns 40 and 41. */
function destinationOf({ destination, ossRatePercent }: Booking): string {
  if (destination === undefined) return '"";';
  if (ossRatePercent === undefined) return `${extfText(destination, 15)};`;
  const rate = germanAmount(Math.round(ossRatePercent * 100)).padStart(5, '0');
  return `"${destination === 'GR' ? 'EL' : destination}";${rate}`;
}

const dateOf = (day: Day | null | undefined) => (day ? germanDate(day, '') : '');

export function extfRow(booking: Booking): string {
  const { account, contraAccount, taxKey = '', documentId, reference } = booking;
  const number = booking.number.replace(/[^A-Za-z0-9$&%*+/-]/g, '-').slice(0, 36);
  const link = documentId ? `"BEDI ""${documentId}"""` : '""';
  const info = reference ? `"Zahlungsreferenz";${extfText(reference, 210)}` : '"";""';
  return (
    `${amount(booking)};${account};${contraAccount};"${taxKey}";${dateOf(booking.day).slice(0, 4)};"${number}"` +
    `${AFTER_11}${extfText(booking.text, 60)}${AFTER_14}${link};${info}${AFTER_22}${destinationOf(booking)}${AFTER_41}` +
    // Column 114 left empty would lock the batch.
    `0;${dateOf(booking.suppliedOn)};${dateOf(booking.countsOn)};${dateOf(booking.dueDate)}${AFTER_117}\r\n`
  );
}
