import { Controller, Delete, Get, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CurrentCaller, type Caller } from '../../../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../../../http/endpoint.js';
import { BodyInput, QueryInput } from '../../../http/input/input.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../../../http/page.js';
import { LinkDto } from './link.dto.js';
import { Links, type Link, type NewLink } from './links.js';

export interface LinkPage extends Page<Link> {}

/** The URL is the secret: nothing may keep it, list it or pass it on. */
const PRIVATE = { 'cache-control': 'no-store', 'x-robots-tag': 'noindex, nofollow', 'referrer-policy': 'no-referrer' };

@Controller('v1')
export class LinksController {
  constructor(private readonly links: Links) {}

  @Post('invoices/:id/links')
  @Endpoint({
    summary: "Make a link that opens a document's PDF without a key",
    access: ISSUERS,
    body: LinkDto,
    status: 201,
    answer: 'NewLink',
  })
  create(@CurrentCaller() { tenantId }: Caller, @Param('id') id: string, @BodyInput() body: LinkDto): Promise<NewLink> {
    return this.links.create(tenantId, id, body.expiresAt);
  }

  @Get('invoices/:id/links')
  @Endpoint({ summary: "List a document's links, newest first", access: ROLES, query: PageQuery, answer: 'LinkPage' })
  async list(
    @CurrentCaller() { tenantId }: Caller,
    @Param('id') id: string,
    @QueryInput() query: PageQuery,
  ): Promise<LinkPage> {
    return pageOf(await this.links.list(tenantId, id, rowsFor(query), idCursor(query)), query, (link) => link.id);
  }

  @Delete('invoices/:id/links/:linkId')
  @Endpoint({ summary: 'Make a link stop working', access: ISSUERS, status: 204 })
  delete(@CurrentCaller() { tenantId }: Caller, @Param('id') id: string, @Param('linkId') linkId: string) {
    return this.links.delete(tenantId, id, linkId);
  }

  @Get('links/:token')
  @Endpoint({
    summary: "Open a document's PDF by its link",
    access: 'public',
    files: ['application/pdf'],
    problems: { 429: ['RATE_LIMITED'], 503: ['TENANT_OVERLOADED'] },
  })
  async open(@Param('token') token: string, @Res() reply: FastifyReply) {
    reply.headers(PRIVATE);
    const { name, contentType, bytes } = await this.links.open(token, reply.request.ip);
    reply.type(contentType).header('content-disposition', `inline; filename="${name}"`).send(bytes);
  }
}
