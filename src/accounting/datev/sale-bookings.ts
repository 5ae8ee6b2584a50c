import { eurCentsOf, isBooked, readPostings } from '../../books/rows/posting-rows.js';
import type { Day } from '../../domain/calendar.js';
import { followsBasis, isEcSale } from '../../domain/tax/counting/parts.js';
import type { PostingKind } from '../../domain/tax/counting/postings.js';
import { postingsOf } from '../selection/days.js';
import { invoiceWith, postingsRowOf, rowsAt, type PageSql } from '../selection/selected-rows.js';
import { WRITE_OFF_WORDS } from '../tables/german-words.js';
import type { BookingContext, BookingSource } from './booking-source.js';
import type { DebtorRow } from './debtors.js';
import type { Booking } from './extf-row.js';

interface Posted extends DebtorRow {
  id: string;
  number: string;
  day: Day;
  dueDate?: Day | null;
  recipientName: string | null;
  correctsNumber?: string | null;
  reference: string | null;
  currency: string;
  exchangeRate: number | null;
  amounts: string;
}

const PREFIXES: Partial<Record<PostingKind, string>> = {
  advance: 'Anzahlung',
  deducted: 'Anzahlung verrechnet',
  ...WRITE_OFF_WORDS,
};

function bookingsOf(row: Posted, account: string, { chart, tenant }: BookingContext): Booking[] {
  const { day, number, reference, correctsNumber, currency, exchangeRate } = row;
  const name = row.recipientName ?? 'Endkunde';
  const bookings: Booking[] = [];
  for (const posting of readPostings(row.amounts)) {
    const { kind, taxCase } = posting;
    const eurCents = eurCentsOf(posting);
    if (!isBooked(kind, eurCents)) continue;
    const prefix = PREFIXES[kind] ?? (correctsNumber && `Korrektur ${correctsNumber}`);
    // On the other bases the row's own date holds, or DATEV follows the money by itself.
    const isDated = tenant.settings.vatBasis === 'supply' || !followsBasis(taxCase) || kind === 'advance';
    const { contraAccount, taxKey } = chart.accountFor(posting);
    bookings.push({
      day,
      eurCents,
      account,
      contraAccount,
      taxKey,
      number,
      text: prefix ? `${prefix} ${name}` : name,
      documentId: row.id,
      reference,
      foreign: exchangeRate === null ? undefined : { currency, exchangeRate, cents: posting.grossCents },
      destination: taxCase === 'oss' || isEcSale(taxCase) ? posting.destination : undefined,
      ossRatePercent: taxCase === 'oss' ? posting.vatRatePercent : undefined,
      suppliedOn: isDated ? posting.suppliedOn : undefined,
      countsOn: isDated ? posting.countsOn : undefined,
      dueDate: row.dueDate,
    });
  }
  return bookings;
}

function postedBy(sql: (columns: string) => PageSql): BookingSource['bookings'] {
  return async function* (context, runs) {
    const columns = `i.id, i.number, i.recipient_name AS "recipientName", i.currency, i.exchange_rate AS "exchangeRate",
      ${context.debtorColumns}`;
    for await (const rows of rowsAt<Posted>(context.database, context.tenant.id, runs, sql(columns))) {
      const debtorOf = await context.debtorsOf(rows);
      yield rows.map((row) => bookingsOf(row, debtorOf(row), context));
    }
  };
}

/** Revenue and VAT: the documents, and what changes them without one (Skonto, bad debts, down payments received). */
export const SALE_SOURCES: BookingSource[] = [
  {
    index: postingsOf('d'),
    bookings: postedBy(
      (columns) => (from) => `
        SELECT ${columns}, issue_date AS day, due_date AS "dueDate", corrects_number AS "correctsNumber",
          payment_reference AS reference, ${postingsRowOf('i', 'amounts')} AS amounts
        FROM ${from('invoices')} i ORDER BY i.position`,
    ),
  },
  {
    chain: 'payments',
    index: postingsOf('p'),
    bookings: postedBy(
      (columns) => (from) => `
        SELECT ${columns}, booked_on AS day, reference, ${postingsRowOf('p', 'amounts')} AS amounts
        FROM ${from('payments')} p, ${invoiceWith('p.invoice_id')} ORDER BY p.position`,
    ),
  },
];
