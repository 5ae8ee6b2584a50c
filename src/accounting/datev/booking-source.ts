import type { Database } from '../../database/database.js';
import type { Day } from '../../domain/calendar.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import type { DayIndex, Run } from '../selection/days.js';
import type { Chart } from './chart.js';
import type { DebtorRow } from './debtors.js';
import type { Booking } from './extf-row.js';

/** What turning rows into bookings may need. */
export interface BookingContext {
  database: Database;
  tenant: Tenant;
  chart: Chart;
  /** The columns of a `DebtorRow`, for the row `i` of `invoices`. */
  debtorColumns: string;
  /** Gives the way to the debtor account of each of these rows. */
  debtorsOf(rows: DebtorRow[]): Promise<(row: DebtorRow) => string>;
  /** At the ECB's rate of that day. */
  inEur(cents: number, currency: string, day: Day): Promise<number>;
}

/** Of some bookings: how many, their sum in EUR, and the largest amount. */
export interface Count {
  bookings: number;
  cents: number;
  largest: number;
}

/** A table whose rows become bookings. Its positions follow the order of commit, so an export is a range of them. */
export interface BookingSource {
  /** The table whose last position ends that range; none for the documents, which a request selects itself. */
  chain?: 'payments' | 'balance_entries' | 'reminder_receipts';
  index: DayIndex;
  /** Pages of rows, each row with its bookings. Those of one row stay in one file. */
  bookings(context: BookingContext, runs: Run[]): AsyncGenerator<Booking[][]>;
  /** Counts what the database can add up by itself, and names the rows that must be read for it. */
  summed?(context: BookingContext, runs: Run[]): Promise<{ counts: Count[]; rest: Run[] }>;
}
