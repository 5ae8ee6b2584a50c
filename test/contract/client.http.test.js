import { inspect } from 'node:util';
import { Einmal, MismatchError, RefusedError, UnknownOutcomeError } from 'einmal/client';
import * as fc from 'fast-check';
import pLimit from 'p-limit';
import { describe, expect, test } from 'vitest';
import { eventually, line, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { problem, startProxy } from './unreliable-proxy.js';

/** A new tenant's client, behind a proxy. `fates` are those of the first requests, or a function. */
async function setUp(fates = [], { delayMs, ...options } = {}) {
  const api = await newTenant();
  const proxy = await startProxy(api.url, Array.isArray(fates) ? (_, count) => fates[count - 1] : fates, delayMs);
  const einmal = new Einmal({ url: proxy.url, apiKey: api.apiKey, retry: { firstPauseMs: 2 }, ...options });
  return { api, proxy, einmal, requests: proxy.requests };
}

const failureOf = (promise) =>
  promise.then(
    (value) => expect.unreachable(`Got ${inspect(value)}`),
    (error) => error,
  );
const pausesOf = (requests) => requests.slice(1).map(({ at }, index) => at - requests[index].at);

test('through a proxy that drops, cuts, delays and resets, 2,000 sales give exactly 2,000 invoices', async () => {
  const faults = ['reset', 'drop', 'cut', 'badGateway'];
  const late = ['lateRequest', 'lateAnswer'];
  const fate = fc.oneof(
    { weight: 65, arbitrary: fc.constant('pass') },
    { weight: 33, arbitrary: fc.constantFrom(...faults) },
    { weight: 2, arbitrary: fc.constantFrom(...late) },
  );
  const fates = await fc.sample(fate, { seed: 2026, numRuns: 4000, unbiased: true });
  const retry = { attempts: 40, firstPauseMs: 2, maxPauseMs: 50 };
  const { api, proxy, einmal } = await setUp(fates, { delayMs: 1200, timeoutMs: 1000, retry });
  const sales = Array.from({ length: 2000 }, (_, index) =>
    sale({ idempotencyKey: `order-${index}`, lines: [line({ unitPriceCents: 1000 + index })] }),
  );

  const answers = await pLimit(40).map(sales, (request) => einmal.issue(request));
  await proxy.settled();

  const brief = ({ id, number, idempotencyKey, totals }) => `${idempotencyKey} ${totals.netCents} ${number} ${id}`;
  const stored = await api.all('/v1/invoices');
  expect(stored.map(({ number }) => number)).toEqual(sales.map((_, index) => `RE-2026-${index + 1}`));
  expect(answers.map(brief).sort()).toEqual(stored.map(brief).sort());
  expect(answers.map(({ totals }) => totals.netCents)).toEqual(sales.map(({ lines }) => lines[0].unitPriceCents));
  expect(new Set(proxy.requests.map((request) => request.fate))).toEqual(new Set(['pass', ...faults, ...late]));
  const lostAfterCommit = proxy.requests.filter((request) => request.status === 201 && request.fate !== 'pass');
  expect(lostAfterCommit.length).toBeGreaterThan(300);
}, 180_000);

describe('keys', () => {
  test.each([undefined, null, '', ' '])('nothing is sent with the key %j', async (idempotencyKey) => {
    const { einmal, requests } = await setUp();
    const calls = [
      einmal.issue(sale({ idempotencyKey })),
      einmal.issueBatch([sale(), sale({ idempotencyKey })]),
      einmal.enqueue('POST /v1/invoices', { body: sale({ idempotencyKey }) }),
      einmal.call('POST /v1/invoices/{id}/cancellation', { path: { id: 'RE-2026-1' }, body: { idempotencyKey } }),
    ];
    for (const error of await Promise.all(calls.map(failureOf))) expect(error.message).toMatch(/idempotencyKey is req/);
    expect(requests).toEqual([]);
  });

  test('a repeat returns the invoice, and other data throws with it', async () => {
    const { einmal } = await setUp();
    const request = sale();
    const { id } = await einmal.issue(request);
    expect(await einmal.issue(request)).toMatchObject({ id, idempotent: true });
    const error = await failureOf(einmal.issue({ ...request, lines: [line({ quantity: 2 })] }));
    expect(error).toBeInstanceOf(MismatchError);
    expect(error).toMatchObject({ stored: { id }, fields: ['lines[0].quantity'] });
  });

  test('every attempt is the same, though the caller changes its object', async () => {
    const { einmal, requests } = await setUp(['drop', 'cut']);
    const request = sale();
    const issued = einmal.issue(request, { correlationId: 'checkout-1' });
    request.idempotencyKey = 'another';
    expect(await issued).toMatchObject({ number: 'RE-2026-1', idempotent: true });
    expect(requests).toHaveLength(3);
    expect(new Set(requests.map(({ body, headers }) => headers['x-correlation-id'] + body)).size).toBe(1);
  });

  test('an asynchronous request whose answer is lost is queued once', async () => {
    const { api, einmal } = await setUp(['drop']);
    const { operationId: id } = await einmal.enqueue('POST /v1/invoices', { body: sale() });
    await eventually(async () => (await einmal.call('GET /v1/operations/{id}', { path: { id } })).invoiceId);
    expect(await api.all('/v1/operations')).toMatchObject([{ id, status: 'succeeded' }]);
  });
});

describe('retries', () => {
  test.each([
    [409, 'IDEMPOTENCY_KEY_IN_FLIGHT'],
    [429, 'RATE_LIMITED'],
    [500, 'INTERNAL_ERROR'],
    [503, 'TENANT_OVERLOADED'],
    [504, 'IDEMPOTENCY_KEY_INFLIGHT_TIMEOUT'],
  ])('%i %s is tried again', async (status, code) => {
    const { einmal, requests } = await setUp([problem(status, code)]);
    expect(await einmal.issue(sale())).toMatchObject({ number: 'RE-2026-1', idempotent: false });
    expect(requests).toHaveLength(2);
  });

  test.each([
    ['VALIDATION_FAILED', [], { lines: [] }],
    ['TOTAL_MISMATCH', [], { expectedGrossCents: 1 }],
    ['SALE_CONFLICT', [problem(409, 'SALE_CONFLICT')], {}],
    ['HTTP_301', [{ status: 301, headers: { location: '/v1/invoices' } }], {}],
  ])('%s is final', async (code, fates, fields) => {
    const { einmal, requests } = await setUp(fates);
    const error = await failureOf(einmal.issue(sale(fields)));
    expect(error).toBeInstanceOf(RefusedError);
    expect([error.problem.code, requests.length]).toEqual([code, 1]);
  });

  test.each([
    ['a revoked API key', problem(401, 'UNAUTHORIZED')],
    ["a proxy's 404", { status: 404 }],
  ])('%s after a lost answer does not pass for "nothing was issued"', async (_, refusal) => {
    const { einmal } = await setUp(['drop', refusal]);
    expect(await failureOf(einmal.issue(sale()))).toBeInstanceOf(UnknownOutcomeError);
  });

  test('pauses double, and the attempts end', async () => {
    const { einmal, requests } = await setUp(() => 'reset', { retry: { attempts: 5, firstPauseMs: 40 } });
    expect(await failureOf(einmal.issue(sale()))).toMatchObject({ name: 'UnknownOutcomeError', attempts: 5 });
    expect(pausesOf(requests).map((pause, index) => pause > 19 * 2 ** index)).toEqual([true, true, true, true]);
  });

  test.each([2, 3_600_000])('Retry-After wins over a pause of %i ms', async (pauseMs) => {
    const retry = { firstPauseMs: pauseMs, maxPauseMs: pauseMs };
    const { einmal, requests } = await setUp([problem(429, 'RATE_LIMITED', { 'retry-after': '1' })], { retry });
    await einmal.issue(sale());
    expect(pausesOf(requests)[0]).toBeGreaterThan(990);
  });

  test('a signal ends a pause', async () => {
    const { einmal, requests } = await setUp([problem(503, 'TENANT_OVERLOADED', { 'retry-after': '99999999' })]);
    const controller = new AbortController();
    const failure = failureOf(einmal.issue(sale(), { signal: controller.signal }));
    await eventually(() => requests.length);
    setTimeout(() => controller.abort('enough'), 100);
    expect([await failure, requests.length]).toEqual(['enough', 1]);
  });

  test.each(['drop', 'badGateway'])('a request without a key is sent once, also after a %s', async (fate) => {
    const { api, einmal, requests } = await setUp(() => fate);
    const calls = [
      einmal.call('POST /v1/api-keys', { body: { role: 'issuer' } }),
      einmal.call('PATCH /v1/settings', { body: { paymentTermsDays: 14 } }),
      einmal.call('PUT /v1/series/{name}', { path: { name: 'shop' }, body: { pattern: 'S-{N}' } }),
      // A GET, but it records what it has handed out.
      einmal.download('GET /v1/exports/datev', { query: { onlyNew: true } }),
    ];
    for (const error of await Promise.all(calls.map(failureOf))) expect(error).toBeInstanceOf(UnknownOutcomeError);
    expect(requests).toHaveLength(calls.length);
    expect(await api.all('/v1/api-keys')).toHaveLength(2);
  });
});

describe('a batch', () => {
  test('gives each entry its own result, also after a lost answer', async () => {
    const { api, einmal } = await setUp(['drop']);
    await api.issue({ idempotencyKey: 'old', note: 'First' });
    const results = await einmal.issueBatch([sale(), sale({ lines: [] }), sale({ idempotencyKey: 'old' })]);
    expect(results).toMatchObject([
      { invoice: { number: 'RE-2026-2' } },
      { error: { name: 'RefusedError', problem: { status: 400 } } },
      { error: { name: 'MismatchError', fields: ['note'] } },
    ]);
  });

  const waiting = { status: 503, problem: { status: 503, code: 'IDEMPOTENCY_UNAVAILABLE' } };
  const partly = { status: 200, body: { results: [{ status: 201, invoice: { number: 'first' } }, waiting] } };

  test('sends only the entries without a final answer again', async () => {
    const { einmal, requests } = await setUp([partly]);
    const sales = [sale(), sale()];
    expect((await einmal.issueBatch(sales)).map(({ invoice }) => invoice.number)).toEqual(['first', 'RE-2026-1']);
    expect(JSON.parse(requests[1].body).invoices).toEqual([sales[1]]);
  });

  test('keeps the results that it has when the attempts end', async () => {
    const { einmal } = await setUp([partly], { retry: { attempts: 1 } });
    expect(await einmal.issueBatch([sale(), sale()])).toMatchObject([
      { invoice: { number: 'first' } },
      { error: { name: 'UnknownOutcomeError', cause: { status: 503 } } },
    ]);
  });
});

test('paths, queries, empty answers and files arrive as they should', async () => {
  const { api, einmal } = await setUp(['reset']);
  const key = 'shop/1?a=b#ü %';
  const { id } = await api.issue({ idempotencyKey: key });
  expect(await einmal.call('GET /v1/idempotency-keys/{key}', { path: { key } })).toMatchObject({ invoiceId: id });
  expect((await einmal.call('GET /v1/invoices', { query: { q: key, from: undefined } })).data).toMatchObject([{ id }]);
  const spare = await einmal.call('POST /v1/api-keys', { body: { role: 'issuer' } });
  expect(await einmal.call('DELETE /v1/api-keys/{id}', { path: { id: spare.id } })).toBeUndefined();
  expect(await (await einmal.download('GET /v1/invoices/{id}/pdf', { path: { id } })).text()).toMatch(/^%PDF/);
  expect(await (await einmal.download('POST /v1/invoices/preview', { body: sale() })).text()).toMatch(/^%PDF/);
});

test('slips of the caller are stopped before they are sent, and the API key is never printed', async () => {
  const { api, einmal, requests } = await setUp();
  await expect(einmal.call('GET /v1/invoices/{id}', { path: { id: '' } })).rejects.toThrow('path.id is missing');
  await expect(einmal.issue(sale({ lines: [line({ discountCents: NaN })] }))).rejects.toThrow('discountCents is NaN');
  expect(requests).toEqual([]);
  expect(inspect(einmal, { showHidden: true, depth: null })).not.toContain(api.apiKey);
});
