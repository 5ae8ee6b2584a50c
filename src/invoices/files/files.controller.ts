import { Controller, Get, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { XML_FORMATS, type XmlFormat } from '../../documents/file-format.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ROLES } from '../../http/endpoint.js';
import { Field } from '../../http/input/field.js';
import { QueryInput } from '../../http/input/input.js';
import { choice } from '../../http/input/text-forms.js';
import { InvoiceFiles } from './invoice-files.js';
import { sendFile } from './send-file.js';

class XmlQuery {
  @Field(choice(XML_FORMATS), { default: 'zugferd' }) format?: XmlFormat;
}

@Controller('v1/invoices/:id')
export class FilesController {
  constructor(private readonly files: InvoiceFiles) {}

  @Get('pdf')
  @Endpoint({
    summary: 'Download a document as a ZUGFeRD PDF; always the same bytes',
    access: ROLES,
    files: ['application/pdf'],
    problems: { 503: ['TENANT_OVERLOADED'] },
  })
  async pdf(@CurrentCaller() { tenantId }: Caller, @Param('id') id: string, @Res() reply: FastifyReply) {
    sendFile(reply, await this.files.download(tenantId, id, 'pdf'));
  }

  @Get('xml')
  @Endpoint({
    summary: 'Download a document as ZUGFeRD XML or as an XRechnung; always the same bytes',
    access: ROLES,
    query: XmlQuery,
    files: ['application/xml'],
    problems: { 422: ['XRECHNUNG_INCOMPLETE'], 503: ['TENANT_OVERLOADED'] },
  })
  async xml(
    @CurrentCaller() { tenantId }: Caller,
    @Param('id') id: string,
    @QueryInput() { format = 'zugferd' }: XmlQuery,
    @Res() reply: FastifyReply,
  ) {
    sendFile(reply, await this.files.download(tenantId, id, format));
  }
}
