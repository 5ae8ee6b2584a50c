import type { Table } from '../../database/writes.js';
import type { Account } from '../../domain/account.js';
import type { Day } from '../../domain/calendar.js';
import { amendmentsSince, type Amendment } from '../../domain/tax/counting/amendments.js';
import { dayOf, NO_HISTORY, postingsSince, type Entry } from '../../domain/tax/counting/entries.js';
import { countingDays, Movements } from '../../domain/tax/counting/movements.js';
import { isOss, versionsOf, type History } from '../../domain/tax/counting/sale.js';
import { amendmentMatters } from '../amendment-matters.js';
import { firstAccountOf, historyAt, historyOf } from '../history.js';
import type { Changes } from './changes.js';
import { POSTINGS, type PostingRow } from './posting-rows.js';
import { amendmentRowsOf, sumRowsOf, TAX_AMENDMENTS, TAX_SUMS } from './sum-rows.js';

/** A day on which a sale can count, though it has no document or payment then. It leads from a figure to the sale. */
interface TaxDay {
  day: Day;
  position: number;
}

export const TAX_DAYS: Table<TaxDay> = {
  name: 'tax_days',
  columns: { day: ['date', ({ day }) => day], position: ['bigint', ({ position }) => position] },
  onConflict: 'DO NOTHING',
};

/** The rows that reports read, as they follow from what has happened to sales. */
export class TaxRows {
  readonly movements = new Movements();
  readonly postings: PostingRow[] = [];
  readonly days: TaxDay[] = [];

  /** Adds what `history` has beyond `before`, an earlier state of it. Gives the first day on which it can count. */
  add(before: History, history: History, versions = versionsOf(history)): Day {
    const days = countingDays(versions);
    this.movements.addSale(history, versions, 1, days);
    if (before.documents.length > 0) this.movements.addSale(before, versionsOf(before), -1);
    for (const row of postingsSince(before, history, versions)) this.postings.push(row);
    const { documents, payments } = history;
    for (const day of days) {
      const isOn = (entry: Entry) => dayOf(entry) === day;
      if (!documents.some(isOn) && !payments.some(isOn)) this.days.push({ day, position: documents[0]!.position });
    }
    return days[0]!;
  }
}

export function writeTaxRows({ tenant, issued, changed, payments, accountOf, insert, raise }: Changes): void {
  const { closedThrough, settings } = tenant;
  const lastDocument = (issued[0]?.invoice.position ?? Infinity) - 1;
  const lastPayment = (payments[0]?.payment.position ?? Infinity) - 1;
  const rows = new TaxRows();
  const amendments: Amendment[] = [];
  const sales = new Set<Account>();
  for (const account of issued.concat(changed)) sales.add(firstAccountOf(account, accountOf));
  for (const first of sales) {
    const history = historyOf(first, accountOf);
    const before = first.invoice.position > lastDocument ? NO_HISTORY : historyAt(history, lastDocument, lastPayment);
    const versions = versionsOf(history);
    const reachesBack = rows.add(before, history, versions) <= (closedThrough ?? '');
    if (reachesBack || versions.some(isOss)) amendments.push(...amendmentsSince(before, history, closedThrough));
  }
  insert(POSTINGS, rows.postings);
  insert(TAX_SUMS, sumRowsOf(rows.movements));
  insert(TAX_DAYS, rows.days);
  insert(TAX_AMENDMENTS, amendmentRowsOf(amendments, closedThrough));
  for (const matter of amendmentMatters(amendments, settings.vatBasis, closedThrough)) raise(matter);
}
