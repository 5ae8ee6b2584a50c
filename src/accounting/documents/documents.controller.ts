import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { DatevDocumentsQuery, RangeQuery } from '../accounting.dto.js';
import { MEDIA_TYPES, sendDownload } from '../download.js';
import { Scopes } from '../selection/scopes.js';
import { DocumentArchives } from './document-archives.js';

@Controller('v1/exports')
export class DocumentsController {
  constructor(
    private readonly scopes: Scopes,
    private readonly archives: DocumentArchives,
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
    const scope = await this.scopes.open(tenantId, query);
    await sendDownload(reply, scope, await this.archives.all(scope));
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
    const scope = await this.scopes.open(tenantId, query);
    await sendDownload(reply, scope, await this.archives.forDatev(scope, query));
  }
}
