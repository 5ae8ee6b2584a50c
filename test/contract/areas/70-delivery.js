import { ADMIN, byId, ISSUE, READ } from '../roles.js';

export const ROUTES = {
  'POST /v1/invoices/{id}/send': [ISSUE, byId('invoice', { idempotencyKey: 'copy-1', to: 'erika@example.com' })],
  'POST /v1/webhook-endpoints': [ADMIN, ({ hookUrl }) => ({ body: { url: hookUrl, events: ['invoice.issued'] } })],
  'GET /v1/webhook-endpoints': [ADMIN],
  'DELETE /v1/webhook-endpoints/{id}': [ADMIN, byId('endpoint')],
  'GET /v1/hold': [READ],
  'POST /v1/tenants/{id}/resume': [[...ADMIN, 'operator'], byId('tenant', { lastNumbers: ['RE-2026-1'] })],
};
