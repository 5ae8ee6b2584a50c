import { Readable } from 'node:stream';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import { dayIn, type Day } from '../../domain/calendar.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ROLES } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { numberCursor, pageOf, rowsFor, type Page } from '../../http/page.js';
import { readHead } from '../../ledger/ledger.js';
import { loadAccounts } from '../../books/accounts.js';
import { invoiceWithStateJson, type InvoiceWithState } from '../invoice-state.js';
import { filtersOf } from './filters-of-query.js';
import { findDocuments, type Found } from './find-documents.js';
import { InvoiceListQuery } from './list-query.dto.js';

export interface InvoicePage extends Page<InvoiceWithState> {}

/** A document can have a thousand lines, so a page is loaded and sent in parts. */
const LOADED_AT_ONCE = 50;

@Controller('v1/invoices')
export class ListController {
  constructor(private readonly database: Database) {}

  @Get()
  @Endpoint({
    summary: 'List and search documents, in the order of their position',
    access: ROLES,
    query: InvoiceListQuery,
    answer: 'InvoicePage',
  })
  async list(@CurrentCaller() caller: Caller, @QueryInput() query: InvoiceListQuery, @Res() reply: FastifyReply) {
    const { tenantId, timeZone } = caller;
    const today = dayIn(timeZone, Date.now());
    const { afterPosition = 0 } = query;
    const descending = query.order === 'desc';
    const cursor = numberCursor(query);
    const past = descending
      ? Math.min(cursor ?? Infinity, (await readHead(this.database.manager, tenantId)).position + 1)
      : Math.max(cursor ?? 0, afterPosition);
    const walk = { tenantId, descending, past, count: rowsFor(query) };
    const found = await findDocuments(this.database, filtersOf(query, today), walk, afterPosition);
    const json = this.jsonOf(
      tenantId,
      pageOf(found, query, ({ position }) => position),
      today,
    );
    reply.type('application/json; charset=utf-8').send(Readable.from(json, { objectMode: false }));
  }

  private async *jsonOf(tenantId: string, { data, nextCursor }: Page<Found>, today: Day) {
    for (let start = 0; start === 0 || start < data.length; start += LOADED_AT_ONCE) {
      const ids = data.slice(start, start + LOADED_AT_ONCE).map(({ id }) => id);
      const accounts = await loadAccounts(this.database.manager, tenantId, ids);
      yield (
        (start === 0 ? '{"data":[' : ',') + accounts.map((account) => invoiceWithStateJson(account, today)).join(',')
      );
    }
    yield `],"nextCursor":${JSON.stringify(nextCursor)}}`;
  }
}
