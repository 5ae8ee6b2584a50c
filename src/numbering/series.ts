import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { Caller } from '../http/caller.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { changeSeries } from './change-series.js';
import { Counter } from './counter.entity.js';
import type { SeriesDto } from './series.dto.js';

export interface SeriesAnswer {
  name: string;
  pattern: string;
  /** `year` is absent in a series that never restarts. */
  counters: { year?: number; firstNumber: number; nextNumber: number }[];
}

@Injectable()
export class Series {
  constructor(
    @InjectRepository(Counter) private readonly counters: Repository<Counter>,
    private readonly tenants: TenantsService,
  ) {}

  /** By name. */
  async list(tenantId: string): Promise<SeriesAnswer[]> {
    return describe(this.counters, await this.tenants.get(tenantId));
  }

  put(caller: Caller, name: string, series: SeriesDto): Promise<SeriesAnswer> {
    return this.tenants.change(caller.tenantId, caller, async (change) => {
      await changeSeries(change, name, series);
      const all = await describe(change.manager.withRepository(this.counters), change.tenant);
      return all.find((described) => described.name === name)!;
    });
  }
}

async function describe(counters: Repository<Counter>, tenant: Tenant): Promise<SeriesAnswer[]> {
  const rows = await counters.find({ where: { tenantId: tenant.id }, order: { year: 'ASC' } });
  return Object.keys(tenant.series)
    .sort()
    .map((name) => ({
      name,
      pattern: tenant.series[name]!.pattern,
      counters: rows
        .filter(({ series }) => series === name)
        .map(({ year, firstNumber, lastNumber }) => ({
          year: year || undefined,
          firstNumber,
          nextNumber: lastNumber + 1,
        })),
    }));
}
