import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { withoutSorting } from '../../database/without-sorting.js';
import type { Day } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { filtersOf } from './filters-of-query.js';
import { findDocuments, shelfOf, walkOf } from './find-documents.js';
import type { InvoiceFilterQuery } from './list-query.dto.js';
import { dueRangeOf, REFUNDS_OWED, statesWith } from './status-filter.js';

export interface OpenSum {
  currency: string;
  count: number;
  /** Below zero where money is owed back. */
  openCents: number;
}

export interface OpenTotals {
  count: number;
  sums: OpenSum[];
}

export interface InvoiceTotals extends OpenTotals {
  /** False if more than 2,000 documents match, of which only the newest were counted. */
  complete: boolean;
}

const MOST_COUNTED = 2000;

/** Counts invoices, and sums what is open on them. */
@Injectable()
export class Totals {
  constructor(private readonly database: Database) {}

  async matching(tenantId: string, query: InvoiceFilterQuery, today: Day): Promise<InvoiceTotals> {
    const { paymentStatus, ...others } = query;
    if (Object.keys(others).length === 0) {
      const range = dueRangeOf(paymentStatus, today);
      if (range) return { ...totalsOf(await this.unpaidSums(tenantId, ...range)), complete: true };
      if (paymentStatus === 'refundOwed') return { ...(await this.refundsOwed(tenantId)), complete: true };
    }
    const shelf = await shelfOf(this.database, tenantId);
    const found = await findDocuments(await filtersOf(shelf, query, today), walkOf(shelf, true, MOST_COUNTED + 1));
    const sums = found.slice(0, MOST_COUNTED).map(({ currency, openCents }) => ({ currency, count: 1, openCents }));
    return { ...totalsOf(sums), complete: found.length <= MOST_COUNTED };
  }

  /** Reads each unpaid invoice once. */
  async unpaidAndOverdue(tenantId: string, today: Day): Promise<{ unpaid: OpenTotals; overdue: OpenTotals }> {
    const sumsOf = (status: 'open' | 'overdue') => this.unpaidSums(tenantId, ...dueRangeOf(status, today)!);
    const [open, overdue] = await Promise.all([sumsOf('open'), sumsOf('overdue')]);
    return { unpaid: totalsOf([...open, ...overdue]), overdue: totalsOf(overdue) };
  }

  async refundsOwed(tenantId: string): Promise<OpenTotals> {
    return totalsOf(await this.sums(REFUNDS_OWED, [tenantId]));
  }

  private unpaidSums(tenantId: string, first: Day, last: Day): Promise<OpenSum[]> {
    return this.sums(`${statesWith('open')} AND due_date BETWEEN $2 AND $3`, [tenantId, first, last]);
  }

  private sums(rows: string, parameters: unknown[]): Promise<OpenSum[]> {
    const sql = `SELECT currency, count(*), sum(open_cents) AS "openCents" FROM ${rows} GROUP BY currency`;
    return withoutSorting(this.database, (manager) => manager.query(sql, parameters));
  }
}

function totalsOf(parts: OpenSum[]): OpenTotals {
  const sums = [...Map.groupBy(parts, ({ currency }) => currency)].map(([currency, own]) => ({
    currency,
    count: sumOf(own, ({ count }) => count),
    openCents: sumOf(own, ({ openCents }) => openCents),
  }));
  sums.sort((one, other) => one.currency.localeCompare(other.currency));
  return { count: sumOf(sums, ({ count }) => count), sums };
}
