import { ADMIN, byId, ISSUE } from '../roles.js';

export const ROUTES = {
  'POST /v1/invoices/{id}/send': [ISSUE, byId('invoice', { idempotencyKey: 'copy-1', to: 'erika@example.com' })],
  'POST /v1/webhook-endpoints': [ADMIN, ({ hookUrl }) => ({ body: { url: hookUrl, events: ['invoice.issued'] } })],
  'GET /v1/webhook-endpoints': [ADMIN],
  'DELETE /v1/webhook-endpoints/{id}': [ADMIN, byId('endpoint')],
};
