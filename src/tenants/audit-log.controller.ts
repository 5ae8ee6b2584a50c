import { Controller, Get } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../http/endpoint.js';
import { QueryInput } from '../http/input/input.js';
import { numberCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import type { AuditEntry } from './audit-entry.entity.js';
import { TenantsService } from './tenants.service.js';

export interface AuditLogPage extends Page<Omit<AuditEntry, 'tenantId'>> {}

@Controller('v1/audit-log')
export class AuditLogController {
  constructor(private readonly tenants: TenantsService) {}

  @Get()
  @Endpoint({
    summary: 'List the changes to settings, keys, people, series and periods, oldest first',
    access: ACCOUNTANTS,
    query: PageQuery,
    answer: 'AuditLogPage',
  })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<AuditLogPage> {
    const entries = await this.tenants.auditLog(tenantId, rowsFor(query), numberCursor(query));
    return pageOf(entries, query, ({ version }) => version);
  }
}
