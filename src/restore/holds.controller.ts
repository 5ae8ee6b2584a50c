import { Controller, Get, Post } from '@nestjs/common';
import { CurrentCaller, CurrentOperator, type Actor, type Caller } from '../http/caller.js';
import { ADMINS, Endpoint, ROLES } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { BodyInput } from '../http/input/input.js';
import { notFound } from '../http/problem.js';
import { Holds, type HoldAnswer, type ResumeAnswer } from './holds.js';
import { ResumeDto } from './resume.dto.js';

@Controller('v1')
export class HoldsController {
  constructor(private readonly holds: Holds) {}

  @Get('hold')
  @Endpoint({ summary: 'See whether the tenant is held after a restore', access: ROLES, answer: 'HoldAnswer' })
  get(@CurrentCaller() { tenantId }: Caller): Promise<HoldAnswer> {
    return this.holds.describe(tenantId);
  }

  @Post('tenants/:id/resume')
  @Endpoint({
    summary: 'Lift the hold after a restore, and record the numbers that were lost',
    description: 'Send `[]` only if nothing was lost, or if every lost request will be sent again in its order.',
    access: ADMINS,
    alsoOperator: true,
    body: ResumeDto,
    repeatable: true,
    answer: 'ResumeAnswer',
    problems: { 409: ['NOT_HELD'], 422: ['NUMBER_UNKNOWN'] },
  })
  resume(
    @CurrentCaller() admin: Caller | undefined,
    @CurrentOperator() operator: Actor,
    @IdParam('tenant') id: string,
    @BodyInput() request: ResumeDto,
  ): Promise<ResumeAnswer> {
    if (admin && admin.tenantId !== id) throw notFound('tenant');
    return this.holds.resume(id, admin ?? operator, request);
  }
}
