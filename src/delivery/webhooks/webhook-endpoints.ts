import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import { Attention } from '../../attention/attention.js';
import { SecretBox } from '../../config/secret-box.js';
import { newId } from '../../database/ids.js';
import type { Caller } from '../../http/caller.js';
import { notFound, Problem } from '../../http/problem.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { Outbound } from '../outbound.js';
import { hostOf } from '../private-addresses.js';
import { WEBHOOK_FAILED } from './queue-webhooks.js';
import type { WebhookEndpointDto } from './webhook-endpoint.dto.js';
import { WebhookEndpoint } from './webhook-endpoint.entity.js';

/** Each endpoint adds a row to every issuing transaction. */
const MAX_ENDPOINTS = 10;

export interface WebhookEndpointAnswer extends Pick<WebhookEndpoint, 'id' | 'url' | 'events' | 'createdAt'> {}

export interface NewWebhookEndpoint extends WebhookEndpointAnswer {
  /** Verifies the signatures. It is shown only this once. */
  secret: string;
}

/** Changes go through `TenantsService.change`, so they hold for the very next document on every instance. */
@Injectable()
export class WebhookEndpoints {
  constructor(
    @InjectRepository(WebhookEndpoint) private readonly rows: Repository<WebhookEndpoint>,
    private readonly tenants: TenantsService,
    private readonly secrets: SecretBox,
    private readonly outbound: Outbound,
    private readonly attention: Attention,
  ) {}

  add(caller: Caller, { url, events }: WebhookEndpointDto): Promise<NewWebhookEndpoint> {
    const { tenantId } = caller;
    this.outbound.checkEntered(hostOf(new URL(url)), 'url');
    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    const sealedSecret = this.secrets.seal(tenantId, secret);
    const endpoint = { id: newId(), url, events, createdAt: new Date() };
    return this.tenants.change(tenantId, caller, async ({ manager, audit }) => {
      const rows = manager.withRepository(this.rows);
      if ((await rows.countBy({ tenantId })) >= MAX_ENDPOINTS) {
        throw new Problem(422, 'TOO_MANY_ENDPOINTS', `A tenant can have ${MAX_ENDPOINTS} webhook endpoints.`);
      }
      await rows.insert({ ...endpoint, tenantId, sealedSecret });
      audit('webhookEndpoint.created', audited(endpoint));
      return { ...endpoint, secret };
    });
  }

  list(tenantId: string, take: number, after?: string): Promise<WebhookEndpointAnswer[]> {
    return this.rows.find({
      select: { id: true, url: true, events: true, createdAt: true },
      where: { tenantId, ...(after && { id: MoreThan(after) }) },
      order: { id: 'ASC' },
      take,
    });
  }

  remove(caller: Caller, id: string): Promise<void> {
    const { tenantId } = caller;
    return this.tenants.change(tenantId, caller, async ({ manager, audit }) => {
      const rows = manager.withRepository(this.rows);
      const endpoint = await rows.findOneBy({ id, tenantId });
      if (!endpoint) throw notFound('webhook endpoint');
      await rows.delete({ id });
      await this.attention.settle(tenantId, WEBHOOK_FAILED, [id], manager);
      audit('webhookEndpoint.removed', audited(endpoint));
    });
  }
}

/** Many receivers keep a token in their path, and the audit log is read by more people than the endpoints are. */
function audited({ id, url, events }: WebhookEndpointAnswer) {
  return { id, origin: new URL(url).origin, events };
}
