import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { RangeQuery } from '../accounting.dto.js';
import { fileStem, MEDIA_TYPES, sendDownload } from '../download.js';
import { openScope } from '../selection/scope.js';
import { toZip } from '../tables/zip.js';
import { gobdFiles } from './gobd-files.js';

@Controller('v1/exports')
export class GobdController {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
  ) {}

  @Get('gobd')
  @Endpoint({
    summary: 'Download the tables for a tax audit, with the hash chain that proves them',
    access: ACCOUNTANTS,
    query: RangeQuery,
    files: [MEDIA_TYPES.zip],
  })
  async gobd(@Res() reply: FastifyReply, @CurrentCaller() { tenantId }: Caller, @QueryInput() query: RangeQuery) {
    const { settings, mode } = await this.tenants.get(tenantId);
    const scope = await openScope(this.database, tenantId, query);
    const content = toZip(gobdFiles(scope, settings.seller, mode === 'sandbox'));
    await sendDownload(reply, scope, { name: `${fileStem('gobd', scope.selection)}.zip`, type: 'zip', content });
  }
}
