import { RECIPIENT } from '../../support/api.js';
import { ACCOUNT, ADMIN, byId, inMay, ISSUE, MAY, PUBLIC, READ, withBody } from '../roles.js';

export const ROUTES = {
  'PUT /v1/stripe': [ADMIN, ({ stripe }) => ({ body: stripe })],
  'GET /v1/stripe': [ACCOUNT],
  'POST /v1/stripe/webhook/{tenantId}': [PUBLIC, ({ tenant, event }) => ({ path: { tenantId: tenant }, ...event })],
  'GET /v1/stripe/sales': [READ],
  'GET /v1/stripe/sales/{id}': [READ, byId('sale')],
  'POST /v1/stripe/sales/{id}/retry': [ISSUE, byId('sale', { recipient: RECIPIENT })],
  'POST /v1/stripe/sales/{id}/dismiss': [ISSUE, byId('sale')],
  'POST /v1/stripe/sync': [ISSUE, withBody(MAY)],

  'GET /v1/reports/stripe': [ACCOUNT, inMay],
};
