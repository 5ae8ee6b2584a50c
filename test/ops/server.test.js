import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { apiAt, bodyOf, createTenant, eventually, sale } from '../support/api.js';
import { freePort, postgresBin, sql, startPostgres } from '../support/postgres.js';
import { startService } from '../support/service.js';
import { einmal, failure } from './command.js';
import { expectWholeBooks } from './load.js';
import { releaseWith, ROOT } from './releases.js';

describe.skipIf(!postgresBin)('on a PostgreSQL server', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startPostgres()));
  afterAll(() => cluster?.stop());

  test('a service that starts first answers 503, and serves once the database is there', async () => {
    const databaseUrl = await cluster.createDatabase();
    await cluster.halt();
    expect(await einmal(['migrate'], { DATABASE_URL: databaseUrl })).toMatchObject(failure(3, /ECONNREFUSED/));
    const PORT = await freePort();
    const starting = startService({ databaseUrl, env: { PORT } });
    const api = apiAt(`http://127.0.0.1:${PORT}`);
    const health = await eventually(() => api.get('/health').catch(() => {}));
    expect([health.status, health.headers.get('retry-after')]).toEqual([503, '1']);
    expect(bodyOf(await api.post('/v1/invoices', sale()), 503).code).toBe('IDEMPOTENCY_UNAVAILABLE');
    await cluster.start();
    const service = await starting;
    expect((await api.get('/health')).status).toBe(200);
    expect(await service.stop()).toBe(0);
  });

  test('what waiting cannot mend ends the start', async () => {
    await sql(cluster.url, `CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0`);
    const serve = (name) => einmal(['serve'], { PORT: '0', DATABASE_URL: cluster.url.replace(/postgres$/, name) });
    expect(await serve('typo')).toMatchObject(failure(2, /"typo" does not exist/));
    expect(await serve('latin')).toMatchObject(failure(2, /UTF8/));
  });

  test('a server that reports version 14 is refused', async () => {
    const url = await cluster.createDatabase();
    await sql(
      url,
      `CREATE FUNCTION current_setting(name text) RETURNS text
       RETURN CASE name WHEN 'server_version_num' THEN '140013' ELSE pg_catalog.current_setting(name) END`,
    );
    const DATABASE_URL = `${url}?options=${encodeURIComponent('-c search_path=public,pg_catalog')}`;
    expect(await einmal(['migrate'], { DATABASE_URL })).toMatchObject(failure(2, /15 or newer is needed, not 14/));
  });

  test('options in the URL add to the settings that the service relies on', async () => {
    const url = await cluster.createDatabase();
    await sql(url, 'CREATE SCHEMA billing');
    const main = releaseWith(`CREATE TABLE seen AS SELECT current_setting('synchronous_commit') AS setting`);
    const options = encodeURIComponent('-c search_path=billing -c synchronous_commit=off');
    expect(await einmal(['migrate'], { DATABASE_URL: `${url}?options=${options}` }, { main })).toMatchObject({
      code: 0,
    });
    expect(await sql(url, 'TABLE billing.seen')).toEqual([{ setting: 'on' }]);
  });

  test("the guide's roles: the service works, cannot touch documents or tables, and upgrades", async () => {
    const guide = readFileSync(join(ROOT, 'docs/operations.md'), 'utf8');
    const [onServer, inDatabase] = /```sql\n(CREATE ROLE[^`]+)```/.exec(guide)[1].split('\\connect einmal');
    const as = (role) => `postgres://${role}@127.0.0.1:${cluster.port}/einmal`;
    for (const statement of onServer.split(';')) await sql(cluster.url, statement);
    await sql(as('postgres'), inDatabase);
    const [owner, restricted] = [{ DATABASE_URL: as('einmal_owner') }, { DATABASE_URL: as('einmal_service') }];
    expect(await einmal(['serve'], restricted)).toMatchObject(failure(2, /"einmal migrate" as their owner/));
    expect(await einmal(['migrate'], owner)).toMatchObject({ code: 0 });

    const service = await startService({ databaseUrl: restricted.DATABASE_URL });
    const api = await createTenant(service.url);
    const invoice = await api.issue();
    bodyOf(await api.patch('/v1/settings', { paymentTermsDays: 14 }));
    const { operationId } = bodyOf(await api.post('/v1/invoices', sale(), { prefer: 'respond-async' }), 202);
    await eventually(async () => (await api.get(`/v1/operations/${operationId}`)).body.status === 'succeeded');
    const period = '?from=2026-01-01&to=2026-12-31';
    for (const path of [
      '/health',
      `/v1/invoices/${invoice.id}/pdf`,
      `/v1/reports/vat${period}`,
      `/v1/exports/gobd${period}`,
    ]) {
      bodyOf(await api.get(path));
    }
    await expectWholeBooks(api, [invoice]);
    await service.stop();
    expect(service.log()).not.toMatch(/"level":"(warn|error)"/);
    for (const statement of [
      'UPDATE invoices SET gross_cents = 1',
      'DELETE FROM invoices',
      'TRUNCATE invoices',
      'ALTER TABLE invoices DISABLE TRIGGER final',
      'DROP TABLE invoices',
      'DROP FUNCTION refuse_change CASCADE',
      'SET session_replication_role = replica',
      'CREATE TABLE other ()',
    ]) {
      await expect(sql(restricted.DATABASE_URL, statement), statement).rejects.toThrow(/refused|denied|must be owner/);
    }

    const { bytes: input } = await einmal(['backup', '-'], restricted);
    const main = releaseWith(
      `ALTER TABLE tenants RENAME name TO title; CREATE TABLE titles AS SELECT title FROM tenants`,
    );
    expect(await einmal(['migrate'], owner, { main })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/applied: 1/),
    });
    expect(await sql(restricted.DATABASE_URL, 'TABLE titles')).toEqual([{ title: 'Test' }]);
    expect(await einmal(['serve'], restricted)).toMatchObject(failure(2, /newer release/));

    // The later release restores the earlier one's backup, and migrates its rows.
    const DATABASE_URL = await cluster.createDatabase();
    expect(await einmal(['restore', '--latest', '-'], { DATABASE_URL }, { main, input })).toMatchObject({ code: 0 });
    expect(await sql(DATABASE_URL, 'TABLE titles')).toEqual([{ title: 'Test' }]);
  });
});
