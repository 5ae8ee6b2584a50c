import { Controller, Delete, Get, Param, Post, Put } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../http/endpoint.js';
import { BodyInput, QueryInput, read } from '../http/input/input.js';
import { pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { MIB } from '../http/server.js';
import { ScheduleDto, ScheduleNameDto, SchedulePeriodDto } from './schedule.dto.js';
import { Schedules, type Schedule } from './schedules.js';

export interface SchedulePage extends Page<Schedule> {}

const nameOf = (name: string) => read(ScheduleNameDto, { name }).name;

@Controller('v1/schedules')
export class SchedulesController {
  constructor(private readonly schedules: Schedules) {}

  @Get()
  @Endpoint({ summary: 'List schedules, by name', access: ROLES, query: PageQuery, answer: 'SchedulePage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<SchedulePage> {
    return pageOf(await this.schedules.list(tenantId, rowsFor(query), query.cursor), query, ({ name }) => name);
  }

  @Put(':name')
  @Endpoint({
    summary: 'Set a schedule that issues one invoice for each period',
    description: 'Periods that have begun are caught up at once. A change holds from the next period on.',
    access: ISSUERS,
    body: ScheduleDto,
    bodyLimit: 16 * MIB,
    repeatable: true,
    answer: 'Schedule',
    problems: { 422: ['RULE_VIOLATION', 'TOTAL_MISMATCH', 'SERIES_UNKNOWN', 'SCHEDULE_OVERLAP'] },
  })
  put(@CurrentCaller() caller: Caller, @Param('name') name: string, @BodyInput() body: ScheduleDto): Promise<Schedule> {
    return this.schedules.put(caller, nameOf(name), body);
  }

  @Get(':name')
  @Endpoint({ summary: 'Read a schedule', access: ROLES, answer: 'Schedule', problems: { 404: ['NOT_FOUND'] } })
  get(@CurrentCaller() { tenantId }: Caller, @Param('name') name: string): Promise<Schedule> {
    return this.schedules.get(tenantId, nameOf(name));
  }

  @Delete(':name')
  @Endpoint({
    summary: 'End a schedule. Its invoices stay',
    access: ISSUERS,
    repeatable: true,
    answer: 'Schedule',
    problems: { 404: ['NOT_FOUND'] },
  })
  delete(@CurrentCaller() caller: Caller, @Param('name') name: string): Promise<Schedule> {
    return this.schedules.delete(caller, nameOf(name));
  }

  @Post(':name/periods/:from')
  @Endpoint({
    summary: 'Issue the invoice of a period that was held back after a restore',
    description: 'For a period that has its invoice, it does nothing.',
    access: ISSUERS,
    repeatable: true,
    answer: 'Schedule',
    problems: { 404: ['NOT_FOUND'], 409: ['INVOICE_LOST'] },
  })
  release(
    @CurrentCaller() caller: Caller,
    @Param('name') name: string,
    @Param('from') from: string,
  ): Promise<Schedule> {
    const period = read(SchedulePeriodDto, { name, from });
    return this.schedules.release(caller, period.name, period.from);
  }
}
