import { Controller, Post, Req, type Type } from '@nestjs/common';
import { isUUID } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { Endpoint } from '../../http/endpoint.js';
import { Problem } from '../../http/problem.js';
import { MIB } from '../../http/server.js';
import { Connections } from '../connection/connections.js';
import { codeOf, type Connection, type Delivery, type SourceSpec } from '../source.js';
import { Inbox } from '../work/inbox.js';
import { saleWork } from '../work/work.js';

export interface WebhookAnswer {
  /** False for an event that needs no work, such as one of another type or a test notification. */
  stored: boolean;
}

type WebhookRequest = FastifyRequest<{ Params: { tenantId: string } }>;

export function webhookController(spec: SourceSpec): Type {
  const { name, title } = spec;
  const invalid = codeOf(name, 'SIGNATURE_INVALID');

  @Controller(`v1/${name}/webhook`)
  class WebhookController {
    constructor(
      private readonly connections: Connections,
      private readonly inbox: Inbox,
    ) {}

    @Post(':tenantId')
    @Endpoint({
      summary: `Receive one of ${title}'s events`,
      description: `The body is ${title}'s event, exactly as it was signed.`,
      headers: { [spec.signatureHeader]: `Set by ${title}.` },
      access: 'public',
      answer: 'WebhookAnswer',
      problems: { 400: [invalid] },
      // A shop sends the whole order, and counts each refusal towards switching the webhook off.
      bodyLimit: spec.isShop ? 4 * MIB : undefined,
    })
    async receive(@Req() { id, params, headers, body }: WebhookRequest): Promise<WebhookAnswer> {
      const source = this.connections.sourceOf(spec);
      const delivery = { headers, body: Buffer.isBuffer(body) ? body : Buffer.alloc(0) };
      if (source.isPing?.(delivery)) return { stored: false };
      const connection = await this.signer(params.tenantId.toLowerCase(), delivery);
      const lead = source.leadOf(connection, delivery);
      if (lead) await this.inbox.store(connection.tenantId, saleWork(name, lead, id));
      return { stored: lead !== undefined };
    }

    /** Every failure gets the same answer, which does not even tell whether the tenant exists. */
    private async signer(tenantId: string, delivery: Delivery): Promise<Connection> {
      const source = this.connections.sourceOf(spec);
      const recent = this.connections.peek(tenantId, name);
      if (recent && source.isSigned(recent, delivery)) return recent;
      // The secret may have been added through another instance a moment ago.
      const current = isUUID(tenantId) ? await this.connections.find(tenantId, name) : undefined;
      if (current && source.isSigned(current, delivery)) return current;
      throw new Problem(400, invalid, 'The signature is missing, too old or wrong.');
    }
  }
  return WebhookController;
}
