import { Controller, Delete, Get, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { KeyedRequests } from '../../books/keyed/keyed-requests.js';
import type { Day } from '../../domain/calendar.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../../http/endpoint.js';
import { IdParam } from '../../http/id-param.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { QueryInput } from '../../http/input/input.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import { COLLECT } from './collect.action.js';
import type { DebitRun } from './debit-run.entity.js';
import { DebitRuns, type Collectable, type DebitRunDetails } from './debit-runs.js';

class CollectableQuery {
  @Field(day, { example: '2027-02-03' }) collectOn!: Day;
}

export interface DebitRunAnswer extends DebitRun, IdempotencyFlags {}
export interface DebitRunPage extends Page<DebitRun> {}

const RUN = 'direct debit run';

@Controller('v1/direct-debit-runs')
export class DebitsController {
  constructor(
    private readonly runs: DebitRuns,
    private readonly keyed: KeyedRequests,
  ) {
    keyed.register(COLLECT);
  }

  @Get('collectable')
  @Endpoint({
    summary: 'Show what a run for a day would collect',
    access: ROLES,
    query: CollectableQuery,
    answer: 'Collectable',
  })
  collectable(@CurrentCaller() caller: Caller, @QueryInput() { collectOn }: CollectableQuery): Promise<Collectable> {
    return this.runs.collectable(caller.tenantId, collectOn);
  }

  @Post()
  @Endpoint({
    summary: 'Put the open invoices that have a mandate into a direct debit run',
    description:
      'At most 5,000, of those due by `collectOn`. An invoice is in one run only, until its debit is returned.',
    access: ISSUERS,
    body: COLLECT.dto,
    keyed: true,
    status: 201,
    answer: 'DebitRunAnswer',
    problems: { 422: ['NOTHING_TO_COLLECT', 'CREDITOR_INCOMPLETE', 'RULE_VIOLATION'] },
  })
  collect(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, COLLECT);
  }

  @Get()
  @Endpoint({
    summary: 'List direct debit runs, newest first',
    access: ROLES,
    query: PageQuery,
    answer: 'DebitRunPage',
  })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<DebitRunPage> {
    return pageOf(await this.runs.list(tenantId, rowsFor(query), idCursor(query)), query, ({ id }) => id);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read a run with its debits', access: ROLES, answer: 'DebitRunDetails' })
  read(@CurrentCaller() { tenantId }: Caller, @IdParam(RUN) id: string): Promise<DebitRunDetails> {
    return this.runs.get(tenantId, id);
  }

  @Get(':id/xml')
  @Endpoint({
    summary: 'Download a run as pain.008.001.08, for the bank',
    access: ROLES,
    files: ['application/xml'],
    problems: { 409: ['RUN_CANCELLED'] },
  })
  async xml(@CurrentCaller() { tenantId }: Caller, @IdParam(RUN) id: string, @Res() reply: FastifyReply) {
    const xml = await this.runs.xml(tenantId, id);
    reply.type('application/xml').header('content-disposition', `attachment; filename="pain.008-${id}.xml"`).send(xml);
  }

  @Delete(':id')
  @Endpoint({
    summary: 'Cancel a run whose file never went to the bank, and free its invoices',
    access: ISSUERS,
    repeatable: true,
    answer: 'DebitRun',
    problems: { 409: ['RUN_COLLECTED'] },
  })
  cancel(@CurrentCaller() caller: Caller, @IdParam(RUN) id: string): Promise<DebitRun> {
    return this.runs.cancel(caller, id);
  }
}
