import type { Database } from '../../database/database.js';
import type { Day, Period } from '../../domain/calendar.js';
import { Problem } from '../../http/problem.js';
import { select, selectOne } from '../selection/pages.js';
import { ALL_TIME, selected, type Selection } from '../selection/selection.js';
import type { Books } from './books.js';
import { MAX_AMOUNT_CENTS } from './extf-row.js';
import { fiscalYearOf, fiscalYearsOf } from './fiscal-year.js';

const MAX_ROWS_PER_FILE = 99_999;
export const GROSS = 't.net_eur_cents + t.vat_eur_cents';

export interface BatchSummary {
  documents: number;
  /** Rows in the files. DATEV takes none of 0,00. */
  bookings: number;
  /** Debit less credit in EUR, which is the journal's gross total. */
  controlTotalCents: number;
}

interface Extent extends BatchSummary {
  largest: number;
  firstDay: Day;
  lastDay: Day;
  first: number;
  last: number;
}

export function extentOf(database: Database, selection: Selection): Promise<Extent> {
  return selectOne<Extent>(
    database,
    (statement) => `
      SELECT count(*) FILTER (WHERE group_index = 0) AS documents, count(*) FILTER (WHERE ${GROSS} <> 0) AS bookings,
        coalesce(sum(${GROSS}), 0) AS "controlTotalCents", coalesce(max(abs(${GROSS})), 0) AS largest,
        min(issue_date) AS "firstDay", max(issue_date) AS "lastDay", min(position) AS first, max(position) AS last
      FROM invoice_taxes t WHERE ${selected(statement, selection, 't')}`,
  );
}

/** Cuts before the document that would hold one row too many, so that no document is spread over two files. */
async function splitByRows(database: Database, year: Selection, bookings: number): Promise<Selection[]> {
  if (bookings <= MAX_ROWS_PER_FILE) return [year];
  const parts: Selection[] = [];
  for (let rest = year; ;) {
    const [overflow] = await select<{ position: number }>(
      database,
      (statement) => `
        SELECT position FROM invoice_taxes t WHERE ${selected(statement, rest, 't')} AND ${GROSS} <> 0
        ORDER BY position OFFSET ${MAX_ROWS_PER_FILE} LIMIT 1`,
    );
    if (!overflow) return [...parts, rest];
    parts.push({ ...rest, throughPosition: overflow.position - 1 });
    rest = { ...rest, afterPosition: overflow.position - 1 };
  }
}

/** One selection for each file, and at least one. They do not overlap, and together hold every booking. */
export async function planFiles(database: Database, selection: Selection, books: Books, today: Day) {
  const whole = await extentOf(database, selection);
  if (whole.largest > MAX_AMOUNT_CENTS) {
    throw new Problem(422, 'EXPORT_TOO_LARGE', 'DATEV takes no booking of 10,000,000,000 EUR or more.');
  }
  const { from, to } = selection;
  const files: Selection[] = [];
  const years = whole.bookings === 0 ? [] : fiscalYearsOf(whole.firstDay, whole.lastDay, books.fiscalYearStart);
  for (const year of years) {
    const part = within(selection, year);
    const { bookings, first, last } = years.length === 1 ? whole : await extentOf(database, part);
    if (bookings === 0) continue;
    files.push(
      ...(await splitByRows(database, { ...part, afterPosition: first - 1, throughPosition: last }, bookings)),
    );
  }
  if (files.length === 0) {
    const year = fiscalYearOf(from !== ALL_TIME.from ? from : to < today ? to : today, books.fiscalYearStart);
    files.push({ ...within(selection, year), throughPosition: 0 });
  }
  const { documents, bookings, controlTotalCents } = whole;
  return { files, summary: { documents, bookings, controlTotalCents } };
}

function within(selection: Selection, year: Period): Selection {
  const { from, to } = selection;
  return { ...selection, from: from > year.from ? from : year.from, to: to < year.to ? to : year.to };
}
