import { randomUUID } from 'node:crypto';
import { bodyOf, line } from '../support/api.js';

export const CREDITOR = { creditorId: 'DE98ZZZ09999999999' };
export const MANDATE = { mandateId: 'M-1', signedOn: '2026-01-15', iban: 'DE89370400440532013000' };

export const today = () => Temporal.Now.plainDateISO('Europe/Berlin');
export const inDays = (days) => today().add({ days }).toString();

/** An invoice of 119.00 EUR, or of `net` cents and their VAT. */
export const bill = (api, fields = {}, net = 10_000) =>
  api.issue({ lines: [line({ unitPriceCents: net })], ...fields });

export const upload = async (api, file, query = '') => bodyOf(await api.post(`/v1/bank-statements${query}`, file));
export const keyed = (api, path, body) => api.post(`/v1/${path}`, { idempotencyKey: randomUUID(), ...body });
export const stateOf = async (api, { id }) => bodyOf(await api.get(`/v1/invoices/${id}`)).state;
export const openCentsOf = (api, ...invoices) =>
  Promise.all(invoices.map(async (one) => (await stateOf(api, one)).openCents));
/** Oldest first. */
export const transactionsOf = async (api) => (await api.all('/v1/bank-transactions')).reverse();
export const verdictsOf = async (api) =>
  (await transactionsOf(api)).map(({ status, reason }) => `${status} ${reason ?? ''}`.trim());
export const mattersOf = (api, kind) => api.all(`/v1/attention?kind=${kind}`);
export const pay = async (api, { id }, amountCents, paidOn, method = 'transfer') =>
  bodyOf(await keyed(api, `invoices/${id}/payments`, { amountCents, method, paidOn }), 201);

/** Numbers from 0 to 1, the same on every run. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
