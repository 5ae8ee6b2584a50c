import type { Day } from '../../domain/calendar.js';
import { minorUnitDigits } from '../../domain/money.js';
import type { PaymentMethod, TaxCase } from '../../domain/invoice.js';
import { germanAmount, germanDate, germanDecimal } from '../tables/german-text.js';
import type { Books } from './books.js';
import { EXTF_COLUMNS } from './extf-columns.js';
import { extfText } from './extf-text.js';

/** Ten digits before the comma. */
export const MAX_AMOUNT_CENTS = 10 ** 12 - 1;

/** One VAT group of one document. Corrections count negative. */
export interface Booking {
  id: string;
  number: string;
  issueDate: Day;
  /** The earlier of supply date and issue date. */
  taxDate: Day;
  dueDate: Day | null;
  recipientName: string | null;
  recipientVatId: string | null;
  correctsNumber: string | null;
  paymentMethod: PaymentMethod | null;
  paymentReference: string | null;
  taxCase: TaxCase;
  country: string;
  vatRatePercent: number;
  currency: string;
  exchangeRate: number | null;
  grossCents: number;
  grossEurCents: number;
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
const EU_VAT_ID_CASES: TaxCase[] = ['intraEuGoods', 'euService'];

/** Columns 1 to 6. A foreign amount or rate that does not fit DATEV's fields is booked in EUR alone. */
function amount({ currency, exchangeRate, grossCents, grossEurCents }: Booking): string {
  const side = grossEurCents > 0 ? '"S"' : '"H"';
  const eur = germanAmount(Math.abs(grossEurCents));
  if (exchangeRate !== null) {
    const hundredths = (Math.abs(grossCents) * 100) / 10 ** minorUnitDigits(currency);
    const rate = germanDecimal(exchangeRate);
    const fits = Number.isInteger(hundredths) && hundredths <= MAX_AMOUNT_CENTS && /^\d{1,5}(,\d{1,6})?$/.test(rate);
    if (fits && Math.sign(grossCents) === Math.sign(grossEurCents)) {
      return `${germanAmount(hundredths)};${side};"${currency}";${rate};${eur};"EUR"`;
    }
  }
  return `${eur};${side};"";;;""`;
}

/** Columns 40 and 41. */
function destination({ taxCase, country, vatRatePercent, recipientVatId }: Booking): string {
  if (taxCase === 'oss') return `"${country === 'GR' ? 'EL' : country}";${germanDecimal(vatRatePercent)}`;
  return EU_VAT_ID_CASES.includes(taxCase) ? `${extfText(recipientVatId ?? '', 15)};` : '"";';
}

export function extfRow(booking: Booking, books: Books): string {
  const { issueDate, taxDate, dueDate, correctsNumber, paymentReference } = booking;
  const { account, taxKey } = books.revenue(booking.taxCase, booking.vatRatePercent);
  const name = booking.recipientName ?? 'Endkunde';
  const text = extfText(correctsNumber === null ? name : `Korrektur ${correctsNumber} ${name}`, 60);
  const reference = paymentReference === null ? '"";""' : `"Zahlungsreferenz";${extfText(paymentReference, 210)}`;
  const supplied = taxDate.slice(0, 7) < issueDate.slice(0, 7) ? germanDate(taxDate, '') : '';
  return (
    `${amount(booking)};${books.debtor(booking.paymentMethod)};${account};"${taxKey}";` +
    `${germanDate(issueDate, '').slice(0, 4)};"${booking.number}"${AFTER_11}${text}${AFTER_14}` +
    `"BEDI ""${booking.id}""";${reference}${AFTER_22}${destination(booking)}${AFTER_41}` +
    // Column 114 left empty would lock the batch.
    `0;${supplied};${supplied};${dueDate === null ? '' : germanDate(dueDate, '')}${AFTER_117}\r\n`
  );
}
