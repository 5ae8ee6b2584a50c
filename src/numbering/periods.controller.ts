import { Controller, Get, Post } from '@nestjs/common';
import type { Day } from '../domain/calendar.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../http/endpoint.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { BodyInput } from '../http/input/input.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { closePeriod } from './close-period.js';

class ClosePeriodDto {
  @Field(day, { description: 'The last day to close.', example: '2026-04-30' }) through!: Day;
}

export interface PeriodsAnswer {
  closedThrough: Day | null;
}

@Controller('v1/periods')
export class PeriodsController {
  constructor(private readonly tenants: TenantsService) {}

  @Get()
  @Endpoint({ summary: 'See how far the books are closed', access: ACCOUNTANTS, answer: 'PeriodsAnswer' })
  async get(@CurrentCaller() { tenantId }: Caller): Promise<PeriodsAnswer> {
    const { closedThrough } = await this.tenants.get(tenantId);
    return { closedThrough };
  }

  @Post('close')
  @Endpoint({
    summary: 'Close the books through a past day, for good',
    access: ACCOUNTANTS,
    body: ClosePeriodDto,
    answer: 'PeriodsAnswer',
    problems: { 422: ['PERIOD_NOT_OVER', 'PERIOD_CLOSED'] },
  })
  async close(@CurrentCaller() caller: Caller, @BodyInput() { through }: ClosePeriodDto): Promise<PeriodsAnswer> {
    await this.tenants.change(caller.tenantId, caller, (change) => closePeriod(change, through));
    return { closedThrough: through };
  }
}
