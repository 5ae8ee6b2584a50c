import { describe, expect, test } from 'vitest';
import { bodyOf, sale } from '../support/api.js';
import { postgresBin } from '../support/postgres.js';
import { expectDocuments, UNSTORABLE, useRig } from './rig.js';

describe.skipIf(!postgresBin)('tenants that share a transaction', () => {
  const rig = useRig({});
  const newTenants = (length) => Promise.all(Array.from({ length }, async () => (await rig.site.newTenant())[0]));
  const issueAtEach = (apis, fields) => Promise.all(apis.map((api) => api.issue(fields)));

  test('keep their own keys, numbers, settings and look-alikes', async () => {
    const apis = await newTenants(30);
    await Promise.all(apis.map((api, index) => api.patch('/v1/settings', { seller: { name: `Firma ${index}` } })));
    const invoices = await issueAtEach(apis, { idempotencyKey: 'same' });
    expect(invoices.map(({ number, seller, warnings }) => [number, seller.name, warnings])).toEqual(
      apis.map((_, index) => ['RE-2026-1', `Firma ${index}`, []]),
    );
    const payment = { idempotencyKey: 'p', amountCents: 1, method: 'cash' };
    const answers = await Promise.all(apis.map((api) => api.post(`/v1/invoices/${invoices[0].id}/payments`, payment)));
    expect(answers.map(({ status }) => status)).toEqual([201, ...Array(29).fill(404)]);
    expect((await rig.site.sql('SELECT FROM invoices GROUP BY xmin::text')).length).toBeLessThan(30);
  });

  test.each(['lockLedger', 'stall'])('go on while others are blocked: %s', async (block) => {
    const [blocked, others] = await Promise.all([newTenants(block === 'stall' ? 4 : 25), newTenants(10)]);
    const locks = await Promise.all(blocked.map((api) => rig.site[block](api)));
    const waiting = issueAtEach(blocked);
    for (let round = 0; round < 5; round++) await issueAtEach(others);
    for (const api of blocked) expect(await api.all('/v1/invoices')).toEqual([]);
    await Promise.all(locks.map((lock) => lock.release()));
    await waiting;
    for (const api of blocked) await expectDocuments(api, 1);
  });

  test("are not failed by one tenant's SQL error", async () => {
    const apis = await newTenants(20);
    const answers = await Promise.all(apis.map((api, at) => api.post('/v1/invoices', sale(at % 7 ? {} : UNSTORABLE))));
    expect(answers.map(({ status, body }) => body.number ?? status)).toEqual(
      apis.map((_, at) => (at % 7 ? 'RE-2026-1' : 500)),
    );
  });

  test('a set-up is read again even if its version has been used before', async () => {
    const [api] = await newTenants(1);
    const [{ version }] = await rig.site.sql('SELECT version FROM ledgers WHERE tenant_id = $1', [api.tenantId]);
    await api.issue();
    bodyOf(await api.patch('/v1/settings', { seller: { name: 'Neu GmbH' } }));
    await rig.site.sql('UPDATE ledgers SET version = $2 WHERE tenant_id = $1', [api.tenantId, version]);
    expect((await api.issue()).seller.name).toBe('Neu GmbH');
  });
});
