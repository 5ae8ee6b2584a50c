import { SELLER } from '../../support/api.js';
import { ACCOUNT, ADMIN, byId, OPERATOR, PUBLIC, withBody } from '../roles.js';

export const ROUTES = {
  'GET /health': [PUBLIC],
  'GET /metrics': [OPERATOR],
  'POST /v1/tenants': [OPERATOR, withBody({ name: 'Beispiel Shop', mode: 'live', seller: SELLER })],
  'GET /v1/tenants': [OPERATOR],
  'PATCH /v1/tenants/{id}': [OPERATOR, byId('tenant', { requestsPerSecond: 5000 })],
  'POST /v1/tenants/{id}/api-keys': [OPERATOR, byId('tenant', { name: 'Replacement' })],

  'PATCH /v1/settings': [ACCOUNT, withBody({ datev: { adviserNumber: 1001, chart: 'SKR03' } })],
  'GET /v1/settings': [ACCOUNT],
  'GET /v1/settings/logo': [ACCOUNT],
  'POST /v1/api-keys': [ADMIN, withBody({ role: 'issuer', name: 'Shop' })],
  'GET /v1/api-keys': [ADMIN],
  'DELETE /v1/api-keys/{id}': [ADMIN, byId('apiKey')],
  'PUT /v1/series/{name}': [ADMIN, () => ({ path: { name: 'shop' }, body: { pattern: 'SHOP-{YY}-{N:5}' } })],
  'GET /v1/series': [ACCOUNT],
  'GET /v1/audit-log': [ACCOUNT],
};
