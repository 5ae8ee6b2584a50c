import { byId, inMay, READ } from '../roles.js';

export const ROUTES = {
  'GET /v1/invoices': [READ, inMay],
  'GET /v1/invoice-totals': [READ, () => ({ query: { paymentStatus: 'unpaid' } })],
  'GET /v1/overview': [READ, () => ({ query: { year: 2026 } })],
  'GET /v1/suggestions/recipients': [READ, () => ({ query: { q: 'erika' } })],
  'GET /v1/suggestions/lines': [READ, () => ({ query: { q: 'lizenz' } })],
  'GET /v1/invoices/{id}': [READ, byId('invoice')],
};
