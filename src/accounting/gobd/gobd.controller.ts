import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { RangeQuery } from '../accounting.dto.js';
import { MEDIA_TYPES, sendDownload } from '../download.js';
import { Scopes } from '../selection/scopes.js';
import { GobdExport } from './gobd-export.js';

@Controller('v1/exports')
export class GobdController {
  constructor(
    private readonly scopes: Scopes,
    private readonly handover: GobdExport,
  ) {}

  @Get('gobd')
  @Endpoint({
    summary: 'Download the tables for a tax audit, with the hash chain that proves them',
    access: ACCOUNTANTS,
    query: RangeQuery,
    files: [MEDIA_TYPES.zip],
  })
  async gobd(@Res() reply: FastifyReply, @CurrentCaller() { tenantId }: Caller, @QueryInput() query: RangeQuery) {
    const scope = await this.scopes.open(tenantId, query);
    await sendDownload(reply, scope, await this.handover.of(scope));
  }
}
