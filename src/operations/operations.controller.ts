import { Controller, Get, Post } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { Field } from '../http/input/field.js';
import { QueryInput } from '../http/input/input.js';
import { choice, text } from '../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { OPERATION_STATUSES, type OperationStatus } from './operation.js';
import { OperationsService, type OperationAnswer } from './operations.service.js';

class OperationQuery extends PageQuery {
  @Field(choice(OPERATION_STATUSES)) @IsOptional() status?: OperationStatus;
  @Field(text) @IsOptional() kind?: string;
}

export interface OperationPage extends Page<OperationAnswer> {}

@Controller('v1/operations')
export class OperationsController {
  constructor(private readonly operations: OperationsService) {}

  @Get()
  @Endpoint({ summary: 'List operations, newest first', access: ROLES, query: OperationQuery, answer: 'OperationPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: OperationQuery): Promise<OperationPage> {
    const operations = await this.operations.list(tenantId, query, rowsFor(query), idCursor(query));
    return pageOf(operations, query, ({ id }) => id);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read an operation', access: ROLES, answer: 'OperationAnswer' })
  get(@CurrentCaller() { tenantId }: Caller, @IdParam('operation') id: string): Promise<OperationAnswer> {
    return this.operations.get(tenantId, id);
  }

  @Post(':id/retry')
  @Endpoint({
    summary: 'Run a failed or waiting operation now',
    access: ISSUERS,
    status: 202,
    answer: 'OperationAnswer',
    problems: { 409: ['OPERATION_SUCCEEDED'] },
  })
  retry(@CurrentCaller() { tenantId }: Caller, @IdParam('operation') id: string): Promise<OperationAnswer> {
    return this.operations.retry(tenantId, id);
  }
}
