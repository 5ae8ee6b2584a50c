import { Injectable } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import type { EntityManager } from 'typeorm';
import { Attention } from '../../attention/attention.js';
import { SecretBox } from '../../config/secret-box.js';
import { Database } from '../../database/database.js';
import { Problem, type ProblemBody } from '../../http/problem.js';
import { Books } from '../../books/books.js';
import { invoiceJson, type StoredText } from '../../books/stored-invoice.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import { MAX_ATTEMPTS, Outbound, refused, undelivered } from '../outbound.js';
import { hostOf } from '../private-addresses.js';
import { post } from './post.js';
import { queueWebhooks, WEBHOOK, WEBHOOK_FAILED, type QueuedWebhook } from './queue-webhooks.js';
import { WebhookEndpoint } from './webhook-endpoint.entity.js';

const TIMEOUT_SECONDS = 15;
const LONGEST_RETRY_AFTER_SECONDS = 3600;

const ENDPOINT_AND_DOCUMENT = `
  SELECT url, sealed_secret AS "sealedSecret", document, hash
  FROM webhook_endpoints endpoint LEFT JOIN invoices ON invoices.id = $2 WHERE endpoint.id = $1`;

const FAILED_OF_ENDPOINT = `SELECT FROM operations WHERE tenant_id = $1 AND status = 'failed' AND lane = $2 LIMIT 1`;

/** Sends queued webhooks, signed as Standard Webhooks. Each endpoint is a lane, so one that hangs holds up no other. */
@Injectable()
export class WebhookSender {
  constructor(
    private readonly database: Database,
    private readonly secrets: SecretBox,
    private readonly outbound: Outbound,
    private readonly attention: Attention,
    books: Books,
    worker: OperationWorker,
  ) {
    books.listeners.push(queueWebhooks);
    worker.register<QueuedWebhook>({
      kind: WEBHOOK,
      concurrency: 1000,
      perLane: 10,
      maxAttempts: MAX_ATTEMPTS,
      run: (operation) => this.send(operation),
      onFailed: (manager, operation, problem) => this.giveUp(manager, operation, problem),
    });
    // A dismissed entry would stay, and hide the endpoint's later failures.
    attention.onDismiss.set(WEBHOOK_FAILED, ({ tenantId }, { key }) =>
      attention.settle(tenantId, WEBHOOK_FAILED, [key]),
    );
  }

  private async send({ id, tenantId, lane: endpointId, lease, payload }: Claimed<QueuedWebhook>): Promise<Ending> {
    const { type, timestamp, invoiceId } = payload;
    const [found] = await this.database.query<StoredText & { url: string; sealedSecret: string }>(
      ENDPOINT_AND_DOCUMENT,
      [endpointId, invoiceId],
    );
    if (!found) throw new Problem(410, 'ENDPOINT_REMOVED', 'The webhook endpoint has been removed.');

    const data = payload.data ? JSON.stringify(payload.data) : invoiceJson(found);
    const body = Buffer.from(`{"type":"${type}","timestamp":"${timestamp}","data":${data}}`);
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'einmal',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(this.secrets.open(tenantId, found.sealedSecret)).sign(id, now, body),
    };
    const url = new URL(found.url);
    const answer = await this.outbound.call(hostOf(url), TIMEOUT_SECONDS, (guard) => post(url, headers, body, guard));

    const status = answer.statusCode ?? 0;
    if (status >= 200 && status < 300) {
      if (lease > 1) await this.settleUnlessOthersFailed(tenantId, endpointId);
      return { status: 'succeeded', result: { endpointId, type } };
    }
    const detail = `${url.host} answered ${status}.${status >= 300 && status < 400 ? ' No redirect is followed.' : ''}`;
    if (status === 410) throw refused(detail);
    const retryAfter = Math.min(Number(answer.headers['retry-after']), LONGEST_RETRY_AFTER_SECONDS);
    throw undelivered(detail, retryAfter || undefined);
  }

  private async giveUp(manager: EntityManager, { id, tenantId, lane: endpointId }: Claimed, problem: ProblemBody) {
    const endpoint = await manager.findOneBy(WebhookEndpoint, { id: endpointId });
    if (!endpoint) return;
    const subject = { endpointId, host: new URL(endpoint.url).host, operationId: id, cause: problem.detail };
    const detail = `Webhooks to ${subject.host} were given up. ${problem.detail} Retry their operations, or remove the endpoint.`;
    await this.attention.raise(tenantId, [{ kind: WEBHOOK_FAILED, key: endpointId, detail, subject }], manager);
  }

  private async settleUnlessOthersFailed(tenantId: string, endpointId: string): Promise<void> {
    const others = await this.database.query(FAILED_OF_ENDPOINT, [tenantId, endpointId]);
    if (others.length === 0) await this.attention.settle(tenantId, WEBHOOK_FAILED, [endpointId]);
  }
}
