import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Database } from '../../dist/src/database/database.js';
import { apiAt, bodyOf, createTenant, eventually, sale } from '../support/api.js';
import { postgresBin, sql, startPostgres } from '../support/postgres.js';
import { OPERATOR_KEY, scratchFolder, startService } from '../support/service.js';
import { einmal } from './command.js';

const run = promisify(execFile);
const post = (api, idempotencyKey = 'new', fields) => api.post('/v1/invoices', sale({ idempotencyKey, ...fields }));
const numberOf = async (api, fields) => (await api.issue(fields)).number;
const holdOf = async (api) => bodyOf(await api.get('/v1/hold'));
const resume = (api, tenantId, body) => api.post(`/v1/tenants/${tenantId}/resume`, body);
const expectProblem = (answer, status, code) => expect(bodyOf(answer, status).code).toBe(code);
const isUp = (url) => eventually(async () => (await apiAt(url).get('/health')).status === 200);

async function start(options) {
  const service = await startService(options);
  onTestFinished(() => service.kill());
  return service;
}

/** The tenant is held for this cause, and goes on after `last` once it is told so. */
async function expectHeld(api, { tenantId }, cause, last) {
  expectProblem(await post(api), 503, 'RESTORE_UNCONFIRMED');
  expect(await holdOf(api)).toMatchObject({ held: true, cause });
  bodyOf(await resume(api, tenantId, { lastNumbers: [`RE-2026-${last}`] }));
  expect(await numberOf(api)).toBe(`RE-2026-${last + 1}`);
}

describe('the embedded database', () => {
  let dataDir, tenant;

  test('is not held after a stop or a crash, but when an older copy of its folder is put back', async () => {
    let service = await start();
    ({ dataDir } = service);
    tenant = await createTenant(service.url);
    await tenant.issue();
    await service.stop();
    cpSync(dataDir, `${dataDir}-copy`, { recursive: true });
    service = await start({ dataDir });
    expect(await numberOf(tenant.at(service.url))).toBe('RE-2026-2');
    await service.kill();
    service = await start({ dataDir });
    expect(await numberOf(tenant.at(service.url))).toBe('RE-2026-3');
    await service.stop();

    rmSync(dataDir, { recursive: true });
    cpSync(`${dataDir}-copy`, dataDir, { recursive: true });
    service = await start({ dataDir });
    await expectHeld(tenant.at(service.url), tenant, 'rewind', 3);
    await service.stop();
  });

  test('is backed up once a day; a failure asks for attention, and old backups go', async () => {
    const database = await Database.connect({ dataDir });
    const [{ lineage }] = await database.query('SELECT lineage FROM whereabouts');
    await database.query(`UPDATE tenants SET created_at = now() - interval '30 days'`);
    await database.close();
    const [folder, blocked] = [join(dataDir, 'backups'), join(scratchFolder(), 'a file')];
    writeFileSync(blocked, '');
    let service = await start({ dataDir, env: { BACKUP_DIR: blocked } });
    const overdue = () => tenant.at(service.url).all('/v1/attention?kind=backupOverdue');
    await eventually(async () => (await overdue()).length === 1);
    await service.stop();

    const own = (day) => `einmal-${lineage.slice(0, 8)}-2020-01-0${day}T030000Z.backup`;
    const foreign = 'einmal-00000000-2020-01-01T030000Z.backup';
    mkdirSync(folder);
    for (const name of [...[1, 2, 3, 4, 5, 6, 7].map(own), `${own(8)}.unchecked`, foreign]) {
      writeFileSync(join(folder, name), '');
      utimesSync(join(folder, name), new Date('2020-01-07'), new Date('2020-01-07'));
    }
    service = await start({ dataDir });
    await eventually(() => /Backed up|backup failed/.test(service.log()), 50_000);
    expect(service.log()).toContain('Backed up');
    await eventually(async () => (await overdue()).length === 0);
    const names = readdirSync(folder).sort();
    expect(names.slice(0, -1)).toEqual([foreign, ...[2, 3, 4, 5, 6, 7].map(own)]);
    expect(await einmal(['verify', join(folder, names.at(-1))])).toMatchObject({ code: 0 });
    const { text } = await apiAt(service.url, OPERATOR_KEY).get('/metrics');
    expect(Number(/^einmal_backup_age_seconds (.+)$/m.exec(text)[1])).toBeLessThan(3600);
  });
});

