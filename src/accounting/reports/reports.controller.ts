import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { dayIn } from '../../domain/calendar.js';
import { Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { OpenItemsQuery, ReportQuery } from '../accounting.dto.js';
import type { Scope } from '../selection/scope.js';
import { Scopes } from '../selection/scopes.js';
import type { Table } from '../tables/table.js';
import { completenessReport } from './completeness-report.js';
import { duplicatesReport } from './duplicates-report.js';
import { journalReport } from './journal-report.js';
import { openItemsReport } from './open-items-report.js';
import { paymentsReport } from './payments-report.js';
import { reportEndpoint, sendReport } from './send-report.js';

@Controller('v1/reports')
export class ReportsController {
  constructor(private readonly scopes: Scopes) {}

  @Get('journal')
  @Endpoint(reportEndpoint('Every document with its amounts'))
  journal(@Res() reply: FastifyReply, @QueryInput() query: ReportQuery) {
    return this.send(reply, query, journalReport);
  }

  @Get('open-items')
  @Endpoint(reportEndpoint('What was unsettled at the end of a day', OpenItemsQuery))
  openItems(@Res() reply: FastifyReply, @QueryInput() query: OpenItemsQuery) {
    const asOf = query.asOf ?? dayIn(reply.request.caller.timeZone, Date.now());
    return this.send(reply, query, (scope) => openItemsReport(scope, asOf), { asOf });
  }

  @Get('payments')
  @Endpoint(reportEndpoint('Payments, refunds and write-offs, by the day they were booked on'))
  payments(@Res() reply: FastifyReply, @QueryInput() query: ReportQuery) {
    return this.send(reply, query, paymentsReport);
  }

  @Get('completeness')
  @Endpoint(reportEndpoint('First and last number of each series, and any that are missing'))
  completeness(@Res() reply: FastifyReply, @QueryInput() query: ReportQuery) {
    return this.send(reply, query, completenessReport);
  }

  @Get('duplicates')
  @Endpoint(reportEndpoint('Invoices with the recipient, date and total of an earlier one'))
  duplicates(@Res() reply: FastifyReply, @QueryInput() query: ReportQuery) {
    return this.send(reply, query, duplicatesReport);
  }

  private async send<Row>(
    reply: FastifyReply,
    query: ReportQuery,
    report: (scope: Scope) => Table<Row> | Promise<Table<Row>>,
    facts?: Record<string, string>,
  ): Promise<void> {
    const scope = await this.scopes.open(reply.request.caller.tenantId, query);
    await sendReport(reply, scope, query, await report(scope), facts);
  }
}
