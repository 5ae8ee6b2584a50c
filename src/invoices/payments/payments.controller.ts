import { Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Endpoint, ISSUERS } from '../../http/endpoint.js';
import { KeyedRequests } from '../../books/keyed/keyed-requests.js';
import { PAY } from './pay.action.js';

@Controller('v1/invoices/:id/payments')
export class PaymentsController {
  constructor(private readonly keyed: KeyedRequests) {
    keyed.register(PAY);
  }

  @Post()
  @Endpoint({
    summary: 'Record money received, paid back or written off',
    access: ISSUERS,
    body: PAY.dto,
    keyed: true,
    status: 201,
    answer: 'PaymentAnswer',
    problems: { 409: ['SALE_CONFLICT'], 422: ['RULE_VIOLATION', 'PERIOD_CLOSED', 'NOT_AN_INVOICE'] },
  })
  record(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, PAY);
  }
}
