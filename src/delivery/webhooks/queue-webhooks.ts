import { newId } from '../../database/ids.js';
import type { Book } from '../../books/book.js';
import type { LedgerEvent } from '../../books/ledger-event.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { WebhookEndpoint, type WebhookEvent } from './webhook-endpoint.entity.js';

export const WEBHOOK = 'webhook';

/** The payload of a webhook's operation, whose lane is its endpoint. A document is read when it is sent. */
export interface QueuedWebhook {
  type: WebhookEvent;
  timestamp: string;
  invoiceId?: string;
  sale?: object;
}

/** The book's tenant is a new object after every change to its set-up, so an entry is never stale. */
const endpointsOf = new WeakMap<Tenant, WebhookEndpoint[]>();

export async function queueWebhooks(book: Book, events: LedgerEvent[]): Promise<void> {
  const { tenant, manager, now: timestamp } = book;
  const endpoints = endpointsOf.get(tenant) ?? (await manager.findBy(WebhookEndpoint, { tenantId: tenant.id }));
  endpointsOf.set(tenant, endpoints);
  for (const endpoint of endpoints) {
    for (const event of events) {
      const { type, correlationId } = event;
      if (!endpoint.events.includes(type)) continue;
      const subject = 'sale' in event ? { sale: event.sale } : { invoiceId: event.account.invoice.id };
      const payload: QueuedWebhook = { type, timestamp, ...subject };
      const { invoiceId } = payload;
      book.enqueue({ id: newId(), kind: WEBHOOK, lane: endpoint.id, payload, correlationId, invoiceId });
    }
  }
}
