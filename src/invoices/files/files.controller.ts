import { Controller, Get, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import { XML_FORMATS, type FileFormat, type XmlFormat } from '../../documents/file-format.js';
import type { Invoice } from '../../domain/invoice.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ROLES } from '../../http/endpoint.js';
import { Field } from '../../http/input/field.js';
import { QueryInput } from '../../http/input/input.js';
import { choice } from '../../http/input/text-forms.js';
import { resolveInvoiceId } from '../../books/accounts.js';
import type { StoredText } from '../../books/stored-invoice.js';
import { InvoiceFiles, type InvoiceFile } from './invoice-files.js';
import { FileQueue } from './file-queue.js';

class XmlQuery {
  @Field(choice(XML_FORMATS), { default: 'zugferd' }) format?: XmlFormat;
}

@Controller('v1/invoices/:id')
export class FilesController {
  constructor(
    private readonly database: Database,
    private readonly files: InvoiceFiles,
    private readonly queue: FileQueue,
  ) {}

  @Get('pdf')
  @Endpoint({
    summary: 'Download a document as a ZUGFeRD PDF; always the same bytes',
    access: ROLES,
    files: ['application/pdf'],
    problems: { 503: ['TENANT_OVERLOADED'] },
  })
  async pdf(@CurrentCaller() { tenantId }: Caller, @Param('id') id: string, @Res() reply: FastifyReply) {
    send(reply, await this.find(tenantId, id, 'pdf'));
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
    send(reply, await this.find(tenantId, id, format));
  }

  private find(tenantId: string, idOrNumber: string, format: FileFormat): Promise<InvoiceFile> {
    return this.queue.take(tenantId, async () => {
      const id = await resolveInvoiceId(this.database.manager, tenantId, idOrNumber);
      const [row] = await this.database.query<StoredText>('SELECT document FROM invoices WHERE id = $1', [id]);
      return this.files.get(tenantId, JSON.parse(row!.document) as Invoice, format);
    });
  }
}

function send(reply: FastifyReply, { name, contentType, bytes, sha256 }: InvoiceFile): void {
  // A number in the URL names another file for each tenant, so a cache must ask every time.
  reply.header('etag', `"${sha256}"`).header('cache-control', 'private, no-cache');
  const known = reply.request.headers['if-none-match'];
  if (known === '*' || known?.includes(`"${sha256}"`)) reply.status(304).send();
  else reply.type(contentType).header('content-disposition', `attachment; filename="${name}"`).send(bytes);
}
