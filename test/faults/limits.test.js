import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { apiAt, bodyOf, eventually, line, sale } from '../support/api.js';
import { postgresBin } from '../support/postgres.js';
import { OPERATOR_KEY } from '../support/service.js';
import { expectDocuments, expectRetryLater, useRig } from './rig.js';

const MIB = 1024 * 1024;

/** Begins a request, and leaves its body to the caller. Without a `content-length` it is chunked. */
function upload({ url, apiKey }, path, headers = {}) {
  const options = { method: 'POST', agent: false, headers: { authorization: `Bearer ${apiKey}`, ...headers } };
  const request = httpRequest(url + path, options).on('error', () => {});
  onTestFinished(() => void request.destroy());
  return request;
}

describe.skipIf(!postgresBin)('limits, on two instances', () => {
  const rig = useRig({ env: { TZ: 'Pacific/Kiritimati' } }, { env: { TZ: 'Pacific/Pago_Pago' } });

  test('a change of settings, series or period holds at once on the other instance', async () => {
    const [a, b] = await rig.site.newTenant();
    for (let round = 1; round <= 10; round++) {
      const [changer, issuer] = round % 2 ? [a, b] : [b, a];
      bodyOf(await changer.patch('/v1/settings', { seller: { name: `Firma ${round}` } }));
      expect((await issuer.issue()).seller.name).toBe(`Firma ${round}`);
    }
    bodyOf(await a.put('/v1/series/invoice', { pattern: 'R{YY}/{N:4}' }));
    expect((await b.issue()).number).toBe('R26/0011');
    bodyOf(await a.post('/v1/periods/close', { through: '2026-05-02' }));
    expect(bodyOf(await b.post('/v1/invoices', sale()), 422).code).toBe('PERIOD_CLOSED');
  });

  test('a revoked key stops working on the other instance within 5 s', async () => {
    const [a, b] = await rig.site.newTenant();
    const { id, apiKey } = bodyOf(await a.post('/v1/api-keys', { role: 'issuer' }), 201);
    await apiAt(b.url, apiKey).issue();
    bodyOf(await a.delete(`/v1/api-keys/${id}`), 204);
    await eventually(async () => (await apiAt(b.url, apiKey).get('/v1/operations')).status === 401, 5000);
  });

  test('over 10,000 waiting invoices of a tenant are refused, and other tenants are not', async () => {
    const [[api], [other]] = await Promise.all([rig.site.newTenant(), rig.site.newTenant()]);
    const stall = await rig.site.stall(api);
    const first = api.issue();
    await stall.reached();
    const batchOf = (batch) => Array.from({ length: 1000 }, (_, entry) => ({ idempotencyKey: `${batch}-${entry}` }));
    const batches = Array.from({ length: 11 }, (_, at) => api.post('/v1/invoices/batch', { invoices: batchOf(at) }));
    expectRetryLater(await Promise.race(batches), 503, 'TENANT_OVERLOADED');
    await other.issue();
    await stall.release();
    await first;
    expect((await Promise.all(batches)).filter(({ status }) => status === 200)).toHaveLength(10);
    expect((await api.issue()).number).toBe('RE-2026-2');
  });

  test('over 128 MiB of waiting requests are refused, but one tenant cannot shut the others out', async () => {
    const [[api], [other]] = await Promise.all([rig.site.newTenant(), rig.site.newTenant()]);
    const uploads = [];
    const probe = () => api.post('/v1/invoices', sale({ idempotencyKey: 'probe' }));
    await eventually(async () => {
      uploads.push(upload(api, '/v1/invoices/batch', { 'content-length': 16 * MIB }));
      await new Promise((sent) => uploads.at(-1).write('{', sent));
      return (await probe()).status === 503;
    });
    expect(uploads.length).toBeGreaterThanOrEqual(8);
    expectRetryLater(await probe(), 503, 'TENANT_OVERLOADED');
    await other.issue();
    for (const slow of uploads) slow.destroy();
    await eventually(async () => (await probe()).status < 300);
  });

  test('large requests take turns, and those that are abandoned free their places', async () => {
    const [[api], [other]] = await Promise.all([rig.site.newTenant(), rig.site.newTenant()]);
    const issueLarge = (caller) => caller.issue({ lines: Array(50).fill(line({ description: 'x'.repeat(2000) })) });
    const uploads = Array.from({ length: 30 }, () => upload(api, '/v1/invoices', { 'content-length': MIB }));
    await Promise.all(uploads.map((request) => new Promise((sent) => request.write('{', sent))));
    expect((await api.issue()).number).toBe('RE-2026-1');
    const waiting = Promise.all(Array.from({ length: 30 }, () => issueLarge(api)));
    await issueLarge(other);
    expect((await api.issue()).number).toBe('RE-2026-2');
    for (const slow of uploads) slow.destroy();
    await waiting;
    await expectDocuments(api, 32);
  });

  test('small chunked requests count by their size', async () => {
    const [api] = await rig.site.newTenant();
    const uploads = Array.from({ length: 200 }, () => upload(api, '/v1/invoices'));
    const statuses = uploads.map(async (request) => (await once(request, 'response'))[0].resume().statusCode);
    for (const request of uploads) request.write(JSON.stringify(sale()));
    await sleep(300);
    for (const request of uploads) request.end();
    expect(new Set(await Promise.all(statuses))).toEqual(new Set([201]));
  });

  test('wrong keys are braked, while good ones from that address go on', async () => {
    const [api] = await rig.site.newTenant();
    const operator = apiAt(api.url, OPERATOR_KEY);
    async function guessUntilBraked(path) {
      for (let guess = 0; guess < 60; guess++) bodyOf(await apiAt(api.url, `guess-${guess}`).get(path), 401);
      expectRetryLater(await apiAt(api.url, 'one more').get(path), 429, 'RATE_LIMITED');
    }
    await guessUntilBraked('/v1/settings');
    await api.issue();
    bodyOf(await operator.get('/v1/tenants'));
    // Any other answer would tell a guesser that this guess is right.
    expectRetryLater(await operator.get('/v1/settings'), 429, 'RATE_LIMITED');
    await guessUntilBraked('/v1/tenants');
    expectRetryLater(await operator.get('/v1/tenants'), 429, 'RATE_LIMITED');
  });
});
