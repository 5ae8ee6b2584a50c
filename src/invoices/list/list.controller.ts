import { Readable } from 'node:stream';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { dayIn } from '../../domain/calendar.js';
import type { Recipient } from '../../domain/party.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ROLES } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import type { Page } from '../../http/page.js';
import type { InvoiceWithState } from '../invoice-state.js';
import { InvoiceList } from './invoice-list.js';
import { InvoiceFilterQuery, InvoiceListQuery, OverviewQuery, SuggestionQuery } from './list-query.dto.js';
import { Overview, type OverviewAnswer } from './overview.js';
import { Suggestions, type LineSuggestion } from './suggestions.js';
import { Totals, type InvoiceTotals } from './totals.js';

export interface InvoicePage extends Page<InvoiceWithState> {}

export interface RecipientSuggestions {
  data: Recipient[];
}

export interface LineSuggestions {
  data: LineSuggestion[];
}

const todayOf = ({ timeZone }: Caller) => dayIn(timeZone, Date.now());

@Controller('v1')
export class ListController {
  constructor(
    private readonly list: InvoiceList,
    private readonly totals: Totals,
    private readonly overview: Overview,
    private readonly suggestions: Suggestions,
  ) {}

  @Get('invoices')
  @Endpoint({ summary: 'List and search documents', access: ROLES, query: InvoiceListQuery, answer: 'InvoicePage' })
  async page(@CurrentCaller() caller: Caller, @QueryInput() query: InvoiceListQuery, @Res() reply: FastifyReply) {
    const today = todayOf(caller);
    const json = this.list.jsonOf(caller.tenantId, await this.list.page(caller.tenantId, query, today), today);
    reply.type('application/json; charset=utf-8').send(Readable.from(json, { objectMode: false }));
  }

  @Get('invoice-totals')
  @Endpoint({
    summary: "Count the documents that the list's filters find, and sum what is open on them",
    access: ROLES,
    query: InvoiceFilterQuery,
    answer: 'InvoiceTotals',
  })
  count(@CurrentCaller() caller: Caller, @QueryInput() query: InvoiceFilterQuery): Promise<InvoiceTotals> {
    return this.totals.matching(caller.tenantId, query, todayOf(caller));
  }

  @Get('overview')
  @Endpoint({
    summary: "Read a year's revenue by month, and what is owed",
    access: ROLES,
    query: OverviewQuery,
    answer: 'OverviewAnswer',
  })
  summarise(@CurrentCaller() caller: Caller, @QueryInput() { year }: OverviewQuery): Promise<OverviewAnswer> {
    return this.overview.of(caller.tenantId, todayOf(caller), year);
  }

  @Get('suggestions/recipients')
  @Endpoint({
    summary: 'Suggest recipients of earlier invoices',
    access: ROLES,
    query: SuggestionQuery,
    answer: 'RecipientSuggestions',
  })
  async recipients(@CurrentCaller() { tenantId }: Caller, @QueryInput() { q }: SuggestionQuery) {
    return { data: await this.suggestions.recipients(tenantId, q) } satisfies RecipientSuggestions;
  }

  @Get('suggestions/lines')
  @Endpoint({
    summary: 'Suggest lines of earlier invoices',
    access: ROLES,
    query: SuggestionQuery,
    answer: 'LineSuggestions',
  })
  async lines(@CurrentCaller() { tenantId }: Caller, @QueryInput() { q }: SuggestionQuery) {
    return { data: await this.suggestions.lines(tenantId, q) } satisfies LineSuggestions;
  }
}
