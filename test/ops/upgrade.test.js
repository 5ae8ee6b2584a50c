// freeze-release.js had each release write the business.* files in its folder. Never write them again.
import { hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Database } from '../../dist/src/database/database.js';
import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { apiAt, bodyOf, createTenant, eventually, line, RECIPIENT } from '../support/api.js';
import { postgresBin, sql, startPostgres } from '../support/postgres.js';
import { scratchFolder, startService } from '../support/service.js';
import { einmal } from './command.js';
import { startReceivers } from './frozen.js';

const RELEASES = globSync('release-*/business.json.gz', { cwd: import.meta.dirname })
  .map(dirname)
  .sort();

let cluster, stripe, receivers;
beforeAll(async () => {
  [cluster, stripe, receivers] = await Promise.all([
    postgresBin && startPostgres(),
    FakeStripe.start(),
    startReceivers(),
  ]);
});
afterAll(() => Promise.all([cluster?.stop(), stripe.stop(), receivers.stop()]));

describe.each(RELEASES)('%s', (release) => {
  const fileOf = (name) => join(import.meta.dirname, release, `business.${name}`);
  const textOf = (name) => String(gunzipSync(readFileSync(fileOf(name))));
  const { guide, tenants, atStripe, webhookSecret } = JSON.parse(textOf('json.gz'));
  // Without the lines that only psql understands.
  const dump = textOf('sql.gz').replace(/^\\(un)?restrict .*$/gm, '');

  /** Each gives the place that holds the release's data. */
  const STORES = {
    async 'a backup'() {
      const [databaseUrl = '', dataDir] = [await cluster?.createDatabase(), join(scratchFolder(), 'data')];
      const restore = await einmal(['restore', '--latest', fileOf('backup.gz')], {
        DATABASE_URL: databaseUrl,
        DATA_DIR: dataDir,
      });
      expect(restore).toMatchObject({ code: 0 });
      return { databaseUrl, dataDir };
    },
    async "a server's database"() {
      const databaseUrl = await cluster.createDatabase();
      await sql(databaseUrl, dump);
      return { databaseUrl };
    },
    async 'a data folder'() {
      const dataDir = join(scratchFolder(), 'data');
      const database = await Database.connect({ dataDir });
      await database.query(dump).finally(() => database.close());
      return { dataDir };
    },
  };

  test('its GoBD export verifies', async () => {
    const { code, stdout } = await einmal(['verify', '--json', fileOf('gobd.zip')]);
    expect([code, JSON.parse(stdout).head]).toEqual([0, tenants.books.head]);
  });

  // The oldest release passes through every migration, so it alone is tried in each store.
  const stores = release === RELEASES[0] ? Object.keys(STORES) : ['a backup'];
  describe.each(stores.filter((name) => postgresBin || !name.includes('server')))('%s', (store) => {
    let place, service;
    const apiOf = ({ apiKey }) => apiAt(service.url, apiKey);
    async function start(env) {
      const fakes = { STRIPE_API_URL: stripe.url, ALLOW_PRIVATE_TARGETS: 'true', BACKUP_DIR: 'off' };
      service = await startService({ ...place, env: { ...fakes, ...env } });
    }
    beforeAll(async () => {
      const { objects, lines, ...secrets } = atStripe;
      const account = Object.assign(stripe.openAccount(), secrets, {
        objects: new Map(objects),
        lines: new Map(lines),
      });
      stripe.accounts.set(`Bearer ${account.apiKey}`, account);
      receivers.mails.length = receivers.webhooks.length = 0;
      place = await STORES[store]();
      await start({ PAUSE_OPERATIONS: 'true' });
    });
    afterAll(() => service?.stop());

    test.each(Object.keys(tenants))('the tenant "%s" verifies, reads and replays as it did', async (name) => {
      const { head, reads, files, exchanges } = tenants[name];
      const api = apiOf(tenants[name]);
      expect(bodyOf(await api.get('/v1/ledger/verify'))).toMatchObject({ ok: true, head });
      for (const [path, body] of Object.entries(reads)) expect(bodyOf(await api.get(path)), path).toMatchObject(body);
      for (const [path, sha256] of Object.entries(files)) {
        expect(hash('sha256', (await api.get(path)).bytes), path).toBe(sha256);
      }
      for (const { path, request, id } of exchanges.filter((it) => it.id)) {
        const replay = bodyOf(await api.post(path, request));
        expect(replay, path).toMatchObject({ id, idempotent: true, idempotencyMismatch: false });
      }
      expect(bodyOf(await api.get('/v1/reports/completeness')).totals.missing).toBe(0);
    });

    test('the list finds its invoices by what is open on them, and as people type', async () => {
      for (const tenant of Object.values(tenants)) {
        const api = apiOf(tenant);
        const invoices = (await api.all('/v1/invoices')).filter(({ type }) =>
          ['invoice', 'downPayment'].includes(type),
        );
        const found = async (query) =>
          (await api.all(`/v1/invoices?${new URLSearchParams(query)}`)).map(({ id }) => id);
        for (const paymentStatus of ['open', 'overdue', 'paid', 'writtenOff', 'cancelled']) {
          const wanted = invoices.filter(({ state }) => state.paymentStatus === paymentStatus);
          expect(await found({ paymentStatus }), paymentStatus).toEqual(wanted.map(({ id }) => id));
        }
        const { sums } = bodyOf(await api.get('/v1/invoice-totals?paymentStatus=unpaid'));
        const sum = (all) => all.reduce((cents, { openCents }) => cents + Math.max(0, openCents), 0);
        expect(sum(sums)).toBe(sum(invoices.map(({ state }) => state)));
        for (const { id, recipient, totals } of invoices.filter(({ currency }) => currency === 'EUR')) {
          const words = (recipient.name ?? '').replaceAll('ü', 'ue').split(' ').reverse();
          const amount = (totals.grossCents / 100).toFixed(2).replace('.', ',');
          expect(await found({ q: [amount, ...words].join(' ') })).toContain(id);
        }
      }
    });

    if (release === 'release-1.0') {
      test('a filed month says by how much it has moved, and old write-offs count as handed out', async () => {
        const api = apiOf(tenants.books);
        const may = bodyOf(await api.get('/v1/reports/vat?from=2026-05-01&to=2026-05-31'));
        expect(may.changedSinceClose).toEqual({ netCents: -100, vatCents: -19 });
        expect(await api.all('/v1/attention?kind=amendmentToFile')).toMatchObject([{ subject: { period: '2026-05' } }]);
        expect(bodyOf(await api.get('/v1/exports/datev/pending'))).toMatchObject({ documents: 2, bookings: 2 });
      });

      test('a stored sale of 85.62 EUR to another state counts towards the OSS threshold', async () => {
        const api = apiOf(tenants.guide);
        bodyOf(await api.patch('/v1/settings', { seller: { oss: false } }));
        const recipient = { ...RECIPIENT, postcode: '1010', city: 'Wien', country: 'AT' };
        const { warnings } = await api.issue({ recipient, lines: [line({ unitPriceCents: 950_000 })] });
        expect(warnings).toEqual([{ code: 'OSS_THRESHOLD_NEAR', detail: expect.stringContaining('9585.62 EUR') }]);
      });
    }

    test('the closed month stays closed and handed out, and old invoices can be corrected', async () => {
      const api = apiOf(tenants.books);
      const may = 'from=2026-05-01&to=2026-05-31';
      expect(bodyOf(await api.get(`/v1/exports/datev/pending?${may}`)).documents).toBe(0);
      const [recorded] = tenants.books.reads['/v1/exports/datev/history'].data;
      const again = await api.get('/v1/exports/datev?export=1');
      expect(Number(again.headers.get('x-datev-control-total-cents'))).toBe(recorded.controlTotalCents);
      const cancel = (issueDate) => api.post('/v1/invoices/RE-2026-4/cancellation', { idempotencyKey: 'c', issueDate });
      expect((await cancel('2026-05-30')).status).toBe(422);
      expect(bodyOf(await cancel('2026-07-01'), 201)).toMatchObject({
        number: 'RK-2026-3',
        totals: { grossCents: 5950 },
      });
    });

    test('the requests of its guide get the answers that it showed', async () => {
      const api = await createTenant(service.url);
      for (const { method, path, request, status, shown } of guide) {
        const answer = await api.send(method, path, request);
        expect(answer, `${method} ${path}: ${answer.text}`).toMatchObject({ status, body: shown });
      }
    });

    test('queued work finishes', async () => {
      await service.stop();
      await start();
      const { queued, exchanges, head } = tenants.stripe;
      const api = apiOf(tenants.stripe);
      const unfinished = async () => {
        const operations = await Promise.all(
          queued.map(async ({ id }) => bodyOf(await api.get(`/v1/operations/${id}`))),
        );
        return operations.filter(({ status }) => status !== 'succeeded');
      };
      await expect.poll(unfinished, { timeout: 40_000, interval: 200 }).toEqual([]);
      // The sale that was paid meanwhile, the one that the sync finds, and the stored request.
      await expect.poll(() => api.all('/v1/invoices'), { timeout: 15_000 }).toHaveLength(head.position + 3);
      expect((await api.all('/v1/stripe/sales')).map(({ status }) => status).sort()).toEqual([
        ...Array(5).fill('invoiced'),
        'needsAttention',
        'skipped',
        'waiting',
      ]);
      const { path, request } = exchanges.find(({ operationId }) => operationId);
      expect(bodyOf(await api.post(path, request))).toMatchObject({ idempotent: true, idempotencyMismatch: false });
      expect(receivers.mails.filter((mail) => mail.includes('max@example.org'))).toHaveLength(1);
      await eventually(() => receivers.webhooks.length >= 4);
      const events = receivers.webhooks.map(({ body, headers }) => new Webhook(webhookSecret).verify(body, headers));
      expect(events.map(({ data }) => data.idempotencyKey)).toEqual(expect.arrayContaining(['mailed', 'later']));
      expect(bodyOf(await api.get('/v1/ledger/verify')).ok).toBe(true);
    });
  });
});
