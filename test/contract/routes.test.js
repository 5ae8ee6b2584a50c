import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import yauzl from 'yauzl';
import { csv, transfer } from '../payments/files.js';
import { CREDITOR, inDays, MANDATE, upload } from '../payments/shop.js';
import { apiAt, bodyOf, createTenant, line, sale, SELLER } from '../support/api.js';
import { addPerson } from '../support/people.js';
import { OPERATOR_KEY } from '../support/service.js';
import { furnish as connectShops } from './areas/50-sources.js';
import { prepareStranger } from './areas/60-getting-paid.js';
import { document, expectDocumented, faultsOf, operations } from './open-api.js';
import { recording, recordProblem, recordSuccess, saveRecording } from './recording.js';
import { requestOf, rolesOf, ROUTES } from './routes.js';
import { addRemovables, addStripeSale, call, furnishTenant, setUpTenant, startWorld } from './world.js';

// The tests build on one another: each walks all routes on the same tenant.
const routes = Object.keys(ROUTES);
const ofTenants = routes.filter((route) => rolesOf(route).includes('admin'));
const keyed = routes.filter((route) => operations[route].responses[504]);
const reads = ofTenants.filter((route) => route.startsWith('GET'));
const formatsOf = (route) => operations[route].parameters.find(({ name }) => name === 'format')?.schema.enum;

let world, admin, ids, callers;
beforeAll(async () => {
  world = await startWorld();
  ({ api: admin, ids } = await furnishTenant(world));
  const [operator, anyone] = [apiAt(admin.url, OPERATOR_KEY), apiAt(admin.url)];
  callers = {
    admin,
    issuer: await admin.as('issuer'),
    accountant: await admin.as('accountant'),
    operator,
    public: anyone,
  };
});
afterAll(async () => {
  await world?.stop();
  if (process.env.RECORD_EXAMPLES) await saveRecording();
});

/** Sends a route's request with `changes`, by default with a key that may. */
async function send(route, changes = {}, api = callers[rolesOf(route)[0]]) {
  const request = requestOf(route, ids);
  const body = changes.file ?? (changes.body ? { ...request.body, ...changes.body } : request.body);
  const answer = await call(api, route, { ...request, ...changes, body });
  // A link that works once is then used up, and the next request needs another.
  if (answer.status < 300) request.onSuccess?.();
  return answer;
}

function expectProblem(answer, status, code, label) {
  expect([answer.status, answer.body?.code], label).toEqual([status, code]);
  recordProblem(answer);
}

test('the server serves the document, and has no route that it lacks but for its pages', async () => {
  expect(bodyOf(await callers.public.get('/openapi.json'))).toEqual(document);
  const served = [...world.service.log().matchAll(/^route (?!HEAD)(.+)$/gm)]
    .map(([, route]) => route.replace(/:(\w+)/g, '{$1}'))
    .filter((route) => !/^GET \/(docs|console|openapi\.json$|$)/.test(route));
  expect(served.sort()).toEqual(Object.keys(operations).sort());
});

