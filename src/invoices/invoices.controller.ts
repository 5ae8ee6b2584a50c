import { Controller, Get, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ISSUERS, ROLES, sendJson } from '../http/endpoint.js';
import { Field } from '../http/input/field.js';
import { jsonOf, read } from '../http/input/input.js';
import { unreadList } from '../http/input/nested-forms.js';
import { reported } from '../http/problem.filter.js';
import type { ProblemBody } from '../http/problem.js';
import { MIB } from '../http/server.js';
import { keyHeadersOf } from '../idempotency/key.js';
import type { IdempotencyFlags } from '../idempotency/replies.js';
import { InvoiceDto } from './invoice.dto.js';
import { InvoicesService } from './invoices.service.js';
import { ISSUE_INVOICE } from './issue-invoice.action.js';
import { Backlog } from '../books/keyed/backlog.js';
import { KeyedRequests } from '../books/keyed/keyed-requests.js';
import type { IssuedInvoice } from '../books/stored-invoice.js';

class BatchDto {
  @Field(unreadList(InvoiceDto, 1000), 'Each with its own `idempotencyKey`.') invoices!: unknown[];
}

export interface InvoiceAnswer extends IssuedInvoice, IdempotencyFlags {
  hash: string;
}

export interface BatchAnswer {
  results: { status: number; invoice?: InvoiceAnswer; problem?: ProblemBody }[];
}

@Controller('v1/invoices')
export class InvoicesController {
  constructor(
    private readonly invoices: InvoicesService,
    private readonly keyed: KeyedRequests,
    private readonly backlog: Backlog,
  ) {
    keyed.register(ISSUE_INVOICE);
  }

  @Post()
  @Endpoint({
    summary: 'Issue an invoice, exactly once per key',
    access: ISSUERS,
    body: InvoiceDto,
    bodyLimit: 16 * MIB,
    keyed: true,
    status: 201,
    answer: 'InvoiceAnswer',
    problems: {
      409: ['SALE_CONFLICT', 'POSSIBLE_DUPLICATE'],
      422: [
        'RULE_VIOLATION',
        'TOTAL_MISMATCH',
        'XRECHNUNG_INCOMPLETE',
        'PERIOD_CLOSED',
        'SERIES_UNKNOWN',
        'OSS_THRESHOLD_EXCEEDED',
        'SMALL_BUSINESS_LIMIT',
      ],
    },
  })
  async issue(@CurrentCaller() caller: Caller, @Res() reply: FastifyReply): Promise<void> {
    await this.invoices.prepareRate(caller, jsonOf(reply.request));
    return this.keyed.answer(reply, ISSUE_INVOICE);
  }

  @Post('batch')
  @Endpoint({
    summary: 'Issue up to 1,000 invoices, each as if it were sent alone',
    access: ISSUERS,
    body: BatchDto,
    bodyLimit: 16 * MIB,
    answer: 'BatchAnswer',
  })
  async issueBatch(@CurrentCaller() caller: Caller, @Res() reply: FastifyReply) {
    this.backlog.checkRoom(caller.tenantId);
    const { invoices } = read(BatchDto, jsonOf(reply.request));
    await Promise.all(invoices.map((body) => this.invoices.prepareRate(caller, body)));
    const headers = { ...keyHeadersOf(reply.request), keys: [], prefersAsync: false };
    const resultOf = (body: unknown) =>
      this.keyed.run(ISSUE_INVOICE, caller, body, headers).then(
        ({ status, json }) => `{"status":${status},"invoice":${json}}`,
        (error: unknown) => {
          const problem = reported(error, caller.correlationId).body(caller.correlationId);
          return JSON.stringify({ status: problem.status, problem });
        },
      );
    const results = await this.backlog.holding(caller.tenantId, invoices.length, Promise.all(invoices.map(resultOf)));
    sendJson(reply, `{"results":[${results.join(',')}]}`);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read a document and its state, by id or number', access: ROLES, answer: 'InvoiceWithState' })
  async get(@CurrentCaller() caller: Caller, @Param('id') id: string, @Res() reply: FastifyReply) {
    sendJson(reply, await this.invoices.read(caller, id));
  }
}
