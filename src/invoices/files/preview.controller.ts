import { Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { dayIn } from '../../domain/calendar.js';
import { draftInvoice } from '../../domain/draft-invoice.js';
import type { Draft } from '../../domain/invoice.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS } from '../../http/endpoint.js';
import { jsonOf, read } from '../../http/input/input.js';
import { patternFor } from '../../numbering/counters.js';
import { draftContextOf } from '../../tenants/settings.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { InvoiceDto } from '../invoice.dto.js';
import { Renderer } from './renderer.js';
import { FileQueue } from './file-queue.js';

export interface InvoicePreview extends Draft {
  status: 'draft';
}

@Controller('v1/invoices/preview')
export class PreviewController {
  constructor(
    private readonly tenants: TenantsService,
    private readonly renderer: Renderer,
    private readonly queue: FileQueue,
  ) {}

  @Post()
  @Endpoint({
    summary: 'Price an invoice without issuing it; with `Accept: application/pdf`, as a marked draft',
    access: ISSUERS,
    body: InvoiceDto,
    repeatable: true,
    answer: 'InvoicePreview',
    files: ['application/pdf'],
    problems: {
      422: ['RULE_VIOLATION', 'TOTAL_MISMATCH', 'XRECHNUNG_INCOMPLETE', 'PERIOD_CLOSED', 'SERIES_UNKNOWN'],
      503: ['TENANT_OVERLOADED'],
    },
  })
  async preview(@CurrentCaller() { tenantId }: Caller, @Res() reply: FastifyReply) {
    const { request } = reply;
    if (/application\/pdf/i.test(request.headers.accept ?? '')) {
      const render = async () => this.renderer.preview(tenantId, await this.draft(tenantId, request));
      const pdf = await this.queue.take(tenantId, render);
      reply.type('application/pdf').header('content-disposition', 'inline; filename="draft.pdf"').send(pdf);
    } else {
      reply.send({ status: 'draft', ...(await this.draft(tenantId, request)) } satisfies InvoicePreview);
    }
  }

  private async draft(tenantId: string, request: FastifyRequest): Promise<Draft> {
    const tenant = await this.tenants.get(tenantId);
    const { timeZone } = tenant.settings;
    const body = read(InvoiceDto, jsonOf(request), timeZone);
    const draft = draftInvoice(body, draftContextOf(tenant, dayIn(timeZone, Date.now())));
    // Throws for an unknown series or a closed period.
    patternFor(tenant, draft);
    return draft;
  }
}