describe('real answers fit the document', () => {
  test.each(routes)('%s', async (route) => {
    const request = requestOf(route, ids);
    const schema = operations[route].requestBody?.content['application/json']?.schema;
    if (schema) expect(faultsOf(schema, request.body)).toEqual([]);
    const answer = await send(route);
    expect(answer.status, answer.text).toBeLessThan(300);
    // An empty list would prove nothing about its entries.
    expect(answer.body?.data).not.toEqual([]);
    recordSuccess(route, request, answer);
  });

  test('every other format that a route offers', async () => {
    for (const route of reads) {
      for (const format of formatsOf(route) ?? []) {
        const answer = await send(route, { query: { format } });
        if (answer.status !== 200) expectProblem(answer, 422, 'XRECHNUNG_INCOMPLETE', route);
      }
    }
    expect((await send('POST /v1/invoices/preview', { headers: { accept: 'application/pdf' } })).text).toMatch(/^%PDF/);
  });

  test.each(keyed)('%s in each contract', async (route) => {
    const { idempotencyKey } = requestOf(route, ids).body;
    const inHeader = (body) => ({
      headers: { 'idempotency-key': idempotencyKey },
      body: { ...body, idempotencyKey: null },
    });
    const other = { unheardOf: 1 };
    expect(bodyOf(await send(route))).toMatchObject({ idempotent: true });
    expect(bodyOf(await send(route, { body: other }))).toMatchObject({ idempotencyMismatch: true });
    bodyOf(await send(route, inHeader()), 201);
    expectProblem(await send(route, inHeader(other)), 422, 'IDEMPOTENCY_KEY_MISMATCH');
    expectProblem(await send(route, { headers: { 'idempotency-replay': 'reject' } }), 409, 'IDEMPOTENCY_KEY_REUSED');
    if (operations[route].responses[400].description.includes('IDEMPOTENCY_KEY_MISSING')) {
      expectProblem(await send(route, { body: { idempotencyKey: null } }), 400, 'IDEMPOTENCY_KEY_MISSING');
    }
    expectProblem(await send(route, { body: { idempotencyKey: 'undefined' } }), 400, 'IDEMPOTENCY_KEY_INVALID');
    const later = { headers: { prefer: 'respond-async' }, body: { idempotencyKey: `${idempotencyKey}-later` } };
    const accepted = bodyOf(await send(route, later), 202);
    recording.accepted ??= accepted;
    // This waits for the operation, so that nothing changes behind the back of a later test.
    await send(route, { body: later.body });
  });

  test.each(routes)('%s refuses what has the wrong shape', async (route) => {
    const { requestBody, parameters } = operations[route];
    const { path, query, body } = requestOf(route, ids);
    const api = callers[rolesOf(route)[0]];
    if (requestBody?.content['application/json']) {
      const typo = { ...(keyed.includes(route) && { idempotencyKey: 'typo' }), colour: 'red' };
      expectProblem(await send(route, { body: typo }), 400, 'VALIDATION_FAILED');
      expectProblem(await call(api, route, { path, body: JSON.stringify(body).slice(0, -1) }), 400, 'INVALID_JSON');
    }
    if (parameters.some((parameter) => parameter.in === 'query')) {
      expectProblem(await send(route, { query: { ...query, colour: 'red' } }), 400, 'VALIDATION_FAILED');
    }
    if (path?.id) expectProblem(await send(route, { path: { id: 'unknown' } }), 404, 'NOT_FOUND');
  });

  const newKey = { idempotencyKey: 'refused' };
  // prettier-ignore
  test.each([
    ['POST /v1/invoices', 422, 'RULE_VIOLATION', { body: { ...newKey, lines: [line({ vatRatePercent: 18 })] } }],
    ['POST /v1/invoices', 422, 'TOTAL_MISMATCH', { body: { ...newKey, expectedGrossCents: 5000 } }],
    ['POST /v1/invoices', 422, 'PERIOD_CLOSED', { body: { ...newKey, issueDate: '2026-04-30' } }],
    ['POST /v1/invoices', 422, 'SERIES_UNKNOWN', { body: { ...newKey, series: 'wholesale' } }],
    ['POST /v1/invoices', 409, 'SALE_CONFLICT', { body: { ...newKey, aliasKeys: ['order-1000', 'order-1001'] } }],
    ['POST /v1/invoices/{id}/payments', 413, 'BODY_TOO_LARGE', { body: { ...newKey, note: 'x'.repeat(1024 * 1024) } }],
    ['POST /v1/invoices/preview', 422, 'TOTAL_MISMATCH', { body: { expectedGrossCents: 5000 } }],
    ['POST /v1/invoices/{id}/credit-notes', 422, 'EXCEEDS_INVOICE', { body: { ...newKey, grossCents: 9999 } }],
    ['POST /v1/invoices/{id}/payments', 422, 'NOT_AN_INVOICE', { path: { id: 'RK-2026-1' }, body: newKey }],
    ['POST /v1/invoices/{id}/send', 422, 'EMAIL_ADDRESS_MISSING', { body: { ...newKey, to: null } }],
    ['POST /v1/tenants', 422, 'SELLER_INVALID', { body: { seller: { ...SELLER, country: 'AT' } } }],
    ['PUT /v1/series/{name}', 422, 'SERIES_INVALID', { body: { pattern: 'RE-{YYYY}-{N}' } }],
    ['POST /v1/periods/close', 422, 'PERIOD_NOT_OVER', { body: { through: '2999-12-31' } }],
    ['PUT /v1/stripe', 422, 'STRIPE_MODE_MISMATCH', { body: { apiKey: 'rk_test_example' } }],
    ['POST /v1/session', 401, 'SIGN_IN_FAILED', { body: { password: 'not the password' } }],
    ['POST /v1/invitations/look-up', 410, 'LINK_INVALID', { body: { token: `link_${'0'.repeat(48)}` } }],
    ['POST /v1/users', 409, 'USER_EXISTS', { body: { email: 'steuerberatung@example.com' } }],
    ['POST /v1/bank-statements', 422, 'STATEMENT_UNREADABLE', { file: Buffer.from('Rezept;Zutaten') }],
    ['POST /v1/tenants/{id}/resume', 409, 'NOT_HELD', { body: { lastNumbers: ['RE-2026-9999'] } }],
    ['POST /v1/tenants/{id}/resume', 422, 'NUMBER_UNKNOWN', { body: { lastNumbers: ['4711'] } }],
    ['POST /v1/stripe/webhook/{tenantId}', 400, 'STRIPE_SIGNATURE_INVALID', { headers: {} }],
  ])('%s gives %i %s', async (route, status, code, changes) => {
    expectProblem(await send(route, changes), status, code);
  });

  test('a URL that cannot be decoded', async () => {
    const answer = await admin.get('/v1/invoices/%zz');
    expectDocumented('GET /v1/invoices/{id}', answer);
    expectProblem(answer, 400, 'BAD_REQUEST');
  });

  test('a direct debit run that was cancelled has no file, and one that has arrived stays', async () => {
    const cancelled = await send('GET /v1/direct-debit-runs/{id}/xml', { path: { id: ids.runToCancel } });
    expectProblem(cancelled, 409, 'RUN_CANCELLED');
    const api = await createTenant(admin.url, { seller: CREDITOR });
    const { number } = await api.issue({ directDebit: MANDATE });
    const { id } = bodyOf(await send('POST /v1/direct-debit-runs', {}, api), 201);
    const file = (await send('GET /v1/direct-debit-runs/{id}/xml', { path: { id } }, api)).text;
    const endToEndId = /<EndToEndId>(.+?)</.exec(file)[1];
    await upload(api, csv(transfer(5950, number, { endToEndId, day: inDays(0) })));
    expectProblem(await send('DELETE /v1/direct-debit-runs/{id}', { path: { id } }, api), 409, 'RUN_COLLECTED');
  });

  test('problems that come from a state', async () => {
    const retried = await send('POST /v1/operations/{id}/retry', { path: { id: ids.succeeded } });
    expectProblem(retried, 409, 'OPERATION_SUCCEEDED');
    const bare = await createTenant(admin.url);
    const { id } = await bare.issue();
    for (const source of ['stripe', 'shopify', 'woocommerce']) {
      expectProblem(await send(`GET /v1/${source}`, {}, bare), 404, `${source.toUpperCase()}_NOT_CONNECTED`);
    }
    const onlyAdmin = await addPerson(bare, 'admin');
    const leaving = await call(onlyAdmin, 'DELETE /v1/users/{id}', { path: { id: onlyAdmin.session.userId } });
    expectProblem(leaving, 409, 'LAST_ADMIN');
    expectProblem(await send('GET /v1/exports/datev', {}, bare), 422, 'DATEV_NOT_CONFIGURED');
    expectProblem(await send('POST /v1/invoices/{id}/send', { path: { id } }, bare), 422, 'EMAIL_NOT_CONFIGURED');
    const lastOfMany = async (route) => {
      const answers = await Promise.all(Array.from({ length: 11 }, () => send(route, {}, bare)));
      return answers.find(({ status }) => status >= 400);
    };
    expectProblem(await lastOfMany('POST /v1/webhook-endpoints'), 422, 'TOO_MANY_ENDPOINTS');
    await send('PATCH /v1/tenants/{id}', { path: { id: bare.tenantId }, body: { requestsPerSecond: 1 } });
    expectProblem(await lastOfMany('GET /v1/periods'), 429, 'RATE_LIMITED');
  });
});

