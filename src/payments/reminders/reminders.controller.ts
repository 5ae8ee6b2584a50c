import { Controller, Delete, Get, Param, Post, Put, Res } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { KeyedRequests } from '../../books/keyed/keyed-requests.js';
import type { Day } from '../../domain/calendar.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../../http/endpoint.js';
import { IdParam } from '../../http/id-param.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { BodyInput, QueryInput } from '../../http/input/input.js';
import { numberCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import { FileQueue } from '../../invoices/files/file-queue.js';
import { sendFile } from '../../invoices/files/send-file.js';
import { dueReminderOf, placeOf, type DueReminder } from './due-reminders.js';
import { REMIND } from './remind.action.js';
import { OBSTACLES } from './reminder-rules.js';
import { Reminders, type InvoiceReminders } from './reminders.js';
import { SEND_REMINDER } from './send-reminder.action.js';

class PauseDto {
  @Field(day, 'Its last day. It has no end, unless given.') @IsOptional() until?: Day;
}

export interface DueReminderPage extends Page<DueReminder> {}

@Controller('v1')
export class RemindersController {
  constructor(
    private readonly reminders: Reminders,
    private readonly keyed: KeyedRequests,
    private readonly queue: FileQueue,
  ) {
    keyed.register(REMIND, SEND_REMINDER);
  }

  @Get('reminders/due')
  @Endpoint({
    summary: 'List the invoices whose next reminder is due, the longest overdue first',
    access: ROLES,
    query: PageQuery,
    answer: 'DueReminderPage',
  })
  async due(@CurrentCaller() caller: Caller, @QueryInput() query: PageQuery): Promise<DueReminderPage> {
    const due = await this.reminders.due(caller, rowsFor(query), numberCursor(query));
    const { data, nextCursor } = pageOf(due, query, ({ account }) => placeOf(account.invoice));
    return { data: data.map(dueReminderOf), nextCursor };
  }

  @Post('invoices/:id/reminders')
  @Endpoint({
    summary: 'Write the next reminder of an overdue invoice',
    description: 'It is mailed at once if `email.automatic` or `reminders.automatic` is set.',
    access: ISSUERS,
    body: REMIND.dto,
    keyed: true,
    status: 201,
    answer: 'ReminderAnswer',
    problems: { 422: [...Object.keys(OBSTACLES), 'BASE_RATE_MISSING', 'RULE_VIOLATION'] },
  })
  remind(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, REMIND);
  }

  @Get('invoices/:id/reminders')
  @Endpoint({ summary: "List an invoice's reminders", access: ROLES, answer: 'InvoiceReminders' })
  list(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<InvoiceReminders> {
    return this.reminders.ofInvoice(caller, id);
  }

  @Put('invoices/:id/reminders/pause')
  @Endpoint({
    summary: "Pause an invoice's reminders",
    access: ISSUERS,
    body: PauseDto,
    repeatable: true,
    answer: 'InvoiceReminders',
  })
  pause(@CurrentCaller() caller: Caller, @Param('id') id: string, @BodyInput() { until }: PauseDto) {
    return this.reminders.pause(caller, id, until);
  }

  @Delete('invoices/:id/reminders/pause')
  @Endpoint({ summary: 'End the pause', access: ISSUERS, repeatable: true, answer: 'InvoiceReminders' })
  resume(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<InvoiceReminders> {
    return this.reminders.resume(caller, id);
  }

  @Get('reminders/:id/pdf')
  @Endpoint({
    summary: 'Download a reminder; always the same bytes',
    access: ROLES,
    files: ['application/pdf'],
    problems: { 503: ['TENANT_OVERLOADED'] },
  })
  async pdf(@CurrentCaller() { tenantId }: Caller, @IdParam('reminder') id: string, @Res() reply: FastifyReply) {
    sendFile(reply, await this.queue.take(tenantId, () => this.reminders.pdf(tenantId, id)));
  }

  @Post('reminders/:id/send')
  @Endpoint({
    summary: 'Queue a mail with the reminder, once per key',
    access: ISSUERS,
    body: SEND_REMINDER.dto,
    keyed: true,
    status: 201,
    answer: 'SendAnswer',
    problems: {
      422: [
        'EMAIL_NOT_CONFIGURED',
        'EMAIL_ADDRESS_MISSING',
        'NOTHING_OPEN',
        'BEING_COLLECTED',
        'PAYMENT_SUGGESTED',
        'REMINDERS_PAUSED',
      ],
    },
  })
  send(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, SEND_REMINDER);
  }
}
