import { describe, expect, test } from 'vitest';
import { operationOf } from '../service/keyed-routes.js';
import { bodyOf, eventually, sale } from '../support/api.js';
import { postgresBin } from '../support/postgres.js';
import { expectDocuments, HELD_BACK, UNSTORABLE, useRig } from './rig.js';

describe.skipIf(!postgresBin).concurrent('background work', () => {
  const rig = useRig({});
  const makeDue = ({ tenantId }) =>
    rig.site.sql('UPDATE operations SET run_at = now() WHERE tenant_id = $1', [tenantId]);

  async function expectIssuedOnce(api, accepted, request) {
    const operation = await operationOf(api, accepted);
    expect(operation.status).toBe('succeeded');
    expect(bodyOf(await api.post('/v1/invoices', request))).toMatchObject({ id: operation.invoiceId, position: 1 });
    await expectDocuments(api, 1);
    return operation;
  }

  async function claimedButBlocked() {
    const [api] = await rig.site.newTenant();
    const request = sale();
    const accepted = await api.post('/v1/invoices', request, HELD_BACK);
    const lock = await rig.site.lockLedger(api);
    await makeDue(api);
    await lock.reached();
    return { api, request, accepted, lock };
  }

  test.each(['SIGKILL', 'SIGSTOP'])('passes to another instance when its worker gets %s mid-way', async (signal) => {
    const site = await rig.newSite();
    const [worker] = await site.start({});
    const [api] = await site.newTenant();
    const request = sale();
    const accepted = await api.post('/v1/invoices', request, HELD_BACK);
    const lock = await site.lockLedger(api);
    await site.sql('UPDATE operations SET run_at = now()');
    await lock.reached();
    process.kill(worker.pid, signal);
    await lock.release();

    const [heir] = await site.start({});
    const operation = await expectIssuedOnce(api.at(heir.url), accepted, request);
    expect(operation.attempts).toBe(2);
    if (signal === 'SIGKILL') return;
    process.kill(worker.pid, 'SIGCONT');
    expect(await expectIssuedOnce(api, accepted, request)).toEqual(operation);
  });

  test('commits nothing for a worker whose lease has run out', async () => {
    const { api, request, accepted, lock } = await claimedButBlocked();
    // Another worker takes it over, and then takes its time.
    const takeOver = `UPDATE operations SET lease = lease + 1, run_at = now() + interval '1 hour' WHERE tenant_id = $1`;
    await rig.site.sql(takeOver, [api.tenantId]);
    await lock.release();
    bodyOf(await api.post('/v1/invoices', sale({ lines: [] })), 400);
    await expectDocuments(api, 0);

    await makeDue(api);
    expect((await expectIssuedOnce(api, accepted, request)).attempts).toBe(2);
  });

  test('keeps its lease for as long as its worker lives', async () => {
    const { api, request, accepted, lock } = await claimedButBlocked();
    const leaseOf = async () =>
      (await rig.site.sql('SELECT run_at, lease FROM operations WHERE tenant_id = $1', [api.tenantId]))[0];
    const first = await leaseOf();
    await eventually(async () => (await leaseOf()).run_at > first.run_at);
    await lock.release();
    expect((await expectIssuedOnce(api, accepted, request)).attempts).toBe(1);
  });

  test('is picked up by an idle worker that nobody wakes', async () => {
    const [api] = await rig.site.newTenant();
    const request = sale();
    const accepted = await api.post('/v1/invoices', request, HELD_BACK);
    expect(await operationOf(api, accepted, ['queued'])).toMatchObject({
      attempts: 0,
      nextAttemptAt: expect.any(String),
    });
    await makeDue(api);
    await expectIssuedOnce(api, accepted, request);
  });

  test('is tried again after a fault of the database, and frees its key when it gives up', async () => {
    const [api] = await rig.site.newTenant();
    const accepted = await api.post('/v1/invoices', sale({ idempotencyKey: 'k', ...UNSTORABLE }), {
      prefer: 'respond-async',
    });
    await eventually(async () => (await operationOf(api, accepted, ['queued'])).attempts >= 2);
    await rig.site.sql('UPDATE operations SET attempts = 100 WHERE tenant_id = $1', [api.tenantId]);
    const { status, problem } = await operationOf(api, accepted);
    expect([status, problem.code]).toEqual(['failed', 'INTERNAL_ERROR']);
    expect((await api.issue({ idempotencyKey: 'k' })).number).toBe('RE-2026-1');
  });

  test("takes only a share of one tenant's backlog, so that another tenant's goes on", async () => {
    const [[busy], [other]] = await Promise.all([rig.site.newTenant(), rig.site.newTenant()]);
    const countOf = async (status) => (await busy.all(`/v1/operations?status=${status}`)).length;
    const later = (api) => api.post('/v1/invoices', sale(), HELD_BACK);
    await Promise.all([later(other), ...Array.from({ length: 150 }, () => later(busy))]);
    const stall = await rig.site.stall(busy);
    await makeDue(busy);
    await stall.reached();
    await makeDue(other);
    await eventually(async () => (await other.all('/v1/invoices')).length === 1);
    expect(await countOf('running')).toBe(100);
    await stall.release();
    await eventually(async () => (await countOf('succeeded')) === 150);
    await expectDocuments(busy, 150);
  });

  test('deletes attempts after 90 days, and never a key', async () => {
    const site = await rig.newSite();
    await site.start({});
    const [api] = await site.newTenant();
    const request = sale({ idempotencyKey: 'k' });
    const { id } = await api.issue(request);
    bodyOf(await api.post('/v1/invoices', request));
    await site.sql(`
      UPDATE attempts SET at = now() - make_interval(days => CASE WHEN bound_key THEN 91 ELSE 89 END);
      INSERT INTO attempts SELECT attempts.* FROM attempts, generate_series(1, 25000) WHERE bound_key`);

    await site.start({});
    await eventually(async () => (await site.sql('SELECT FROM attempts LIMIT 2')).length === 1);
    const history = bodyOf(await api.get('/v1/idempotency-keys/k'));
    expect(history).toMatchObject({ invoiceId: id, attempts: [{ outcome: 'replayed' }] });
    expect(bodyOf(await api.post('/v1/invoices', request)).id).toBe(id);
  });

  test('deletes finished operations, and a key still leads through its operation to its invoice', async () => {
    const site = await rig.newSite();
    await site.start({});
    const [[api], [stranger]] = await Promise.all([site.newTenant(), site.newTenant()]);
    const send = (idempotencyKey, fields) =>
      api.post('/v1/invoices', sale({ idempotencyKey, ...fields }), { prefer: 'respond-async' });
    const ages = { old: 31, recent: 29, failedOld: 91, failedRecent: 89 };
    const operations = {};
    for (const [key, days] of Object.entries(ages)) {
      operations[key] = await operationOf(api, await send(key, key.startsWith('failed') && { expectedGrossCents: 1 }));
      const age = 'UPDATE operations SET finished_at = now() - make_interval(days => $2) WHERE id = $1';
      await site.sql(age, [operations[key].id, days]);
    }

    await site.start({});
    await eventually(async () => (await api.all('/v1/operations')).length === 2);
    expect((await api.all('/v1/operations')).map(({ id }) => id)).toEqual([
      operations.failedRecent.id,
      operations.recent.id,
    ]);
    const { id, invoiceId, correlationId } = operations.old;
    expect(await operationOf(api, await send('old'))).toMatchObject({
      id,
      status: 'succeeded',
      invoiceId,
      correlationId,
    });
    bodyOf(await stranger.get(`/v1/operations/${id}`), 404);
  });
});
