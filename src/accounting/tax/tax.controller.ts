import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Basis } from '../../domain/tax/counting/taxable.js';
import { Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { TaxReportQuery, VatDetailsQuery } from '../accounting.dto.js';
import { reportEndpoint, sendReport } from '../reports/send-report.js';
import type { Scope } from '../selection/scope.js';
import { Scopes } from '../selection/scopes.js';
import type { Table } from '../tables/table.js';
import { TaxReturns } from './tax-returns.js';
import { vatDetails } from './vat-details.js';

const returnEndpoint = (summary: string) => reportEndpoint(summary, TaxReportQuery, 'TaxReportAnswer');

@Controller('v1/reports')
export class TaxController {
  constructor(
    private readonly scopes: Scopes,
    private readonly returns: TaxReturns,
  ) {}

  @Get('vat')
  @Endpoint(returnEndpoint('Net and VAT by tax case and rate, for the VAT return'))
  vat(@Res() reply: FastifyReply, @QueryInput() query: TaxReportQuery) {
    return this.send(reply, query, (scope, basis) => this.returns.vat(scope, basis));
  }

  @Get('ec-sales')
  @Endpoint(returnEndpoint('Supplies to businesses in other EU states, by VAT ID'))
  ecSales(@Res() reply: FastifyReply, @QueryInput() query: TaxReportQuery) {
    return this.send(reply, query, (scope, basis) => this.returns.ecSales(scope, basis));
  }

  @Get('oss')
  @Endpoint(returnEndpoint('One Stop Shop sales by country and rate'))
  oss(@Res() reply: FastifyReply, @QueryInput() query: TaxReportQuery) {
    return this.send(reply, query, (scope, basis) => this.returns.oss(scope, basis));
  }

  @Get('vat-details')
  @Endpoint(reportEndpoint('The documents and payments behind the VAT return', VatDetailsQuery, 'VatDetailsAnswer'))
  details(@Res() reply: FastifyReply, @QueryInput() query: VatDetailsQuery) {
    return this.send(reply, query, (scope, basis) => vatDetails(scope, basis, query));
  }

  private async send<Row>(
    reply: FastifyReply,
    query: TaxReportQuery,
    report: (scope: Scope, basis: Basis) => Table<Row> | Promise<Table<Row>>,
  ): Promise<void> {
    const { tenantId } = reply.request.caller;
    const basis = await this.scopes.basisOf(tenantId, query.basis);
    const scope = await this.scopes.open(tenantId, query);
    await sendReport(reply, scope, query, await report(scope, basis), { basis });
  }
}
