import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import { dayIn } from '../../domain/calendar.js';
import { Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { OpenItemsQuery, ReportQuery, TaxReportQuery } from '../accounting.dto.js';
import { openScope, type Scope } from '../selection/scope.js';
import type { Table } from '../tables/table.js';
import { completenessReport } from './completeness-report.js';
import { duplicatesReport } from './duplicates-report.js';
import { journalReport } from './journal-report.js';
import { openItemsReport } from './open-items-report.js';
import { paymentsReport } from './payments-report.js';
import { reportEndpoint, sendReport } from './send-report.js';
import { stripeReport } from './stripe-report.js';
import { ecSalesReport, ossReport, vatReport, type Basis } from './tax-reports.js';

@Controller('v1/reports')
export class ReportsController {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
  ) {}

  @Get('vat')
  @Endpoint(reportEndpoint('Net and VAT by tax case and rate, for the VAT return', TaxReportQuery))
  vat(@Res() reply: FastifyReply, @QueryInput() query: TaxReportQuery) {
    return this.sendByBasis(reply, query, vatReport);
  }

  @Get('ec-sales')
  @Endpoint(reportEndpoint('Supplies to businesses in other EU states, by VAT ID', TaxReportQuery))
  ecSales(@Res() reply: FastifyReply, @QueryInput() query: TaxReportQuery) {
    return this.sendByBasis(reply, query, ecSalesReport);
  }

  @Get('oss')
  @Endpoint(reportEndpoint('One Stop Shop sales by country and rate', TaxReportQuery))
  oss(@Res() reply: FastifyReply, @QueryInput() query: TaxReportQuery) {
    return this.sendByBasis(reply, query, ossReport);
  }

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

  @Get('stripe')
  @Endpoint(reportEndpoint("Stripe's sales and refunds beside their documents, by the day of the sale"))
  stripe(@Res() reply: FastifyReply, @QueryInput() query: ReportQuery) {
    return this.send(reply, query, stripeReport);
  }

  private async send<Row>(
    reply: FastifyReply,
    query: ReportQuery,
    report: (scope: Scope) => Table<Row> | Promise<Table<Row>>,
    facts?: object,
  ): Promise<void> {
    const scope = await openScope(this.database, reply.request.caller.tenantId, query);
    await sendReport(reply, scope, query, await report(scope), facts);
  }

  private async sendByBasis<Row>(
    reply: FastifyReply,
    query: TaxReportQuery,
    report: (scope: Scope, basis: Basis) => Promise<Table<Row>>,
  ): Promise<void> {
    const basis = query.basis ?? (await this.tenants.get(reply.request.caller.tenantId)).settings.vatBasis;
    await this.send(reply, query, (scope) => report(scope, basis), { basis });
  }
}
