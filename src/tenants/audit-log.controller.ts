import { Controller, Get } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Database } from '../database/database.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../http/endpoint.js';
import { QueryInput } from '../http/input/input.js';
import { numberCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { AuditEntry } from './audit-entry.entity.js';

export interface AuditLogPage extends Page<Omit<AuditEntry, 'tenantId'>> {}

@Controller('v1/audit-log')
export class AuditLogController {
  constructor(private readonly database: Database) {}

  @Get()
  @Endpoint({
    summary: 'List the changes to settings, keys, series and periods, oldest first',
    access: ACCOUNTANTS,
    query: PageQuery,
    answer: 'AuditLogPage',
  })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<AuditLogPage> {
    const entries = await this.database.manager.find(AuditEntry, {
      where: { tenantId, version: MoreThan(numberCursor(query) ?? 0) },
      order: { version: 'ASC' },
      take: rowsFor(query),
    });
    return pageOf(entries, query, ({ version }) => version);
  }
}
