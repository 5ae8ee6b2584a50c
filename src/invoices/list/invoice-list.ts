import { Injectable } from '@nestjs/common';
import { loadAccounts } from '../../books/accounts.js';
import { Database } from '../../database/database.js';
import type { Day } from '../../domain/calendar.js';
import { numberCursor, pageOf, rowsFor, type Page } from '../../http/page.js';
import { invalid } from '../../http/problem.js';
import { withStates } from '../invoice-state.js';
import { dueCursorOf, findByDueDate } from './by-due-date.js';
import type { Candidate } from './candidates.js';
import { filtersOf } from './filters-of-query.js';
import { findDocuments, shelfOf, walkOf } from './find-documents.js';
import type { InvoiceListQuery } from './list-query.dto.js';
import { dueRangeOf } from './status-filter.js';

/** A document can have a thousand lines, so a page is loaded and sent in parts. */
const LOADED_AT_ONCE = 50;

@Injectable()
export class InvoiceList {
  constructor(private readonly database: Database) {}

  async page(tenantId: string, query: InvoiceListQuery, today: Day): Promise<Page<Candidate>> {
    const shelf = await shelfOf(this.database, tenantId);
    const filters = await filtersOf(shelf, query, today);
    const walk = walkOf(shelf, query.order === 'desc', rowsFor(query));
    if (query.orderBy !== 'dueDate') {
      const past = Math.max(numberCursor(query) ?? walk.past, query.afterPosition ?? 0);
      return pageOf(await findDocuments(filters, { ...walk, past }), query, ({ position }) => position);
    }
    const range = dueRangeOf(query.paymentStatus, today);
    if (!range) throw invalid([{ path: 'orderBy', message: 'Needs the paymentStatus unpaid, open or overdue.' }]);
    return pageOf(await findByDueDate(filters, walk, range, query.cursor), query, dueCursorOf);
  }

  async *accountsOf(tenantId: string, found: Pick<Candidate, 'id'>[]) {
    for (let start = 0; start < found.length; start += LOADED_AT_ONCE) {
      const ids = found.slice(start, start + LOADED_AT_ONCE).map(({ id }) => id);
      yield await loadAccounts(this.database.manager, tenantId, ids);
    }
  }

  /** Its first part comes only once it is loaded, so that a database that fails then still gets its error answer. */
  async *jsonOf(tenantId: string, { data, nextCursor }: Page<Candidate>, today: Day) {
    let opening = '{"data":[';
    for await (const accounts of this.accountsOf(tenantId, data)) {
      yield opening + (await withStates(this.database.manager, accounts, today)).join(',');
      opening = ',';
    }
    yield `${data.length > 0 ? '' : opening}],"nextCursor":${JSON.stringify(nextCursor)}}`;
  }
}
