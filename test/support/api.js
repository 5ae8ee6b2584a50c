import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { OPERATOR_KEY } from './service.js';

export const SELLER = {
  name: 'Beispiel GmbH',
  street: 'Musterweg 1',
  postcode: '10115',
  city: 'Berlin',
  country: 'DE',
  vatId: 'DE123456789',
  taxNumber: '30/123/45678',
  email: 'rechnung@example.com',
  phone: '+49 30 1234567',
  contactName: 'Buchhaltung',
  iban: 'DE02120300000000202051',
  bic: 'BYLADEM1001',
  legalNotice: 'Amtsgericht Berlin HRB 1',
  smallBusiness: false,
  oss: false,
};

export const RECIPIENT = { name: 'Erika Muster', street: 'Heidestraße 17', postcode: '51147', city: 'Köln' };

export function line(fields = {}) {
  return { name: 'Jahreslizenz', quantity: 1, unitPriceCents: 5000, vatCategory: 'S', vatRatePercent: 19, ...fields };
}

/** The smallest request (59.50 EUR) under a new key, with `fields` laid over it. */
export function sale(fields = {}) {
  return { idempotencyKey: randomUUID(), issueDate: '2026-05-02', recipient: RECIPIENT, lines: [line()], ...fields };
}

/** Calls a service. A body that is a string or a buffer goes as it is. Answers are `{status, headers, body, text, bytes}`. */
export function apiAt(url, apiKey) {
  async function send(method, path, body, headers = {}) {
    const isRaw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isRaw ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = bytes.length > 0 && /json/.test(response.headers.get('content-type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(bytes.toString()) : undefined,
      get text() {
        return bytes.toString();
      },
    };
  }
  const api = {
    url,
    apiKey,
    send,
    get: (path, headers) => send('GET', path, undefined, headers),
    post: (path, body, headers) => send('POST', path, body, headers),
    put: (path, body) => send('PUT', path, body),
    patch: (path, body) => send('PATCH', path, body),
    delete: (path) => send('DELETE', path),
    /** The same key, at another instance. */
    at: (otherUrl) => apiAt(otherUrl, apiKey),
    /** A new key of the same tenant. */
    as: async (role) => apiAt(url, bodyOf(await api.post('/v1/api-keys', { role, name: role }), 201).apiKey),
    /** Issues `sale(fields)`, and returns the invoice. */
    issue: async (fields) => bodyOf(await api.post('/v1/invoices', sale(fields)), 201),
    /** Every item of a list. */
    async all(path) {
      const items = [];
      for (let cursor = ''; cursor !== null;) {
        const query = `${path.includes('?') ? '&' : '?'}limit=1000&cursor=${encodeURIComponent(cursor)}`;
        const page = bodyOf(await api.get(path + query));
        items.push(...page.data);
        cursor = page.nextCursor;
      }
      return items;
    },
  };
  return api;
}

/** The body of an answer that must have this status. */
export function bodyOf(answer, status = 200) {
  if (answer.status !== status)
    throw new Error(`Expected ${status}, got ${answer.status}: ${answer.text.slice(0, 2000)}`);
  return answer.body;
}

/** Creates a tenant. Returns its admin's API, with `tenantId`. */
export async function createTenant(url, { mode = 'live', seller = {} } = {}) {
  const request = { name: 'Test', mode, seller: { ...SELLER, ...seller } };
  const { id, apiKey } = bodyOf(await apiAt(url, OPERATOR_KEY).post('/v1/tenants', request), 201);
  return Object.assign(apiAt(url, apiKey), { tenantId: id });
}

/** Calls `probe` until it returns something truthy, and returns that. */
export async function eventually(probe, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Still not so after ${timeoutMs} ms: ${probe}`);
}
