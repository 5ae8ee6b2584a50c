import { Controller, Get, Post } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import { LessThan } from 'typeorm';
import { MAX } from 'uuid';
import { Database } from '../database/database.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { Field } from '../http/input/field.js';
import { QueryInput } from '../http/input/input.js';
import { choice, text } from '../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { notFound, Problem, type ProblemBody } from '../http/problem.js';
import { OperationWorker } from './operation-worker.js';
import { Operation } from './operation.entity.js';
import { OPERATION_STATUSES, type OperationStatus } from './operation.js';

class OperationQuery extends PageQuery {
  @Field(choice(OPERATION_STATUSES)) @IsOptional() status?: OperationStatus;
  @Field(text) @IsOptional() kind?: string;
}

export interface OperationAnswer {
  id: string;
  kind: string;
  status: OperationStatus;
  attempts: number;
  correlationId: string;
  invoiceId?: string;
  result?: object;
  /** Why it failed, or why its last attempt did. */
  problem?: ProblemBody;
  createdAt: Date;
  nextAttemptAt?: Date;
  finishedAt?: Date;
}

export interface OperationPage extends Page<OperationAnswer> {}

@Controller('v1/operations')
export class OperationsController {
  constructor(
    private readonly database: Database,
    private readonly worker: OperationWorker,
  ) {}

  @Get()
  @Endpoint({ summary: 'List operations, newest first', access: ROLES, query: OperationQuery, answer: 'OperationPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: OperationQuery): Promise<OperationPage> {
    const { status, kind } = query;
    const operations = await this.database.manager.find(Operation, {
      where: { tenantId, id: LessThan(idCursor(query) ?? MAX), ...(status && { status }), ...(kind && { kind }) },
      order: { id: 'DESC' },
      take: rowsFor(query),
    });
    return pageOf(operations.map(answerOf), query, ({ id }) => id);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read an operation', access: ROLES, answer: 'OperationAnswer' })
  async get(@CurrentCaller() { tenantId }: Caller, @IdParam('operation') id: string): Promise<OperationAnswer> {
    const operation = await this.database.manager.findOneBy(Operation, { id, tenantId });
    if (!operation) throw notFound('operation');
    return answerOf(operation);
  }

  @Post(':id/retry')
  @Endpoint({
    summary: 'Run a failed or waiting operation now',
    access: ISSUERS,
    status: 202,
    answer: 'OperationAnswer',
    problems: { 409: ['OPERATION_SUCCEEDED'] },
  })
  async retry(@CurrentCaller() caller: Caller, @IdParam('operation') id: string): Promise<OperationAnswer> {
    const { status } = await this.get(caller, id);
    if (status === 'succeeded') throw new Problem(409, 'OPERATION_SUCCEEDED', 'There is nothing to retry.');
    await this.database.query(
      `UPDATE operations SET status = 'queued', attempts = 0, run_at = now(), finished_at = NULL, problem = NULL
       WHERE id = $1 AND status IN ('failed', 'queued')`,
      [id],
    );
    const answer = await this.get(caller, id);
    this.worker.wake();
    return answer;
  }
}

function answerOf({ id, kind, status, attempts, correlationId, createdAt, ...operation }: Operation): OperationAnswer {
  return {
    id,
    kind,
    status,
    attempts,
    correlationId,
    invoiceId: operation.invoiceId ?? undefined,
    result: operation.result ?? undefined,
    problem: operation.problem ?? undefined,
    createdAt,
    nextAttemptAt: status === 'queued' ? operation.runAt : undefined,
    finishedAt: operation.finishedAt ?? undefined,
  };
}
