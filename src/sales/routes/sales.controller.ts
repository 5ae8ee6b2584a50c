import { Controller, Get, Param, Post, Res, type Type } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ReportQuery } from '../../accounting/accounting.dto.js';
import { reportEndpoint, sendReport } from '../../accounting/reports/send-report.js';
import { Scopes } from '../../accounting/selection/scopes.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../../http/endpoint.js';
import { BodyInput, QueryInput } from '../../http/input/input.js';
import { idCursor, pageOf, rowsFor, type Page } from '../../http/page.js';
import type { SaleAnswer } from '../records/sale-answer.js';
import { SalesService, type DecidedSale } from '../records/sales.service.js';
import { salesReport } from '../sales-report.js';
import type { SourceSpec } from '../source.js';
import { RetryDto, SalesQuery } from './sales.dto.js';

export interface SalePage extends Page<SaleAnswer> {}

export function salesController(spec: SourceSpec): Type {
  const { name, title } = spec;

  @Controller('v1')
  class SalesController {
    constructor(
      private readonly sales: SalesService,
      private readonly scopes: Scopes,
    ) {}

    @Get(`${name}/sales`)
    @Endpoint({ summary: `List ${title}'s sales, newest first`, access: ROLES, query: SalesQuery, answer: 'SalePage' })
    async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: SalesQuery): Promise<SalePage> {
      const sales = await this.sales.list(tenantId, name, query.status, rowsFor(query), idCursor(query));
      return pageOf(sales, query, ({ id }) => id);
    }

    @Get(`${name}/sales/:id`)
    @Endpoint({ summary: 'Read a sale, by its id or by any of its keys', access: ROLES, answer: 'SaleAnswer' })
    get(@CurrentCaller() { tenantId }: Caller, @Param('id') id: string): Promise<SaleAnswer> {
      return this.sales.get(tenantId, name, id);
    }

    @Post(`${name}/sales/:id/retry`)
    @Endpoint({
      summary: 'Look at a sale again, with what it was missing',
      access: ISSUERS,
      body: RetryDto,
      status: 202,
      answer: 'DecidedSale',
      problems: { 422: ['RULE_VIOLATION'] },
    })
    retry(@CurrentCaller() caller: Caller, @Param('id') id: string, @BodyInput() body: RetryDto): Promise<DecidedSale> {
      return this.sales.retry(caller, name, id, body);
    }

    @Post(`${name}/sales/:id/dismiss`)
    @Endpoint({ summary: 'Take a sale off the attention list', access: ISSUERS, answer: 'DecidedSale' })
    dismiss(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<DecidedSale> {
      return this.sales.dismiss(caller, name, id);
    }

    @Get(`reports/${name}`)
    @Endpoint(reportEndpoint(`${title}'s sales and refunds beside their documents, by the day of the sale`))
    async report(@Res() reply: FastifyReply, @QueryInput() query: ReportQuery): Promise<void> {
      const scope = await this.scopes.open(reply.request.caller.tenantId, query);
      await sendReport(reply, scope, query, salesReport(scope, spec));
    }
  }
  return SalesController;
}
