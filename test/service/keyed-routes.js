import { randomUUID } from 'node:crypto';
import { bodyOf, eventually, line, RECIPIENT } from '../support/api.js';

const INVOICE = { issueDate: '2026-05-02', recipient: RECIPIENT, lines: [line()] };

/** The routes that take a key and need no set-up: its data, other data, and how many documents it adds. */
export const KEYED_ROUTES = [
  { route: '/v1/invoices', data: INVOICE, other: { note: 'Other' }, documents: 1 },
  {
    route: '/v1/credit-notes',
    data: { ...INVOICE, corrects: { number: 'ALT-7', issueDate: '2025-11-03' } },
    other: { note: 'Other' },
    documents: 1,
  },
  { route: '/v1/invoices/{id}/cancellation', data: { reason: 'Returned' }, other: { reason: 'Other' }, documents: 1 },
  { route: '/v1/invoices/{id}/credit-notes', data: { grossCents: 1190 }, other: { grossCents: 119 }, documents: 1 },
  { route: '/v1/invoices/{id}/replacement', data: { note: 'Corrected' }, other: { note: 'Other' }, documents: 2 },
  {
    route: '/v1/invoices/{id}/payments',
    data: { amountCents: 1000, method: 'transfer' },
    other: { amountCents: 2000 },
    documents: 0,
  },
];

const REJECT = { 'idempotency-replay': 'reject' };

/** How each contract carries its key. */
const CONTRACTS = {
  body: (key) => [{ idempotencyKey: key }, {}],
  header: (key) => [{}, { 'idempotency-key': key }],
  'reject, key in the body': (key) => [{ idempotencyKey: key }, REJECT],
  'reject, key in the header': (key) => [{}, { 'idempotency-key': key, ...REJECT }],
};

/** Issues an invoice for the route to work on, and returns the way to call the route under one key. */
export async function keyedCall(api, { route, data }, contract, key = randomUUID()) {
  const path = route.replace('{id}', (await api.issue()).id);
  const [keyField, keyHeaders] = CONTRACTS[contract](key);
  return ({ at = api, fields, headers } = {}) =>
    at.post(path, { ...keyField, ...data, ...fields }, { ...keyHeaders, ...headers });
}

/** The operation of a 202 answer, once it has one of these statuses. */
export function operationOf(api, accepted, statuses = ['succeeded', 'failed']) {
  const { operationId } = bodyOf(accepted, 202);
  return eventually(async () => {
    const operation = bodyOf(await api.get(`/v1/operations/${operationId}`));
    return statuses.includes(operation.status) && operation;
  });
}
