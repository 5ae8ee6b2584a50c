import type { Day, Period } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { earlier, later } from '../../domain/tax/counting/periods.js';
import { Problem } from '../../http/problem.js';
import type { DatevContent } from '../accounting.dto.js';
import { countOf, runsOf, selectDays, type SelectedDay } from '../selection/days.js';
import { ALL_TIME } from '../selection/selection.js';
import { BALANCE_SOURCE } from './balance-bookings.js';
import type { BookingContext, BookingSource, Count } from './booking-source.js';
import { selectionIn, type Extent } from './extent.js';
import { MAX_AMOUNT_CENTS, type Booking } from './extf-row.js';
import { fiscalYearOf } from './fiscal-year.js';
import { PAYMENT_SOURCE } from './payment-bookings.js';
import { RECEIPT_SOURCE } from './receipt-bookings.js';
import { SALE_SOURCES } from './sale-bookings.js';

export const SOURCES: Record<DatevContent, BookingSource[]> = {
  sales: SALE_SOURCES,
  payments: [PAYMENT_SOURCE, BALANCE_SOURCE, RECEIPT_SOURCE],
};

export interface BatchSummary {
  documents: number;
  /** Rows in the files. DATEV takes none of 0,00. */
  bookings: number;
  /** Debit less credit in EUR. */
  controlTotalCents: number;
}

/** The part of a batch that lies in one fiscal year. */
export interface Year extends Period, Count {
  /** Pages of rows, each row with its bookings. */
  read(): AsyncGenerator<Booking[][]>;
}

const POSTED = 'sum(bookings) AS bookings, sum(booked_cents) AS cents, max(abs(booked_cents)) AS largest';

type SourceDay = SelectedDay & Count & { source: BookingSource };

async function daysOf({ database }: BookingContext, extent: Extent): Promise<SourceDay[]> {
  const options = extent.content === 'sales' ? { sums: POSTED, where: extent.onlyNew ? 'NOT by_hand' : undefined } : {};
  const all = [];
  for (const source of SOURCES[extent.content]) {
    const days = await selectDays<Count>(database, source.index, selectionIn(extent, source.chain), options);
    all.push(days.map((day) => ({ ...day, source })));
  }
  return all.flat();
}

function added(counts: Count[]): Count {
  return {
    bookings: sumOf(counts, ({ bookings }) => bookings),
    cents: sumOf(counts, ({ cents }) => cents),
    largest: counts.reduce((most, { largest }) => Math.max(most, largest), 0),
  };
}

async function countedByReading(pages: AsyncGenerator<Booking[][]>): Promise<Count> {
  let count = added([]);
  for await (const page of pages) {
    count = added([
      count,
      ...page.flat().map(({ eurCents }) => ({ bookings: 1, cents: eurCents, largest: Math.abs(eurCents) })),
    ]);
  }
  return count;
}

async function counted(context: BookingContext, days: SourceDay[]): Promise<Count> {
  const all = [];
  for (const [source, own] of Map.groupBy(days, (day) => day.source)) {
    const { counts, rest } = (await source.summed?.(context, runsOf(own))) ?? { counts: [], rest: runsOf(own) };
    all.push(added(counts), await countedByReading(source.bookings(context, rest)));
  }
  return added(all);
}

/** The fiscal years that have bookings; if none has, one that is empty. */
export async function planBatch(context: BookingContext, extent: Extent, today: Day) {
  const { fiscalYearStart, settings } = context.chart;
  const within = (year: Period) => ({ from: later(extent.from, year.from), to: earlier(extent.to, year.to) });
  const days = await daysOf(context, extent);
  const byYear = Map.groupBy(days, ({ day }) => fiscalYearOf(day, fiscalYearStart).from);
  const years: Year[] = [];
  for (const start of [...byYear.keys()].sort()) {
    const ofYear = byYear.get(start)!;
    async function* read() {
      for (const [source, own] of Map.groupBy(ofYear, (day) => day.source))
        yield* source.bookings(context, runsOf(own));
    }
    let count;
    // Customers get their accounts now, while a refusal can still be sent.
    if (settings.debtors === 'perCustomer') count = await countedByReading(read());
    else count = extent.content === 'sales' ? added(ofYear) : await counted(context, ofYear);
    if (count.bookings > 0) years.push({ ...within(fiscalYearOf(start, fiscalYearStart)), ...count, read });
  }

  const { bookings, cents, largest } = added(years);
  if (largest > MAX_AMOUNT_CENTS) {
    throw new Problem(422, 'EXPORT_TOO_LARGE', 'DATEV takes no booking of 10,000,000,000 EUR or more.');
  }
  if (years.length === 0) {
    const year = fiscalYearOf(extent.from !== ALL_TIME.from ? extent.from : earlier(extent.to, today), fiscalYearStart);
    years.push({ ...within(year), ...added([]), async *read() {} });
  }
  const documents = sumOf(days, ({ source, runs }) => (source.chain ? 0 : countOf(runs)));
  return { years, summary: { documents, bookings, controlTotalCents: cents } };
}
