import { Controller, Delete, Get, Post } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ADMINS, Endpoint } from '../../http/endpoint.js';
import { IdParam } from '../../http/id-param.js';
import { BodyInput, QueryInput } from '../../http/input/input.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import { WebhookEndpointDto } from './webhook-endpoint.dto.js';
import { WebhookEndpoints, type NewWebhookEndpoint, type WebhookEndpointAnswer } from './webhook-endpoints.js';

export interface WebhookEndpointPage extends Page<WebhookEndpointAnswer> {}

@Controller('v1/webhook-endpoints')
export class WebhookEndpointsController {
  constructor(private readonly endpoints: WebhookEndpoints) {}

  @Post()
  @Endpoint({
    summary: 'Add a webhook endpoint',
    access: ADMINS,
    body: WebhookEndpointDto,
    status: 201,
    answer: 'NewWebhookEndpoint',
    problems: { 422: ['PRIVATE_TARGET', 'TOO_MANY_ENDPOINTS'] },
  })
  create(@CurrentCaller() caller: Caller, @BodyInput() endpoint: WebhookEndpointDto): Promise<NewWebhookEndpoint> {
    return this.endpoints.add(caller, endpoint);
  }

  @Get()
  @Endpoint({ summary: 'List webhook endpoints', access: ADMINS, query: PageQuery, answer: 'WebhookEndpointPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<WebhookEndpointPage> {
    return pageOf(await this.endpoints.list(tenantId, rowsFor(query), idCursor(query)), query, ({ id }) => id);
  }

  @Delete(':id')
  @Endpoint({ summary: 'Remove a webhook endpoint', access: ADMINS, status: 204 })
  remove(@CurrentCaller() caller: Caller, @IdParam('webhook endpoint') id: string): Promise<void> {
    return this.endpoints.remove(caller, id);
  }
}
