import { Controller, Delete, Get, Post } from '@nestjs/common';
import { IsOptional, MaxLength } from 'class-validator';
import { IsNull, MoreThan } from 'typeorm';
import { NIL } from 'uuid';
import { Database } from '../database/database.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ADMINS, Endpoint, ROLES, type Role } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { Field } from '../http/input/field.js';
import { BodyInput, QueryInput } from '../http/input/input.js';
import { choice, text } from '../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { notFound } from '../http/problem.js';
import { ApiKey } from './api-key.entity.js';
import { mintApiKey, type NewApiKey } from './api-keys.js';
import { TenantsService } from './tenants.service.js';

class ApiKeyDto {
  @Field(choice(ROLES), { example: 'issuer' }) role!: Role;
  @Field(text, { example: 'Shop', description: 'Shown in the logs. The role, unless given.' })
  @IsOptional()
  @MaxLength(100)
  name?: string;
}

export interface ApiKeyPage extends Page<Pick<ApiKey, 'id' | 'name' | 'role' | 'createdAt'>> {}

@Controller('v1/api-keys')
export class ApiKeysController {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
  ) {}

  @Post()
  @Endpoint({ summary: 'Create an API key', access: ADMINS, body: ApiKeyDto, status: 201, answer: 'NewApiKey' })
  create(@CurrentCaller() caller: Caller, @BodyInput() { role, name = role }: ApiKeyDto): Promise<NewApiKey> {
    return this.tenants.change(caller.tenantId, caller, (change) => mintApiKey(change, { name, role }));
  }

  @Get()
  @Endpoint({ summary: 'List the API keys in force', access: ADMINS, query: PageQuery, answer: 'ApiKeyPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<ApiKeyPage> {
    const keys = await this.database.manager.find(ApiKey, {
      select: { id: true, name: true, role: true, createdAt: true },
      where: { tenantId, revokedAt: IsNull(), id: MoreThan(idCursor(query) ?? NIL) },
      order: { id: 'ASC' },
      take: rowsFor(query),
    });
    return pageOf(keys, query, ({ id }) => id);
  }

  @Delete(':id')
  @Endpoint({ summary: 'Revoke an API key', access: ADMINS, status: 204 })
  revoke(@CurrentCaller() caller: Caller, @IdParam('API key') id: string): Promise<void> {
    return this.tenants.change(caller.tenantId, caller, async ({ manager, audit }) => {
      const key = await manager.findOneBy(ApiKey, { id, tenantId: caller.tenantId });
      if (!key) throw notFound('API key');
      if (key.revokedAt) return;
      await manager.update(ApiKey, { id }, { revokedAt: new Date() });
      audit('apiKey.revoked', { id, name: key.name, role: key.role });
    });
  }
}
