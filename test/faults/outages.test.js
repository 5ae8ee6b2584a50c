import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { apiAt, bodyOf, eventually, sale } from '../support/api.js';
import { postgresBin } from '../support/postgres.js';
import { proxyTo } from './database-proxy.js';
import { expectDocuments, expectRetryLater, useRig } from './rig.js';

const healthOf = ({ url }) => apiAt(url).get('/health');
const recovery = (api) => eventually(async () => (await healthOf(api)).status === 200);

describe.skipIf(!postgresBin)('outages', () => {
  const rig = useRig({});

  test('while the database is down all is 503, and the same key works afterwards', async () => {
    const [[api], [unseen]] = await Promise.all([rig.site.newTenant(), rig.site.newTenant()]);
    await api.issue();
    await rig.cluster.crash();
    const request = sale();
    // The instance still knows the first API key, and has yet to look the second up.
    for (const answer of [
      await api.post('/v1/invoices', request),
      await api.post('/v1/invoices', request, { prefer: 'respond-async' }),
      await unseen.post('/v1/invoices', request),
      await api.get('/v1/invoices/RE-2026-1'),
      await healthOf(api),
    ]) {
      expectRetryLater(answer, 503, 'IDEMPOTENCY_UNAVAILABLE');
    }
    await rig.cluster.start();
    await recovery(api);
    expect((await api.issue(request)).number).toBe('RE-2026-2');
  });

  test('a database that only reads is not healthy, and its return is noticed', async () => {
    const [api] = await rig.site.newTenant();
    const setReadOnly = async (value) => {
      await rig.site.sql(`ALTER SYSTEM SET default_transaction_read_only = ${value}`);
      await rig.site.sql('SELECT pg_reload_conf()');
    };
    await setReadOnly('on');
    await eventually(async () => (await healthOf(api)).status === 503);
    const answer = await api.post('/v1/invoices', sale());
    await setReadOnly('off');
    expectRetryLater(answer, 503, 'IDEMPOTENCY_UNAVAILABLE');
    await recovery(api);
    expect((await api.issue()).number).toBe('RE-2026-1');
  });

  test.concurrent('a database that has gone silent is a 503 too', async () => {
    const proxy = await proxyTo(rig.site.databaseUrl);
    const [instance] = await rig.site.start({ databaseUrl: proxy.url });
    const [api] = await rig.site.newTenant([instance]);
    proxy.silence();
    for (const answer of await Promise.all([api.post('/v1/invoices', sale()), healthOf(api)])) {
      expectRetryLater(answer, 503, 'IDEMPOTENCY_UNAVAILABLE');
    }
    proxy.restore();
    await recovery(api);
    expect((await api.issue()).number).toBe('RE-2026-1');
  });

  test.concurrent('shutdown stops listening, and finishes what it has accepted', async () => {
    const [staying] = rig.site.instances;
    const [leaving] = await rig.site.start({});
    const [api] = await rig.site.newTenant([leaving]);
    const stall = await rig.site.stall(api);
    const first = api.issue();
    await stall.reached();
    const queued = api.post('/v1/invoices/batch', { invoices: [sale(), sale()] });
    // Answered after the batch was read, since it was sent after it.
    await sleep(200).then(() => healthOf(api));

    const exitCode = leaving.stop();
    await eventually(() =>
      healthOf(api).then(
        () => false,
        () => true,
      ),
    );
    await stall.release();
    expect((await first).number).toBe('RE-2026-1');
    expect(bodyOf(await queued).results).toMatchObject([{ status: 201 }, { status: 201 }]);
    expect(await exitCode).toBe(0);
    await expectDocuments(api.at(staying.url), 3);
  });
});
