import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { apiAt, bodyOf, eventually, RECIPIENT, sale } from '../support/api.js';
import { OPERATOR_KEY, SECRETS_KEY } from '../support/service.js';
import { newTenant, shared } from '../support/shared-service.js';

const anonymous = apiAt(shared.url);
const readLog = () => readFileSync(shared.logFile, 'utf8');

async function logLinesOf(correlationId) {
  const matching = () =>
    readLog()
      .split('\n')
      .slice(0, -1)
      .filter((text) => text.includes(correlationId));
  await eventually(() => matching().length > 0);
  return matching().map((text) => JSON.parse(text));
}

test('health needs no key', async () => {
  expect(bodyOf(await anonymous.get('/health'))).toMatchObject({ status: 'ok' });
});

test('every error is a problem with the correlation id, which is in the answer and in the log', async () => {
  const api = await newTenant();
  for (const [status, caller, method, path, body] of [
    [400, api, 'POST', '/v1/invoices', '{"idempotencyKey": '],
    [400, api, 'GET', '/v1/invoices/%E0%A4%A'],
    [401, anonymous, 'POST', '/v1/invoices', sale()],
    [403, api, 'GET', '/v1/tenants'],
    [404, api, 'GET', '/v1/nothing'],
    [404, api, 'DELETE', '/v1/invoices/RE-2026-1'],
    [413, api, 'POST', '/v1/invoices/RE-2026-1/cancellation', sale({ note: 'x'.repeat(1024 * 1024) })],
    [422, api, 'POST', '/v1/invoices', sale({ series: 'unknown' })],
  ]) {
    const correlationId = randomUUID();
    const answer = await caller.send(method, path, body, { 'x-correlation-id': correlationId });
    const text = expect.stringMatching(/./);
    expect(bodyOf(answer, status)).toMatchObject({
      type: text,
      title: text,
      detail: text,
      code: text,
      status,
      correlationId,
    });
    expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
    expect(answer.headers.get('x-correlation-id')).toBe(correlationId);
    expect(await logLinesOf(correlationId)).toMatchObject([{ correlationId, method, status }]);
  }
});

test.each([
  ['A.b_c-9', true],
  ['x'.repeat(64), true],
  ['x'.repeat(65), false],
  ['a b', false],
  ['a"}', false],
  ['', false],
])('the correlation id %j is kept: %s', async (given, isKept) => {
  const used = (await anonymous.get('/health', { 'x-correlation-id': given })).headers.get('x-correlation-id');
  expect(used).toMatch(/^[\w.-]{1,64}$/);
  expect(used === given).toBe(isKept);
});

test('the log holds no key, secret or customer', async () => {
  const api = await newTenant();
  const [customer, password, wrongKey, last] = [randomUUID(), randomUUID(), randomUUID(), randomUUID()];
  await api.issue({ recipient: { ...RECIPIENT, name: customer } });
  const answers = [
    await api.get(`/v1/invoices?q=${customer}`),
    await api.get(`/v1/invoices/${api.apiKey}`),
    await apiAt(shared.url, wrongKey).get('/v1/settings'),
    await api.patch('/v1/settings', { email: { smtpUrl: `ftp://user:${password}@localhost` } }),
    await api.patch('/v1/settings', `{"email": {"smtpUrl": ${password}`),
  ];
  for (const { text } of answers) expect(text).not.toContain(password);
  await api.get('/health', { 'x-correlation-id': last });
  await logLinesOf(last);
  const log = readLog();
  expect(
    [api.apiKey, OPERATOR_KEY, SECRETS_KEY, wrongKey, password, customer].filter((secret) => log.includes(secret)),
  ).toEqual([]);
});
