import { beforeAll, describe, expect, test } from 'vitest';
import { readEnvironment } from '../../dist/src/config/config.js';
import { Database } from '../../dist/src/database/database.js';
import { operationOf } from '../service/keyed-routes.js';
import { bodyOf, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { postgresBin } from '../support/postgres.js';
import { loseAnswer, loseMessage, proxyTo, stopHalfWay } from './database-proxy.js';
import { expectDocuments, UNSTORABLE, useRig } from './rig.js';

// A value of the write. Its SQL is sent only once on a connection.
const WRITE = '"status":"finalized"';

describe.skipIf(!postgresBin)('the traps of PostgreSQL', () => {
  const rig = useRig();
  let proxy;
  beforeAll(async () => {
    proxy = await proxyTo(rig.site.databaseUrl);
    await rig.site.start({ databaseUrl: proxy.url }, {});
  });

  async function sendBatch(api, invoices) {
    const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    return results.map(({ status, invoice }) => invoice?.number ?? status);
  }

  test('a COMMIT that answers ROLLBACK is an error', async () => {
    const database = await Database.open(readEnvironment({ DATABASE_URL: rig.site.databaseUrl }));
    const careless = database.transaction((manager) => manager.query('SELECT 1 / 0').catch(() => 'fine'));
    await expect(careless.finally(() => database.close())).rejects.toThrow('after a failed statement');
  });

  // The larger one has sent rows ahead, which fail while its later members still decide.
  test.each([40, 1000])('an SQL error fails only its member of a batch of %i, and leaves no gap', async (length) => {
    const [api] = await rig.site.newTenant();
    const invoices = Array.from({ length }, (_, at) => sale([5, 18, length - 9].includes(at) ? UNSTORABLE : {}));
    let issued = 0;
    const expected = invoices.map(({ orderReference }) => (orderReference ? 500 : `RE-2026-${++issued}`));
    expect(await sendBatch(api, invoices)).toEqual(expected);
    await expectDocuments(api, length - 3);
  });

  describe.each([
    ['its answer', loseAnswer],
    ['the COMMIT itself', loseMessage],
  ])('after a COMMIT with no answer, where %s was lost', (_, fault) => {
    async function sendThroughFault(api, path, request, headers) {
      const sprung = proxy.atNext('COMMIT', fault);
      const answer = await api.post(path, request, { 'idempotency-replay': 'reject', ...headers });
      await sprung;
      return answer;
    }

    test('an invoice and a payment exist once, and their first callers are told so', async () => {
      const [api] = await rig.site.newTenant();
      const { id } = bodyOf(await sendThroughFault(api, '/v1/invoices', sale({ idempotencyKey: 'k' })), 201);
      const payment = { idempotencyKey: 'p', amountCents: 100, method: 'cash' };
      bodyOf(await sendThroughFault(api, `/v1/invoices/${id}/payments`, payment), 201);
      expect(bodyOf(await api.get(`/v1/invoices/${id}`)).state.openCents).toBe(5850);
      expect(bodyOf(await api.get('/v1/idempotency-keys/k')).attempts).toMatchObject([{ outcome: 'created' }]);
      await expectDocuments(api, 1);
    });

    test('an asynchronous request is queued once', async () => {
      const [api] = await rig.site.newTenant();
      await operationOf(api, await sendThroughFault(api, '/v1/invoices', sale(), { prefer: 'respond-async' }));
      expect(await api.all('/v1/operations')).toMatchObject([{ status: 'succeeded' }]);
      await expectDocuments(api, 1);
    });
  });

  test('a lone surrogate or a NUL fails no statement, and makes no two keys equal', async () => {
    const [api] = await rig.site.newTenant();
    const invoices = [
      sale({ idempotencyKey: 'k\ufffd' }),
      sale({ idempotencyKey: 'k\ud800' }),
      sale({ idempotencyKey: 'k\ud801' }),
      sale({ aliasKeys: ['k\udc00'] }),
      sale({ recipient: { ...RECIPIENT, name: 'Erika \ud83d' } }),
      sale({ metadata: { '\ud83d': 'x' } }),
      sale({ '\ud83d\0': 1 }),
      sale({ recipient: { ...RECIPIENT, name: 'Erika\0\x1fMuster' }, metadata: { 'a\0': '\\u0000' } }),
    ];
    expect(await sendBatch(api, invoices)).toEqual(['RE-2026-1', 400, 400, 400, 400, 400, 400, 'RE-2026-2']);
    await expectDocuments(api, 2);
  });

  test('a group may hold more than 65,535 values, and is capped by bytes', async () => {
    const [api] = await rig.site.newTenant();
    const aliasesOf = (at) => Array.from({ length: 20 }, (_, alias) => `${at}-${alias}`);
    const many = Array.from({ length: 500 }, (_, at) => sale({ aliasKeys: aliasesOf(at) }));
    expect((await sendBatch(api, many)).at(-1)).toBe('RE-2026-500');

    const lock = await rig.site.lockLedger(api);
    const lines = Array(250).fill(line({ description: 'x'.repeat(2000) }));
    const large = sendBatch(
      api,
      Array.from({ length: 12 }, () => sale({ lines })),
    );
    await lock.reached();
    await lock.release();
    expect((await large).at(-1)).toBe('RE-2026-512');
    const groups = 'SELECT count(*)::int FROM invoices WHERE tenant_id = $1 AND position > 500 GROUP BY xmin::text';
    for (const { count } of await rig.site.sql(groups, [api.tenantId])) expect(count).toBeLessThanOrEqual(3);
  });

  test('the lock is taken before the keys are looked up, and no foreign key points at it', async () => {
    const [a, b] = await rig.site.newTenant();
    const lock = await rig.site.lockLedger(a);
    const request = sale();
    const answers = Promise.all([a, b].map((api) => api.post('/v1/invoices', request)));
    await lock.reached();
    await lock.release();
    expect((await answers).map(({ status }) => status).sort()).toEqual([200, 201]);
    expect(await rig.site.sql(`SELECT conname FROM pg_constraint WHERE confrelid = 'ledgers'::regclass`)).toEqual([]);
  });

  test('an instance that freezes in the middle of a message loses the lock', async () => {
    const freeze = async () => {
      const [frozen, healthy] = await rig.site.newTenant();
      const request = sale();
      const sprung = proxy.atNext(WRITE, stopHalfWay);
      const first = frozen.post('/v1/invoices', request);
      await sprung;
      return { healthy, request, first };
    };
    const { healthy, request, first } = await freeze();
    let answer;
    do answer = await healthy.post('/v1/invoices', request);
    while (answer.body.code === 'IDEMPOTENCY_KEY_IN_FLIGHT');
    expect([answer.body.number, (await first).body.id]).toEqual(['RE-2026-1', answer.body.id]);
    await expectDocuments(healthy, 1);
    await eventually(() => rig.site.instances[1].log().includes('Took the ledger lock from a stalled instance'));

    const second = await freeze();
    bodyOf(await second.healthy.post('/v1/api-keys', { role: 'admin' }), 201);
    expect(bodyOf(await second.first, 201).number).toBe('RE-2026-1');
  });

  test('a blocked tenant takes one connection, and others are served meanwhile', async () => {
    const [[, blocked], [, other]] = await Promise.all([rig.site.newTenant(), rig.site.newTenant()]);
    const stall = await rig.site.stall(blocked);
    const waiting = Promise.all(Array.from({ length: 60 }, () => blocked.issue()));
    await stall.reached();
    await other.issue();
    expect(await rig.site.sql('SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(1);
    await stall.release();
    await waiting;
    await expectDocuments(blocked, 60);
  });

  test.each(['invoices', 'postings', 'payments', 'idempotency_keys', 'audit_log'])(
    'UPDATE, DELETE and TRUNCATE on %s are refused',
    async (table) => {
      const [, api] = await rig.site.newTenant();
      await api.issue({ payments: [{ amountCents: 100, method: 'cash' }] });
      for (const statement of [
        `UPDATE ${table} SET tenant_id = tenant_id`,
        `DELETE FROM ${table}`,
        `TRUNCATE ${table}`,
      ]) {
        await expect(rig.site.sql(statement)).rejects.toThrow('its rows are final');
      }
      await expectDocuments(api, 1);
    },
  );

  test('the database itself refuses a second row for a key or a number', async () => {
    const [, api] = await rig.site.newTenant();
    await api.issue();
    const copy = (table, changes) =>
      rig.site.sql(
        `INSERT INTO ${table} SELECT (jsonb_populate_record(own, ${changes})).* FROM ${table} AS own WHERE tenant_id = $1`,
        [api.tenantId],
      );
    await expect(copy('idempotency_keys', `jsonb_build_object('invoice_id', gen_random_uuid())`)).rejects.toThrow(
      'idempotency_keys_once',
    );
    await expect(copy('invoices', `jsonb_build_object('id', gen_random_uuid(), 'position', 2)`)).rejects.toThrow(
      /unique constraint.*number/,
    );
  });
});