describe.skipIf(!postgresBin)('a PostgreSQL server', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startPostgres()));
  afterAll(() => cluster.stop());

  async function emptyAgain(databaseUrl) {
    const name = new URL(databaseUrl).pathname.slice(1);
    await sql(cluster.url, `DROP DATABASE ${name} WITH (FORCE)`);
    await sql(cluster.url, `CREATE DATABASE ${name}`);
  }

  test('after a restore no number is drawn until the lost ones are named, and none is drawn twice', async () => {
    const databaseUrl = await cluster.createDatabase();
    const paused = await start({ databaseUrl, env: { PAUSE_OPERATIONS: 'true' } });
    const [tenant, other] = [await createTenant(paused.url), await createTenant(paused.url)];
    const { tenantId } = tenant;
    const later = (api, key) => api.post('/v1/invoices', sale({ idempotencyKey: key }), { prefer: 'respond-async' });
    for (const order of [1, 2, 3]) bodyOf(await post(tenant, `order-${order}`), 201);
    const { operationId } = bodyOf(await later(tenant, 'stored'), 202);
    const { bytes: input } = await einmal(['backup', '-'], { DATABASE_URL: databaseUrl });
    for (const order of [4, 5, 6]) bodyOf(await post(tenant, `order-${order}`), 201);
    bodyOf(await tenant.patch('/v1/settings', { seller: { name: 'Umbenannt GmbH' } }));
    await tenant.issue({ issueDate: '2025-12-31' });

    // The first instance runs through it all.
    await emptyAgain(databaseUrl);
    const restore = await einmal(['restore', '-'], { DATABASE_URL: databaseUrl }, { input });
    expect(restore).toMatchObject({ code: 0, stderr: expect.stringMatching(/held.*: 2\./) });
    const service = await start({ databaseUrl });
    const api = tenant.at(service.url);
    for (const instance of [tenant, api]) expectProblem(await post(instance, 'order-8'), 503, 'RESTORE_UNCONFIRMED');
    expectProblem(
      await api.post('/v1/invoices/RE-2026-1/cancellation', { idempotencyKey: 'c' }),
      503,
      'RESTORE_UNCONFIRMED',
    );
    expect(bodyOf(await post(api, 'order-3')).number).toBe('RE-2026-3');
    bodyOf(
      await api.post('/v1/invoices/RE-2026-1/payments', { idempotencyKey: 'p', amountCents: 1, method: 'card' }),
      201,
    );
    const waiting = bodyOf(await later(api, 'meanwhile'), 202).operationId;
    expect(await holdOf(api)).toMatchObject({ held: true, cause: 'restore', lastNumbers: ['RE-2026-3'] });
    const [entry] = await api.all('/v1/attention?kind=restoreUnconfirmed');
    expectProblem(await api.post(`/v1/attention/${entry.id}/dismiss`), 503, 'RESTORE_UNCONFIRMED');

    expectProblem(await resume(api, tenantId, {}), 400, 'VALIDATION_FAILED');
    expectProblem(await resume(api, other.tenantId, { lastNumbers: [] }), 404, 'NOT_FOUND');
    const typo = bodyOf(await resume(api, tenantId, { lastNumbers: ['RE-2026-6', 'RE-26-1', 'RE-2026-06'] }), 422);
    expect(typo.errors.map(({ path }) => path)).toEqual(['lastNumbers[1]', 'lastNumbers[2]']);
    const statusOf = async (id) => bodyOf(await api.get(`/v1/operations/${id}`)).status;
    expect([await statusOf(operationId), await statusOf(waiting)]).toEqual(['queued', 'queued']);

    const request = { lastNumbers: [' re–2026–6', 'RE-2026-5', 'RE-2025-1'], lostKeys: ['order-4'] };
    const lostNumbers = [
      { series: 'invoice', firstNumber: 'RE-2025-1', lastNumber: 'RE-2025-1', count: 1 },
      { series: 'invoice', firstNumber: 'RE-2026-4', lastNumber: 'RE-2026-6', count: 3 },
    ];
    expect(bodyOf(await resume(api, tenantId, request))).toEqual({ lostNumbers });
    expect(bodyOf(await resume(api, tenantId, { ...request, lostKeys: ['order-5'] }))).toEqual({ lostNumbers });
    expectProblem(await resume(api, tenantId, { lastNumbers: ['RE-2026-99'] }), 409, 'NOT_HELD');
    await eventually(async () => (await statusOf(waiting)) === 'succeeded');
    expect(await tenant.issue()).toMatchObject({ number: 'RE-2026-8', seller: { name: 'Beispiel GmbH' } });
    expect(await numberOf(api, { issueDate: '2025-12-31' })).toBe('RE-2025-2');
    for (const answer of [await post(api, 'order-4'), await post(tenant, 'new', { aliasKeys: ['order-5'] })]) {
      expectProblem(answer, 409, 'INVOICE_LOST');
    }
    expect(bodyOf(await api.get('/v1/ledger/verify'))).toMatchObject({ ok: true, documents: 6 });
    expect(bodyOf(await api.get('/v1/reports/completeness')).totals).toMatchObject({ missing: 0, lost: 4 });
    const actions = (await api.all('/v1/audit-log')).map(({ action }) => action);
    expect(actions.filter((action) => /held|resumed/.test(action)).sort()).toEqual(['tenant.held', 'tenant.resumed']);

    const doubtful = () => api.all('/v1/attention?kind=requestPossiblyLost');
    expect([await statusOf(operationId), await doubtful()]).toMatchObject(['failed', [{ subject: { key: 'stored' } }]]);
    bodyOf(await api.post(`/v1/operations/${operationId}/retry`), 202);
    await eventually(async () => (await statusOf(operationId)) === 'succeeded');

    expectProblem(await post(other), 503, 'RESTORE_UNCONFIRMED');
    bodyOf(await resume(apiAt(service.url, OPERATOR_KEY), other.tenantId, { lastNumbers: [] }));
    expect(await numberOf(other)).toBe('RE-2026-1');
    await eventually(async () => (await doubtful()).length === 0);

    expect(await einmal(['hold'], { DATABASE_URL: databaseUrl })).toMatchObject({ code: 0 });
    await expectHeld(other, other, 'restore', 2);
  });

  test('pg_restore is noticed by a running service, and by a new one', async () => {
    const [databaseUrl, elsewhere] = [await cluster.createDatabase(), await cluster.createDatabase()];
    const dump = join(scratchFolder(), 'dump');
    const load = (url) => run(join(postgresBin, 'pg_restore'), ['--single-transaction', '--dbname', url, dump]);
    const service = await start({ databaseUrl });
    const [api, idle] = [await createTenant(service.url), await createTenant(service.url)];
    await api.issue();
    await run(join(postgresBin, 'pg_dump'), ['--format=custom', '--file', dump, databaseUrl]);
    await api.issue();
    await emptyAgain(databaseUrl);
    await load(databaseUrl);
    // This instance has seen nothing of that tenant, for which another may have issued.
    expectProblem(await post(idle), 503, 'RESTORE_UNCONFIRMED');
    await expectHeld(api, api, 'rewind', 2);

    await load(elsewhere);
    await expectHeld(api.at((await start({ databaseUrl: elsewhere })).url), api, 'copy', 3);
  });

  test('a crash or a failover holds nobody, unless something was lost or nothing vouches for it', async () => {
    const [data, copy] = [join(cluster.folder, 'data'), join(cluster.folder, 'copy')];
    async function promote({ stale = false } = {}) {
      await cluster.halt();
      if (stale) await run('rm', ['-r', data]).then(() => run('cp', ['-a', copy, data]));
      writeFileSync(join(data, 'standby.signal'), '');
      await cluster.start();
      await sql(cluster.url, 'SELECT pg_promote()');
    }
    const databaseUrl = await cluster.createDatabase();
    let service = await start({ databaseUrl });
    const { dataDir } = service;
    const tenant = await createTenant(service.url);
    const next = () => isUp(service.url).then(() => numberOf(tenant.at(service.url)));
    await tenant.issue();
    await cluster.crash().then(cluster.start);
    expect(await next()).toBe('RE-2026-2');
    await promote();
    await eventually(async () => (await sql(databaseUrl, 'TABLE whereabouts'))[0].timeline > 1);
    expect(await next()).toBe('RE-2026-3');

    await service.stop();
    await promote();
    service = await start({ databaseUrl, dataDir });
    await cluster.halt().then(() => run('cp', ['-a', data, copy]));
    await cluster.start();
    expect(await next()).toBe('RE-2026-4');

    await promote({ stale: true });
    await isUp(service.url);
    await expectHeld(tenant.at(service.url), tenant, 'rewind', 4);
    await service.stop();
    await promote({ stale: true });
    service = await start({ databaseUrl, dataDir });
    await expectHeld(tenant.at(service.url), tenant, 'rewind', 5);
    await service.stop();
    await promote({ stale: true });
    service = await start({ databaseUrl });
    await expectHeld(tenant.at(service.url), tenant, 'failover', 6);
  });
});
