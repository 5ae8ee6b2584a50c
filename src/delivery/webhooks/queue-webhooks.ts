import type { Book } from '../../books/book.js';
import type { LedgerEvent } from '../../books/ledger-event.js';
import { newId } from '../../database/ids.js';
import type { NewOperation } from '../../operations/operation.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { WebhookEndpoint, type WebhookEvent } from './webhook-endpoint.entity.js';

export const WEBHOOK = 'webhook';
/** The kind of matter. There is one for an endpoint, however many of its webhooks have failed. */
export const WEBHOOK_FAILED = 'webhookFailed';

/** The payload of a webhook's operation, whose lane is its endpoint. It has either a document's id or its `data`. */
export interface QueuedWebhook {
  type: WebhookEvent;
  timestamp: string;
  /** The document is read when the webhook is sent. */
  invoiceId?: string;
  data?: object;
}

/** The book's tenant is a new object after every change to its set-up, so an entry is never stale. */
const endpointsOf = new WeakMap<Tenant, WebhookEndpoint[]>();

export async function queueWebhooks(book: Book, events: LedgerEvent[]): Promise<void> {
  const { tenant, manager, now: timestamp } = book;
  const endpoints = endpointsOf.get(tenant) ?? (await manager.findBy(WebhookEndpoint, { tenantId: tenant.id }));
  endpointsOf.set(tenant, endpoints);
  if (endpoints.length === 0) return;
  for (const event of events) {
    const subject = 'sale' in event ? { data: event.sale } : { invoiceId: event.account.invoice.id };
    const payload = { type: event.type, timestamp, ...subject };
    for (const webhook of webhooksFor(endpoints, payload, event.correlationId)) book.enqueue(webhook);
  }
}

/** An operation for each endpoint that wants the event. */
export function webhooksFor(
  endpoints: WebhookEndpoint[],
  payload: QueuedWebhook,
  correlationId: string,
): NewOperation[] {
  return endpoints
    .filter(({ events }) => events.includes(payload.type))
    .map(({ id: lane }) => ({
      id: newId(),
      kind: WEBHOOK,
      lane,
      payload,
      correlationId,
      invoiceId: payload.invoiceId,
    }));
}
