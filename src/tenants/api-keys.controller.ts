import { Controller, Delete, Get, Post } from '@nestjs/common';
import { IsOptional, MaxLength } from 'class-validator';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ADMINS, Endpoint, ROLES, type Role } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { Field } from '../http/input/field.js';
import { BodyInput, QueryInput } from '../http/input/input.js';
import { choice, text } from '../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { ApiKeys, type ListedApiKey, type NewApiKey } from './api-keys.js';

class ApiKeyDto {
  @Field(choice(ROLES), { example: 'issuer' }) role!: Role;
  @Field(text, { example: 'Shop', description: 'Shown in the logs. The role, unless given.' })
  @IsOptional()
  @MaxLength(100)
  name?: string;
}

export interface ApiKeyPage extends Page<ListedApiKey> {}

@Controller('v1/api-keys')
export class ApiKeysController {
  constructor(private readonly keys: ApiKeys) {}

  @Post()
  @Endpoint({ summary: 'Create an API key', access: ADMINS, body: ApiKeyDto, status: 201, answer: 'NewApiKey' })
  create(@CurrentCaller() caller: Caller, @BodyInput() { role, name = role }: ApiKeyDto): Promise<NewApiKey> {
    return this.keys.create(caller.tenantId, caller, { name, role });
  }

  @Get()
  @Endpoint({ summary: 'List the API keys in force', access: ADMINS, query: PageQuery, answer: 'ApiKeyPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<ApiKeyPage> {
    return pageOf(await this.keys.list(tenantId, rowsFor(query), idCursor(query)), query, ({ id }) => id);
  }

  @Delete(':id')
  @Endpoint({ summary: 'Revoke an API key', access: ADMINS, status: 204 })
  revoke(@CurrentCaller() caller: Caller, @IdParam('API key') id: string): Promise<void> {
    return this.keys.revoke(caller, id);
  }
}
