import { byId, ISSUE, READ } from '../roles.js';

export const ROUTES = {
  'GET /v1/idempotency-keys': [READ, () => ({ query: { correlationId: 'checkout-7f3a' } })],
  'GET /v1/idempotency-keys/{key}': [READ, () => ({ path: { key: 'order-1000' } })],
  'GET /v1/operations': [READ, () => ({ query: { kind: 'request' } })],
  'GET /v1/operations/{id}': [READ, byId('succeeded')],
  'POST /v1/operations/{id}/retry': [ISSUE, byId('failed')],
};
