import { Controller, Post, Req } from '@nestjs/common';
import { isUUID } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { Endpoint } from '../../http/endpoint.js';
import { jsonOf } from '../../http/input/input.js';
import { Problem } from '../../http/problem.js';
import { Connections, type Connection } from '../connection/connections.js';
import { saleWork } from '../work/work.js';
import { Inbox } from './inbox.js';
import { isSignedBy, workFor } from './read-event.js';

export interface WebhookAnswer {
  /** False for an event that needs no work: another type, the other mode, or a connected account's. */
  stored: boolean;
}

type WebhookRequest = FastifyRequest<{ Params: { tenantId: string } }>;

@Controller('v1/stripe/webhook')
export class WebhookController {
  constructor(
    private readonly connections: Connections,
    private readonly inbox: Inbox,
  ) {}

  @Post(':tenantId')
  @Endpoint({
    summary: "Receive one of Stripe's events",
    description: "The body is Stripe's event, exactly as it was signed.",
    headers: { 'Stripe-Signature': 'Set by Stripe.' },
    access: 'public',
    answer: 'WebhookAnswer',
    problems: { 400: ['STRIPE_SIGNATURE_INVALID'] },
  })
  async receive(@Req() request: WebhookRequest): Promise<WebhookAnswer> {
    const { tenantId, livemode } = await this.signer(request);
    const work = workFor(jsonOf(request), livemode);
    if (work) await this.inbox.store(tenantId, saleWork(work, request.id));
    return { stored: work !== undefined };
  }

  /** Every failure gets the same answer, which does not even tell whether the tenant exists. */
  private async signer({ params, headers, body }: WebhookRequest): Promise<Connection> {
    const tenantId = params.tenantId.toLowerCase();
    const header = headers['stripe-signature'];
    if (typeof header === 'string' && Buffer.isBuffer(body)) {
      const recent = this.connections.peek(tenantId);
      if (recent && isSignedBy(recent.webhookSecrets, body, header)) return recent;
      // The secret may have been added through another instance a moment ago.
      const current = isUUID(tenantId) ? await this.connections.find(tenantId) : undefined;
      if (current && isSignedBy(current.webhookSecrets, body, header)) return current;
    }
    throw new Problem(400, 'STRIPE_SIGNATURE_INVALID', 'The signature is missing, too old or wrong.');
  }
}
