import { randomBytes } from 'node:crypto';
import { Controller, Delete, Get, Post } from '@nestjs/common';
import { ArrayNotEmpty, MaxLength } from 'class-validator';
import { MoreThan } from 'typeorm';
import { NIL } from 'uuid';
import { SecretBox } from '../../config/secret-box.js';
import { Database } from '../../database/database.js';
import { newId } from '../../database/ids.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ADMINS, Endpoint } from '../../http/endpoint.js';
import { IdParam } from '../../http/id-param.js';
import { Field } from '../../http/input/field.js';
import { BodyInput, QueryInput } from '../../http/input/input.js';
import { set } from '../../http/input/nested-forms.js';
import type { Form } from '../../http/input/reading.js';
import { choice, text } from '../../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import { notFound, Problem } from '../../http/problem.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { Outbound } from '../outbound.js';
import { hostOf } from '../private-addresses.js';
import { WEBHOOK_EVENTS, WebhookEndpoint, type WebhookEvent } from './webhook-endpoint.entity.js';

/** Each endpoint adds a row to every issuing transaction. */
const MAX_ENDPOINTS = 10;

const webAddress: Form<string> = {
  read(value, reading) {
    const given = text.read(value, reading);
    if (given === undefined) return undefined;
    const url = URL.parse(given);
    if (!url || !/^https?:$/.test(url.protocol)) return reading.refuse('Must be an https:// or http:// URL.');
    if (url.username || url.password) return reading.refuse('May hold no password. Check the signature instead.');
    return url.href;
  },
  schema: { type: 'string', format: 'uri' },
};

class WebhookEndpointDto {
  @Field(webAddress, { example: 'https://shop.example.com/hooks/einmal' }) @MaxLength(2000) url!: string;
  @Field(set(choice(WEBHOOK_EVENTS), 20), { example: ['invoice.issued'] }) @ArrayNotEmpty() events!: WebhookEvent[];
}

export interface WebhookEndpointAnswer extends Pick<WebhookEndpoint, 'id' | 'url' | 'events' | 'createdAt'> {}

export interface NewWebhookEndpoint extends WebhookEndpointAnswer {
  /** Verifies the signatures. It is shown only this once. */
  secret: string;
}

export interface WebhookEndpointPage extends Page<WebhookEndpointAnswer> {}

/** Changes go through `TenantsService.change`, so they hold for the very next document on every instance. */
@Controller('v1/webhook-endpoints')
export class WebhookEndpointsController {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly secrets: SecretBox,
    private readonly outbound: Outbound,
  ) {}

  @Post()
  @Endpoint({
    summary: 'Add a webhook endpoint',
    access: ADMINS,
    body: WebhookEndpointDto,
    status: 201,
    answer: 'NewWebhookEndpoint',
    problems: { 422: ['PRIVATE_TARGET', 'TOO_MANY_ENDPOINTS'] },
  })
  create(@CurrentCaller() caller: Caller, @BodyInput() { url, events }: WebhookEndpointDto) {
    const { tenantId } = caller;
    this.outbound.checkEntered(hostOf(new URL(url)), 'url');
    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    const sealedSecret = this.secrets.seal(tenantId, secret);
    const endpoint = { id: newId(), url, events, createdAt: new Date() };
    return this.tenants.change(tenantId, caller, async ({ manager, audit }): Promise<NewWebhookEndpoint> => {
      if ((await manager.countBy(WebhookEndpoint, { tenantId })) >= MAX_ENDPOINTS) {
        throw new Problem(422, 'TOO_MANY_ENDPOINTS', `A tenant can have ${MAX_ENDPOINTS} webhook endpoints.`);
      }
      await manager.insert(WebhookEndpoint, { ...endpoint, tenantId, sealedSecret });
      audit('webhookEndpoint.created', audited(endpoint));
      return { ...endpoint, secret };
    });
  }

  @Get()
  @Endpoint({ summary: 'List webhook endpoints', access: ADMINS, query: PageQuery, answer: 'WebhookEndpointPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<WebhookEndpointPage> {
    const endpoints = await this.database.manager.find(WebhookEndpoint, {
      select: { id: true, url: true, events: true, createdAt: true },
      where: { tenantId, id: MoreThan(idCursor(query) ?? NIL) },
      order: { id: 'ASC' },
      take: rowsFor(query),
    });
    return pageOf(endpoints, query, ({ id }) => id);
  }

  @Delete(':id')
  @Endpoint({ summary: 'Remove a webhook endpoint', access: ADMINS, status: 204 })
  remove(@CurrentCaller() caller: Caller, @IdParam('webhook endpoint') id: string): Promise<void> {
    const { tenantId } = caller;
    return this.tenants.change(tenantId, caller, async ({ manager, audit }) => {
      const endpoint = await manager.findOneBy(WebhookEndpoint, { id, tenantId });
      if (!endpoint) throw notFound('webhook endpoint');
      await manager.delete(WebhookEndpoint, { id });
      audit('webhookEndpoint.removed', audited(endpoint));
    });
  }
}

/** Many receivers keep a token in their path, and the audit log is read by more people than the endpoints are. */
function audited({ id, url, events }: WebhookEndpointAnswer) {
  return { id, origin: new URL(url).origin, events };
}
