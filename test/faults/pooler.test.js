import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bodyOf, createTenant, sale } from '../support/api.js';
import { pgbouncer, startPgBouncer } from '../support/pgbouncer.js';
import { postgresBin } from '../support/postgres.js';
import { startService } from '../support/service.js';
import { expectDocuments, UNSTORABLE, useRig } from './rig.js';
import { Storm, STORM_TIMEOUT_MS } from './storm.js';

/** Defaults under which a careless client loses commits, or misreads dates and other instances' rows. */
const HOSTILE = { synchronous_commit: 'off', default_transaction_isolation: 'serializable', DateStyle: 'German' };

/** Refuses a write that would not be on the disk when it is answered. */
const INSIST_ON_SYNC = `
  CREATE FUNCTION insist_on_sync() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN ASSERT current_setting('synchronous_commit') = 'on', 'not durable'; RETURN NULL; END $$;
  ${['invoices', 'operations', 'tenants', 'attention']
    .map(
      (table) => `CREATE TRIGGER insist_on_sync AFTER INSERT OR UPDATE ON ${table} EXECUTE FUNCTION insist_on_sync()`,
    )
    .join(';')}`;

describe.skipIf(!postgresBin || !pgbouncer)('behind PgBouncer with its defaults', () => {
  const rig = useRig();

  async function behind(mode) {
    const pooler = await startPgBouncer(rig.cluster, mode);
    onTestFinished(pooler.stop);
    const site = await rig.newSite();
    const database = new URL(site.databaseUrl).pathname.slice(1);
    for (const [name, value] of Object.entries(HOSTILE))
      await site.sql(`ALTER DATABASE ${database} SET ${name} = '${value}'`);
    return { site, options: { databaseUrl: pooler.urlOf(site.databaseUrl) } };
  }

  async function twoInstancesBehind(mode) {
    const { site, options } = await behind(mode);
    const instances = await site.start(options, options);
    await site.sql(INSIST_ON_SYNC);
    onTestFinished(() => Promise.all(site.instances.map((instance) => instance.kill())));
    return { site, options, instances };
  }

  test(
    "in transaction mode, tenants share groups through a kill, a freeze and a crash, and one's faults fail no other",
    async () => {
      const { site, options, instances } = await twoInstancesBehind('transaction');
      const [faulty, ...apis] = await Promise.all(Array.from({ length: 13 }, () => createTenant(instances[0].url)));
      const storm = new Storm(1500, (index, tenant) => apis[tenant].at(instances[index].url), apis.length);
      const statuses = new Set();
      const sendFaults = async (index) => {
        for (const end = Date.now() + STORM_TIMEOUT_MS; storm.progress < 1400 && Date.now() < end; await sleep(30)) {
          statuses.add(
            (
              await faulty
                .at(instances[index].url)
                .post('/v1/invoices', sale(UNSTORABLE))
                .catch(() => ({}))
            ).status,
          );
        }
      };
      await Promise.all([
        storm.run([
          [0.15, () => instances[0].kill()],
          [0.25, async () => ([instances[0]] = await site.start(options))],
          [0.4, () => process.kill(instances[1].pid, 'SIGSTOP')],
          [0.5, () => process.kill(instances[1].pid, 'SIGCONT')],
          [0.7, () => rig.cluster.crash().then(rig.cluster.start)],
        ]),
        sendFaults(0),
        sendFaults(1),
      ]);
      await storm.expectExactlyOnce();
      expect(statuses).toContain(500);
      await expectDocuments(faulty.at(instances[0].url), 0);
      const shared = 'SELECT FROM invoices GROUP BY xmin::text HAVING count(DISTINCT tenant_id) > 1';
      expect((await site.sql(shared)).length).toBeGreaterThan(10);
    },
    STORM_TIMEOUT_MS,
  );

  test('in session mode two instances fit, and a statement outside a transaction is durable too', async () => {
    const { instances } = await twoInstancesBehind('session');
    const apis = await Promise.all(Array.from({ length: 30 }, () => createTenant(instances[0].url)));
    const storm = new Storm(300, (index, tenant) => apis[tenant].at(instances[index].url), apis.length);
    await storm.run([[0.5, () => {}]]);
    await storm.expectExactlyOnce();
    for (let copy = 0; copy < 2; copy++) await apis[0].issue();
    const [{ id }] = await apis[0].all('/v1/attention');
    bodyOf(await apis[0].post(`/v1/attention/${id}/dismiss`));
  });

  test('a set-up that cannot work ends the start with its cause', async () => {
    const { options } = await behind('statement');
    await expect(startService(options)).rejects.toThrow(/DATABASE_URL: .*statement pooling/);
    const withOptions = { databaseUrl: `${options.databaseUrl}?options=-c%20work_mem%3D8MB` };
    await expect(startService(withOptions)).rejects.toThrow(/DATABASE_URL: unsupported startup parameter/);
  });
});
