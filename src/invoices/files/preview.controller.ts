import { Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Draft } from '../../domain/invoice.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS } from '../../http/endpoint.js';
import { jsonOf } from '../../http/input/input.js';
import { MIB } from '../../http/server.js';
import { InvoiceDto } from '../invoice.dto.js';
import { InvoicesService } from '../invoices.service.js';
import { Renderer } from './renderer.js';
import { FileQueue } from './file-queue.js';

export interface InvoicePreview extends Draft {
  status: 'draft';
}

@Controller('v1/invoices/preview')
export class PreviewController {
  constructor(
    private readonly invoices: InvoicesService,
    private readonly renderer: Renderer,
    private readonly queue: FileQueue,
  ) {}

  @Post()
  @Endpoint({
    summary: 'Price an invoice without issuing it; with `Accept: application/pdf`, as a marked draft',
    access: ISSUERS,
    body: InvoiceDto,
    bodyLimit: 16 * MIB,
    repeatable: true,
    answer: 'InvoicePreview',
    files: ['application/pdf'],
    problems: {
      422: ['RULE_VIOLATION', 'TOTAL_MISMATCH', 'XRECHNUNG_INCOMPLETE', 'PERIOD_CLOSED', 'SERIES_UNKNOWN'],
      503: ['TENANT_OVERLOADED'],
    },
  })
  async preview(@CurrentCaller() caller: Caller, @Res() reply: FastifyReply) {
    const { tenantId } = caller;
    const draft = await this.invoices.preview(caller, jsonOf(reply.request));
    if (/application\/pdf/i.test(reply.request.headers.accept ?? '')) {
      const pdf = await this.queue.take(tenantId, () => this.renderer.preview(tenantId, draft));
      reply.type('application/pdf').header('content-disposition', 'inline; filename="draft.pdf"').send(pdf);
    } else {
      reply.send({ status: 'draft', ...draft } satisfies InvoicePreview);
    }
  }
}
