import { Controller, Get, Patch, Post } from '@nestjs/common';
import { CurrentOperator, type Actor } from '../http/caller.js';
import { Endpoint } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { BodyInput, QueryInput, RawJson, read } from '../http/input/input.js';
import { mergePatch } from '../http/input/merge-patch.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { ApiKeys, type NewApiKey } from '../tenants/api-keys.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { TenantSetup, type NewTenant } from '../tenants/tenant-setup.js';
import { AdminKeyDto, NewTenantDto, TenantLimitsDto } from '../tenants/tenant.dto.js';

export interface TenantAnswer extends Pick<Tenant, 'id' | 'name' | 'mode' | 'requestsPerSecond' | 'createdAt'> {
  /** It waits to be resumed after a restore. */
  held: boolean;
}

export interface TenantPage extends Page<TenantAnswer> {}

@Controller('v1/tenants')
export class TenantsController {
  constructor(
    private readonly keys: ApiKeys,
    private readonly tenants: TenantsService,
    private readonly setup: TenantSetup,
  ) {}

  @Post()
  @Endpoint({
    summary: 'Create a tenant and its first admin key',
    access: 'operator',
    body: NewTenantDto,
    status: 201,
    answer: 'NewTenant',
    problems: { 422: ['SELLER_INVALID'] },
  })
  create(@CurrentOperator() operator: Actor, @BodyInput() tenant: NewTenantDto): Promise<NewTenant> {
    return this.setup.createWithKey(tenant, operator);
  }

  @Get()
  @Endpoint({ summary: 'List the tenants', access: 'operator', query: PageQuery, answer: 'TenantPage' })
  async list(@QueryInput() query: PageQuery): Promise<TenantPage> {
    const tenants = await this.tenants.list(rowsFor(query), idCursor(query));
    return pageOf(tenants.map(answerOf), query, ({ id }) => id);
  }

  @Patch(':id')
  @Endpoint({ summary: "Set a tenant's rate limit", access: 'operator', body: TenantLimitsDto, answer: 'TenantAnswer' })
  limit(@CurrentOperator() operator: Actor, @IdParam('tenant') id: string, @RawJson() patch: unknown) {
    return this.tenants.change(id, operator, ({ tenant, audit }) => {
      const limits = read(TenantLimitsDto, mergePatch({ requestsPerSecond: tenant.requestsPerSecond }, patch));
      tenant.requestsPerSecond = limits.requestsPerSecond ?? null;
      audit('tenant.limited', { requestsPerSecond: tenant.requestsPerSecond });
      return answerOf(tenant);
    });
  }

  @Post(':id/api-keys')
  @Endpoint({
    summary: 'Create an admin key for a tenant that has lost its own',
    access: 'operator',
    body: AdminKeyDto,
    status: 201,
    answer: 'NewApiKey',
  })
  mint(
    @CurrentOperator() operator: Actor,
    @IdParam('tenant') id: string,
    @BodyInput() key: AdminKeyDto,
  ): Promise<NewApiKey> {
    const { name = 'admin', role = 'admin' } = key;
    return this.keys.create(id, operator, { name, role });
  }
}

function answerOf({ id, name, mode, requestsPerSecond, hold, createdAt }: Tenant): TenantAnswer {
  return { id, name, mode, requestsPerSecond, held: hold !== null, createdAt };
}
