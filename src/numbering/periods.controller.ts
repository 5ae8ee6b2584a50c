import { Controller, Get, Post } from '@nestjs/common';
import { dayIn, type Day } from '../domain/calendar.js';
import { RuleViolation } from '../domain/rule-violation.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../http/endpoint.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { BodyInput } from '../http/input/input.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { checkPeriodOpen } from './counters.js';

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
  close(@CurrentCaller() caller: Caller, @BodyInput() { through }: ClosePeriodDto): Promise<PeriodsAnswer> {
    return this.tenants.change(caller.tenantId, caller, ({ tenant, audit }) => {
      if (through >= dayIn(tenant.settings.timeZone, Date.now())) {
        throw new RuleViolation('PERIOD_NOT_OVER', [{ path: 'through', message: 'Must be a day in the past.' }]);
      }
      if (through !== tenant.closedThrough) {
        checkPeriodOpen(tenant, through, 'through');
        audit('period.closed', { before: tenant.closedThrough, through });
        tenant.closedThrough = through;
      }
      return { closedThrough: through };
    });
  }
}
