import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { Problem } from '../../http/problem.js';
import { DatevDocumentsQuery, RangeQuery } from '../accounting.dto.js';
import { extentOf } from '../datev/batch-plan.js';
import { packageEntries } from '../datev/document-package.js';
import { ExportRecords } from '../datev/export-records.js';
import { fileStem, MEDIA_TYPES, sendDownload } from '../download.js';
import { openScope } from '../selection/scope.js';
import type { Selection } from '../selection/selection.js';
import { toZip } from '../tables/zip.js';
import { SelectedFiles, type FormatsOf } from './selected-files.js';

/** A ZIP's index is held in memory until its end. */
const MAX_DOCUMENTS = 100_000;

export const tooManyDocuments = () =>
  new Problem(422, 'EXPORT_TOO_LARGE', 'One ZIP takes at most 100,000 documents. Ask for fewer days or positions.');

const archived: FormatsOf = ({ format }, stored) => [
  ...new Set(['pdf', ...stored, ...(format === 'xrechnung' ? ['xrechnung-cii' as const] : [])] as const),
];

@Controller('v1/exports')
export class DocumentsController {
  constructor(
    private readonly database: Database,
    private readonly files: SelectedFiles,
    private readonly records: ExportRecords,
  ) {}

  @Get('documents')
  @Endpoint({
    summary: 'Download every PDF, every XRechnung and every XML that was handed out, as a ZIP',
    access: ACCOUNTANTS,
    query: RangeQuery,
    files: [MEDIA_TYPES.zip],
    problems: { 422: ['EXPORT_TOO_LARGE'] },
  })
  async archive(@Res() reply: FastifyReply, @CurrentCaller() { tenantId }: Caller, @QueryInput() query: RangeQuery) {
    const scope = await openScope(this.database, tenantId, query);
    await this.countWithinLimit(scope.selection);
    const content = toZip(this.files.of(scope.selection, archived));
    await sendDownload(reply, scope, { name: `${fileStem('documents', scope.selection)}.zip`, type: 'zip', content });
  }

  @Get('datev-documents')
  @Endpoint({
    summary: 'Download the PDFs that the DATEV bookings link to, as a package for DATEV Belegtransfer',
    access: ACCOUNTANTS,
    query: DatevDocumentsQuery,
    files: [MEDIA_TYPES.zip],
    problems: { 404: ['NOT_FOUND'], 422: ['EXPORT_TOO_LARGE'] },
  })
  async forDatev(
    @Res() reply: FastifyReply,
    @CurrentCaller() { tenantId }: Caller,
    @QueryInput() query: DatevDocumentsQuery,
  ) {
    const scope = await openScope(this.database, tenantId, query);
    const selection = await this.records.resolve(scope.selection, query);
    const count = await this.countWithinLimit(selection);
    const stem = fileStem('datev-documents', selection);
    const content = toZip(packageEntries(() => this.files.of(selection, () => ['pdf']), count, stem));
    await sendDownload(reply, scope, { name: `${stem}.zip`, type: 'zip', content });
  }

  private async countWithinLimit(selection: Selection): Promise<number> {
    const { documents } = await extentOf(this.database, selection);
    if (documents > MAX_DOCUMENTS) throw tooManyDocuments();
    return documents;
  }
}
