import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import { dayIn } from '../../domain/calendar.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { numberCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import { faulty } from '../../http/problem.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { DatevQuery, RangeQuery } from '../accounting.dto.js';
import { fileStem, MEDIA_TYPES, sendDownload, type Download } from '../download.js';
import { openScope } from '../selection/scope.js';
import { toZip } from '../tables/zip.js';
import { extentOf, planFiles, type BatchSummary } from './batch-plan.js';
import { Books } from './books.js';
import { ExportRecords, type ExportRecord } from './export-records.js';
import { extfFiles } from './extf-files.js';

export interface DatevExportPage extends Page<ExportRecord> {}

function checkConfigured({ settings }: Books): void {
  const missing = (['adviserNumber', 'clientNumber'] as const).filter((name) => settings[name] === undefined);
  if (missing.length === 0) return;
  const message = 'DATEV needs it to find the books. An admin sets it with PATCH /v1/settings.';
  const faults = missing.map((name) => ({ path: `datev.${name}`, message }));
  throw faulty(422, 'DATEV_NOT_CONFIGURED', faults);
}

@Controller('v1/exports/datev')
export class DatevController {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly records: ExportRecords,
  ) {}

  @Get()
  @Endpoint({
    summary: 'Download a DATEV Buchungsstapel, or a ZIP of several, and record that',
    access: ACCOUNTANTS,
    query: DatevQuery,
    repeatable: false,
    files: ['text/csv', MEDIA_TYPES.zip],
    problems: { 404: ['NOT_FOUND'], 422: ['DATEV_NOT_CONFIGURED', 'EXPORT_TOO_LARGE'] },
  })
  async batch(@Res() reply: FastifyReply, @CurrentCaller() caller: Caller, @QueryInput() query: DatevQuery) {
    const { database, records } = this;
    const { settings, mode } = await this.tenants.get(caller.tenantId);
    const books = new Books(settings.datev);
    const scope = await openScope(database, caller.tenantId, query);
    checkConfigured(books);
    const selection = await records.resolve(scope.selection, query);
    const { files, summary } = await planFiles(database, selection, books, dayIn(settings.timeZone, Date.now()));
    const batches = extfFiles(database, files, books, mode === 'sandbox');
    const download: Download =
      batches[0] && batches.length === 1
        ? { ...batches[0], type: 'datev' }
        : { name: `${fileStem('datev', selection)}.zip`, type: 'zip', content: toZip(batches) };

    // The answer ends only once it is recorded: a download that was broken off leaves its documents for the next.
    async function* thenRecord() {
      yield* download.content;
      if (query.export !== undefined || summary.documents === 0) return;
      await records.record(selection, summary, caller.name, query.onlyNew === true);
    }
    reply.headers({ 'x-datev-bookings': summary.bookings, 'x-datev-control-total-cents': summary.controlTotalCents });
    await sendDownload(reply, scope, { ...download, content: thenRecord() });
  }

  @Get('pending')
  @Endpoint({
    summary: 'Count what no recorded DATEV export has handed out yet',
    access: ACCOUNTANTS,
    query: RangeQuery,
    answer: 'BatchSummary',
  })
  async pending(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: RangeQuery): Promise<BatchSummary> {
    const scope = await openScope(this.database, tenantId, query);
    const selection = await this.records.resolve(scope.selection, { onlyNew: true });
    const { documents, bookings, controlTotalCents } = await extentOf(this.database, selection);
    return { documents, bookings, controlTotalCents };
  }

  @Get('history')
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
}
