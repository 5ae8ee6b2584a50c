import { Controller, Post, Res } from '@nestjs/common';
import { IsEmail, IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { Endpoint, ISSUERS } from '../../http/endpoint.js';
import { Field } from '../../http/input/field.js';
import { text } from '../../http/input/text-forms.js';
import { KeyedDto } from '../../idempotency/key.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { KeyedRequests } from '../../books/keyed/keyed-requests.js';
import { addressFor, emailSettingsOf, queueMail, type QueuedMail } from './queue-mail.js';

export class SendDto extends KeyedDto {
  @Field(text, { example: 'erika@example.com', description: "The document's `recipient.email`, unless given." })
  @IsOptional()
  @IsEmail()
  to?: string;
}

export interface SendAnswer extends Pick<QueuedMail, 'invoiceId' | 'to' | 'messageId'>, IdempotencyFlags {
  /** Shows whether the mail server has taken the mail. */
  operationId: string;
}

const SEND: KeyedAction<SendDto> = {
  name: 'send',
  dto: SendDto,
  plan(request, { tenant, invoiceId }) {
    emailSettingsOf(tenant);
    return {
      async decide(book) {
        const { invoice } = await book.account(invoiceId);
        const to = addressFor(tenant, request.to ?? invoice.recipient.email);
        return { invoiceId, answer: queueMail(book, invoiceId, to, book.correlationId) };
      },
    };
  },
};

@Controller('v1/invoices')
export class SendController {
  constructor(private readonly keyed: KeyedRequests) {
    keyed.register(SEND);
  }

  @Post(':id/send')
  @Endpoint({
    summary: 'Queue a mail with the document, once per key',
    access: ISSUERS,
    body: SendDto,
    keyed: true,
    status: 201,
    answer: 'SendAnswer',
    problems: { 422: ['EMAIL_NOT_CONFIGURED', 'EMAIL_ADDRESS_MISSING'] },
  })
  send(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, SEND);
  }
}
