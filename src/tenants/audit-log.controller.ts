import { Controller, Get } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../http/endpoint.js';
import { Field } from '../http/input/field.js';
import { QueryInput } from '../http/input/input.js';
import { choice } from '../http/input/text-forms.js';
import { numberCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import type { AuditEntry } from './audit-entry.entity.js';
import { TenantsService } from './tenants.service.js';

class AuditLogQuery extends PageQuery {
  @Field(choice(['asc', 'desc']), { default: 'asc', description: 'By time.' }) order?: 'asc' | 'desc';
}

export interface AuditLogPage extends Page<Omit<AuditEntry, 'tenantId'>> {}

@Controller('v1/audit-log')
export class AuditLogController {
  constructor(private readonly tenants: TenantsService) {}

  @Get()
  @Endpoint({
    summary: 'List the changes to settings, keys, people, series and periods',
    access: ACCOUNTANTS,
    query: AuditLogQuery,
    answer: 'AuditLogPage',
  })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: AuditLogQuery): Promise<AuditLogPage> {
    const entries = await this.tenants.auditLog(tenantId, query.order ?? 'asc', rowsFor(query), numberCursor(query));
    return pageOf(entries, query, ({ version }) => version);
  }
}
