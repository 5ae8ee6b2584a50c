import { bodyOf } from '../../support/api.js';
import { byId, ISSUE, PUBLIC, READ } from '../roles.js';

export async function furnish({ api, ids }) {
  const link = async () => bodyOf(await api.post(`/v1/invoices/${ids.invoice}/links`, {}), 201);
  return {
    links: await Promise.all(Array.from({ length: 12 }, link)),
    linkToken: (await link()).url.split('/').at(-1),
  };
}

export const ROUTES = {
  'GET /v1/invoices/{id}/pdf': [READ, byId('invoice')],
  'GET /v1/invoices/{id}/xml': [READ, byId('invoice')],
  'POST /v1/invoices/{id}/links': [ISSUE, byId('invoice', { expiresAt: '2099-12-31T23:00:00Z' })],
  'GET /v1/invoices/{id}/links': [READ, byId('invoice')],
  'DELETE /v1/invoices/{id}/links/{linkId}': [
    ISSUE,
    (ids) => ({ path: { id: ids.invoice, linkId: ids.links[0].id }, onSuccess: () => ids.links.shift() }),
  ],
  'GET /v1/links/{token}': [PUBLIC, (ids) => ({ path: { token: ids.linkToken } })],
};