const renewRemovables = async () => Object.assign(ids, await addRemovables({ api: admin, ids }));

describe('no key exceeds its role', () => {
  beforeAll(renewRemovables);

  test.each(routes)('%s', async (route) => {
    const roles = rolesOf(route);
    expect(operations[route]['x-roles']).toEqual(roles);
    for (const [role, api] of Object.entries(callers)) {
      const answer = await send(route, {}, api);
      if (roles.includes(role) || roles.includes('public')) expect(answer.status, answer.text).toBeLessThan(300);
      else if (role === 'public') expectProblem(answer, 401, 'UNAUTHORIZED');
      else expectProblem(answer, 403, 'FORBIDDEN', role);
    }
  });
});

describe('no session exceeds its role, or serves another site', () => {
  const people = {};
  beforeAll(async () => {
    for (const role of ['admin', 'issuer', 'accountant']) people[role] = await addPerson(admin, role);
  });

  test.each(routes.filter((route) => !rolesOf(route).includes('public')))('%s', async (route) => {
    for (const [role, browser] of Object.entries(people)) {
      const answer = await send(route, {}, browser);
      // The keys have removed what can be removed, so a write that gets past the door may find nothing to do.
      if (!rolesOf(route).includes(role)) expectProblem(answer, 403, 'FORBIDDEN', role);
      else expect(answer.status, answer.text).toBeOneOf([200, 201, 202, 204, 404, 409, 422]);
    }
    if (!ofTenants.includes(route)) return;
    const forged = await send(route, { headers: { origin: 'https://shop.example.com' } }, people.admin);
    expectProblem(forged, 403, 'CROSS_SITE_REQUEST');
  });
});

