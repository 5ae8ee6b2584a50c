import { randomUUID } from 'node:crypto';
import { bodyOf, RECIPIENT } from '../support/api.js';

export const VIENNA = { ...RECIPIENT, postcode: '1010', city: 'Wien', country: 'AT' };

/** Posts to a route on a document, under a new key. */
export const postOn = (api, { id }, route, body) =>
  api.post(`/v1/invoices/${id}/${route}`, { idempotencyKey: randomUUID(), ...body });

export const stateOf = async (api, { id }) => bodyOf(await api.get(`/v1/invoices/${id}`)).state;
export const subjectsOf = async (api, kind) =>
  (await api.all(`/v1/attention?kind=${kind}`)).map(({ subject }) => subject);
export const refusal = ({ status, body }) => [status, body.code, body.errors?.[0].path];
export const paid = (amountCents, more) => ({ amountCents, method: 'transfer', paidOn: '2026-05-02', ...more });
