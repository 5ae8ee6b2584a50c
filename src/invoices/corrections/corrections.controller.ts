import { Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Endpoint, ISSUERS } from '../../http/endpoint.js';
import { jsonOf } from '../../http/input/input.js';
import { MIB } from '../../http/server.js';
import { KeyedRequests } from '../../books/keyed/keyed-requests.js';
import { InvoicesService } from '../invoices.service.js';
import { CANCEL } from './cancel.action.js';
import { CREDIT_EXTERNAL } from './credit-external.action.js';
import { CREDIT } from './credit.action.js';
import { REPLACE } from './replace.action.js';

const ISSUES_A_DOCUMENT = { access: ISSUERS, keyed: true, status: 201, answer: 'InvoiceAnswer' };
const OF_ANY_DOCUMENT = ['RULE_VIOLATION', 'PERIOD_CLOSED', 'SERIES_UNKNOWN'];
const OF_A_CORRECTION = [...OF_ANY_DOCUMENT, 'EXCEEDS_INVOICE', 'NOT_AN_INVOICE'];

@Controller('v1')
export class CorrectionsController {
  constructor(
    private readonly keyed: KeyedRequests,
    private readonly invoices: InvoicesService,
  ) {
    keyed.register(CANCEL, CREDIT, REPLACE, CREDIT_EXTERNAL);
  }

  @Post('invoices/:id/cancellation')
  @Endpoint({
    ...ISSUES_A_DOCUMENT,
    summary: 'Cancel all of an invoice that is not yet credited',
    body: CANCEL.dto,
    problems: { 409: ['SALE_CONFLICT'], 422: OF_A_CORRECTION },
  })
  cancel(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, CANCEL);
  }

  @Post('invoices/:id/credit-notes')
  @Endpoint({
    ...ISSUES_A_DOCUMENT,
    summary: 'Credit a part of an invoice, by amount or by item',
    body: CREDIT.dto,
    problems: { 409: ['SALE_CONFLICT'], 422: [...OF_A_CORRECTION, 'TOTAL_MISMATCH'] },
  })
  credit(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, CREDIT);
  }

  @Post('invoices/:id/replacement')
  @Endpoint({
    ...ISSUES_A_DOCUMENT,
    summary: 'Cancel an invoice and issue it again with changed fields',
    body: REPLACE.dto,
    bodyLimit: 16 * MIB,
    problems: {
      422: [
        ...OF_A_CORRECTION,
        'TOTAL_MISMATCH',
        'XRECHNUNG_INCOMPLETE',
        'OSS_THRESHOLD_EXCEEDED',
        'SMALL_BUSINESS_LIMIT',
      ],
    },
  })
  async replace(@Res() reply: FastifyReply): Promise<void> {
    await this.invoices.prepareRate(reply.request.caller, jsonOf(reply.request));
    return this.keyed.answer(reply, REPLACE);
  }

  @Post('credit-notes')
  @Endpoint({
    ...ISSUES_A_DOCUMENT,
    summary: "Credit an invoice from the seller's earlier tool",
    body: CREDIT_EXTERNAL.dto,
    bodyLimit: 16 * MIB,
    problems: { 409: ['SALE_CONFLICT'], 422: [...OF_ANY_DOCUMENT, 'TOTAL_MISMATCH', 'XRECHNUNG_INCOMPLETE'] },
  })
  async creditExternal(@Res() reply: FastifyReply): Promise<void> {
    await this.invoices.prepareRate(reply.request.caller, jsonOf(reply.request));
    return this.keyed.answer(reply, CREDIT_EXTERNAL);
  }
}