/** An answer's text; of a ZIP or a workbook, that of all its files. */
async function textOf(bytes) {
  if (bytes.toString('latin1', 0, 2) !== 'PK') return bytes.toString('latin1');
  const zip = await yauzl.fromBufferPromise(bytes);
  let text = '';
  for await (const entry of zip.eachEntry()) {
    text += entry.fileName + (await textOf(await buffer(await zip.openReadStreamPromise(entry))));
  }
  return text;
}

describe("no key and no session reaches another tenant's data", () => {
  const namesAnId = (route) => /\{(id|key)\}|^(?!PUT).*schedules\/\{name\}/.test(route);
  const lasting = reads.filter((route) => !/operations|pdf|xml|exports\/[\w-]+$/.test(route));
  const snapshot = () => Promise.all(lasting.map(async (route) => [route, bodyOf(await send(route))]));
  let stranger, strangers, traces;

  beforeAll(async () => {
    stranger = await setUpTenant(world, { name: 'Andere AG' });
    strangers = [stranger.api, await addPerson(stranger.api, 'admin')];
    await renewRemovables();
    const own = JSON.stringify([await snapshot(), await admin.all('/v1/operations')]);
    const idsAndHashes = own.match(/\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b(?!0{64})[0-9a-f]{64}\b/g);
    const words = ['Erika', 'Alpenblick', 'ATU13585627', SELLER.name, 'RE-2026-', 'SHOP-', '2026-04-30'];
    traces = [...new Set([...idsAndHashes, ...words])];
  });

  async function tracesIn({ bytes }) {
    const text = await textOf(bytes);
    return traces.filter((trace) => text.includes(trace));
  }

  test('the search for traces finds them where they belong', async () => {
    for (const format of ['json', 'csv', 'xlsx']) {
      expect(await tracesIn(await send('GET /v1/reports/journal', { query: { format } }))).toContain('Erika');
    }
    expect(await tracesIn(await send('GET /v1/exports/gobd'))).toContain(ids.invoice);
  });

  test.each(reads.filter((route) => !namesAnId(route)))('%s shows none of it', async (route) => {
    for (const [api, format] of strangers.flatMap((one) => (formatsOf(route) ?? ['']).map((each) => [one, each]))) {
      const query = { ...requestOf(route, ids).query, ...(format && { format }) };
      const answer = await send(route, { query }, api);
      if (!/_NOT_CONNECTED$/.test(answer.body?.code)) expect(answer.status, answer.text).toBe(200);
      expect(await tracesIn(answer)).toEqual([]);
      // Sums and counts bear no traces, but those of a tenant without documents must be empty.
      if (!/api-keys|users|audit-log|series|vat-rates/.test(route)) expect(answer.body?.data ?? []).toEqual([]);
      expect(answer.body?.documents ?? 0).toBe(0);
    }
  });

  test('its ids and numbers are a 404, and nothing that the stranger sends changes it', async () => {
    const before = await snapshot();
    for (const route of ofTenants.filter(namesAnId)) {
      for (const api of strangers) {
        expectProblem(await send(route, {}, api), 404, 'NOT_FOUND', route);
        if (!route.includes('/invoices/')) continue;
        expectProblem(await send(route, { path: { id: 'RE-2026-1' } }, api), 404, 'NOT_FOUND', route);
      }
    }
    await prepareStranger(stranger);
    Object.assign(stranger.ids, await connectShops(stranger, world));
    // These carry the very idempotency keys that the other tenant has used.
    for (const route of ofTenants.filter((name) => !reads.includes(name) && !namesAnId(name))) {
      const answer = await call(stranger.api, route, requestOf(route, stranger.ids));
      expect(answer.status, answer.text).toBeLessThan(300);
      expect(answer.text).not.toContain('"idempotent":true');
      expect((await call(strangers[1], route, requestOf(route, stranger.ids))).status, route).not.toBeOneOf([401, 403]);
    }
    expect(await snapshot()).toEqual(before);
    for (const route of ofTenants.filter(namesAnId)) expect((await send(route)).status, route).toBeLessThan(300);
  });

  test('nor do its ids, keys and secrets work in a query, a body or a signature', async () => {
    const { api } = stranger;
    expectProblem(await send('GET /v1/exports/datev', { query: { export: 1 } }, api), 404, 'NOT_FOUND');
    const hook = await send('POST /v1/stripe/webhook/{tenantId}', { path: { tenantId: api.tenantId } });
    expectProblem(hook, 400, 'STRIPE_SIGNATURE_INVALID');
    const link = { path: { id: (await addStripeSale(stranger)).sale }, body: { invoiceId: ids.invoice } };
    expect((await send('POST /v1/stripe/sales/{id}/retry', link, api)).status).toBeOneOf([404, 422]);
    const aliased = sale({ aliasKeys: ['order-1000'], issueDate: '2026-05-01' });
    expect(bodyOf(await api.post('/v1/invoices', aliased), 201).warnings).toEqual([]);
  });

  test('what the operator may read holds no invoice', async () => {
    // A shared link opens its one invoice to whoever has the token.
    for (const route of routes.filter((name) => /^GET (?!.*\{token\})/.test(name) && !reads.includes(name))) {
      const found = await tracesIn(await send(route, {}, callers.operator));
      expect(
        found.filter((trace) => trace !== ids.tenant),
        route,
      ).toEqual([]);
    }
  });
});
