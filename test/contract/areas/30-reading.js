import { byId, inMay, READ } from '../roles.js';

export const ROUTES = {
  'GET /v1/invoices': [READ, inMay],
  'GET /v1/invoices/{id}': [READ, byId('invoice')],
};
