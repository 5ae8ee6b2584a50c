import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Day } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { Totals, type OpenTotals } from './totals.js';

export interface MonthlyRevenue {
  /** Such as `2026-05`. */
  month: string;
  documents: number;
  netCents: number;
}

export interface OverviewAnswer {
  year: number;
  today: Day;
  /** In EUR, less corrections, as in the journal. The VAT return can go by other dates. */
  revenue: { basis: 'issueDate'; netCents: number; months: MonthlyRevenue[] };
  /** Of all years, like the next two. It includes what is overdue. */
  unpaid: OpenTotals;
  overdue: OpenTotals;
  refundOwed: OpenTotals;
}

@Injectable()
export class Overview {
  constructor(
    private readonly database: Database,
    private readonly totals: Totals,
  ) {}

  async of(tenantId: string, today: Day, year = Number(today.slice(0, 4))): Promise<OverviewAnswer> {
    const [months, owed, refundOwed] = await Promise.all([
      this.monthsOf(tenantId, year),
      this.totals.unpaidAndOverdue(tenantId, today),
      this.totals.refundsOwed(tenantId),
    ]);
    const netCents = sumOf(months, (month) => month.netCents);
    return { year, today, revenue: { basis: 'issueDate', netCents, months }, ...owed, refundOwed };
  }

  private monthsOf(tenantId: string, year: number): Promise<MonthlyRevenue[]> {
    return this.database.query(
      `SELECT to_char(first, 'YYYY-MM') AS month, sums.*
       FROM generate_series(1, 12) AS number, make_date($2, number, 1) AS first, LATERAL (
         SELECT coalesce(sum(documents), 0) AS documents, coalesce(sum(journal_net), 0) AS "netCents" FROM tax_sums
         WHERE tenant_id = $1 AND span = 'day' AND day >= first AND day < (first + interval '1 month')::date) AS sums
       ORDER BY number`,
      [tenantId, year],
    );
  }
}
