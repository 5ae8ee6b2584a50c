import { byId, READ } from '../roles.js';

export const ROUTES = {
  'GET /v1/invoices/{id}/pdf': [READ, byId('invoice')],
  'GET /v1/invoices/{id}/xml': [READ, byId('invoice')],
};
