import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { numberCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import { DatevPendingQuery, DatevQuery, RangeQuery } from '../accounting.dto.js';
import { MEDIA_TYPES, sendDownload } from '../download.js';
import type { BatchSummary } from './batch.js';
import { DatevExports } from './datev-exports.js';
import { ExportRecords, type ExportRecord } from './export-records.js';

export interface DatevExportPage extends Page<ExportRecord> {}

@Controller('v1/exports')
export class DatevController {
  constructor(
    private readonly exports: DatevExports,
    private readonly records: ExportRecords,
  ) {}

  @Get('datev')
  @Endpoint({
    summary: 'Download a DATEV Buchungsstapel, or a ZIP of several, and record that',
    access: ACCOUNTANTS,
    query: DatevQuery,
    repeatable: false,
    files: ['text/csv', MEDIA_TYPES.zip],
    problems: { 404: ['NOT_FOUND'], 422: ['DATEV_NOT_CONFIGURED', 'EXPORT_TOO_LARGE', 'EXCHANGE_RATE_MISSING'] },
  })
  async batch(@Res() reply: FastifyReply, @CurrentCaller() caller: Caller, @QueryInput() query: DatevQuery) {
    const { scope, summary, download } = await this.exports.batch(caller, query);
    reply.headers({ 'x-datev-bookings': summary.bookings, 'x-datev-control-total-cents': summary.controlTotalCents });
    await sendDownload(reply, scope, download);
  }

  @Get('datev/pending')
  @Endpoint({
    summary: 'Count what no recorded DATEV export has handed out yet',
    access: ACCOUNTANTS,
    query: DatevPendingQuery,
    answer: 'BatchSummary',
    problems: { 422: ['EXPORT_TOO_LARGE', 'EXCHANGE_RATE_MISSING'] },
  })
  pending(@CurrentCaller() caller: Caller, @QueryInput() query: DatevPendingQuery): Promise<BatchSummary> {
    return this.exports.pending(caller, query);
  }

  @Get('datev/history')
  @Endpoint({
    summary: 'List the recorded DATEV exports, newest first',
    access: ACCOUNTANTS,
    query: PageQuery,
    answer: 'DatevExportPage',
  })
  async history(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<DatevExportPage> {
    const records = await this.records.newestFirst(tenantId, numberCursor(query), rowsFor(query));
    return pageOf(records, query, ({ number }) => number);
  }

  @Get('datev-debtors')
  @Endpoint({
    summary: "Download the master file of the customers' debtor accounts",
    access: ACCOUNTANTS,
    query: RangeQuery,
    files: ['text/csv'],
    problems: { 422: ['DATEV_NOT_CONFIGURED'] },
  })
  async debtors(@Res() reply: FastifyReply, @CurrentCaller() caller: Caller, @QueryInput() query: RangeQuery) {
    const { scope, download } = await this.exports.debtorsFile(caller, query);
    await sendDownload(reply, scope, download);
  }
}
