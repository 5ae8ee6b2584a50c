import { Controller, Get, Param, Put } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Database } from '../database/database.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, ADMINS, Endpoint } from '../http/endpoint.js';
import { BodyInput, QueryInput, read } from '../http/input/input.js';
import { pageOf, PageQuery, type Page } from '../http/page.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { changeSeries } from './change-series.js';
import { Counter } from './counter.entity.js';
import { SeriesDto, SeriesNameDto } from './series.dto.js';

export interface SeriesAnswer {
  name: string;
  pattern: string;
  /** `year` is absent in a series that never restarts. */
  counters: { year?: number; firstNumber: number; nextNumber: number }[];
}

export interface SeriesPage extends Page<SeriesAnswer> {}

@Controller('v1/series')
export class SeriesController {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
  ) {}

  @Get()
  @Endpoint({ summary: 'List the number series', access: ACCOUNTANTS, query: PageQuery, answer: 'SeriesPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<SeriesPage> {
    const tenant = await this.tenants.get(tenantId);
    const names = Object.keys(tenant.series).filter((name) => name > (query.cursor ?? ''));
    const { data, nextCursor } = pageOf(names.sort(), query, (name) => name);
    return { data: await Promise.all(data.map((name) => describe(this.database.manager, tenant, name))), nextCursor };
  }

  @Put(':name')
  @Endpoint({
    summary: 'Create or change a number series',
    access: ADMINS,
    body: SeriesDto,
    answer: 'SeriesAnswer',
    problems: { 422: ['SERIES_INVALID'] },
  })
  put(@CurrentCaller() caller: Caller, @Param('name') given: string, @BodyInput() series: SeriesDto) {
    const { name } = read(SeriesNameDto, { name: given });
    return this.tenants.change(caller.tenantId, caller, async (change) => {
      await changeSeries(change, name, series);
      return describe(change.manager, change.tenant, name);
    });
  }
}

async function describe(manager: EntityManager, tenant: Tenant, name: string): Promise<SeriesAnswer> {
  const rows = await manager.find(Counter, { where: { tenantId: tenant.id, series: name }, order: { year: 'ASC' } });
  const counters = rows.map(({ year, firstNumber, lastNumber }) => ({
    year: year || undefined,
    firstNumber,
    nextNumber: lastNumber + 1,
  }));
  return { name, pattern: tenant.series[name]?.pattern ?? '', counters };
}
