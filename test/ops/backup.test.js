import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import yauzl from 'yauzl';
import ZipStream from 'zip-stream';
import { bodyOf, createTenant, eventually, sale } from '../support/api.js';
import { postgresBin, sql, startPostgres } from '../support/postgres.js';
import { scratchFolder, startService } from '../support/service.js';
import { einmal, failure } from './command.js';
import { expectWholeBooks, keepIssuing } from './load.js';

const folder = scratchFolder();
const file = join(folder, 'embedded.backup');
const FIRST = sale({ note: 'Tab\t"Zitat" \\N \\ \u2028 {1,2} 🧾\nzweite Zeile' });
let cluster, api, first, pdf, gobdExport, answeredBefore;

/** Every table's rows, in a form that does not depend on their order. */
function contentsOf(backup) {
  const tables = {};
  let rows;
  for (const line of gunzipSync(backup).toString().trim().split('\n')) {
    const value = JSON.parse(line);
    if (value.table) tables[value.table] = rows = new Set();
    if (Array.isArray(value)) for (const row of value) rows.add(JSON.stringify(row));
  }
  return Object.fromEntries(Object.entries(tables).map(([name, all]) => [name, [...all].sort().join('\n')]));
}

async function rezip(source, target, edit) {
  const zip = new ZipStream();
  const bytes = buffer(zip);
  const original = await yauzl.openPromise(source);
  for await (const entry of original.eachEntry()) {
    const content = edit(String(await buffer(await original.openReadStreamPromise(entry))));
    await promisify(zip.entry.bind(zip))(content, { name: entry.fileName });
  }
  zip.finalize();
  writeFileSync(target, await bytes);
}

async function expectRestored(service) {
  const restored = api.at(service.url);
  const stored = await expectWholeBooks(restored, answeredBefore);
  expect(bodyOf(await restored.post('/v1/invoices', FIRST))).toEqual({ ...first, idempotent: true });
  expect((await restored.get(`/v1/invoices/${first.id}/pdf`)).bytes.equals(pdf)).toBe(true);
  expect((await restored.issue()).number).toBe(`RE-2026-${stored.length + 1}`);
  return restored;
}

beforeAll(async () => {
  cluster = postgresBin && (await startPostgres());
  const service = await startService();
  api = await createTenant(service.url);
  first = await api.issue(FIRST);
  pdf = (await api.get(`/v1/invoices/${first.id}/pdf`)).bytes;
  expect(pdf.subarray(0, 5).toString()).toBe('%PDF-');
  gobdExport = (await api.get('/v1/exports/gobd?from=2026-01-01&to=2026-12-31')).bytes;

  const load = keepIssuing(api);
  await eventually(() => load.issued.length >= 50);
  answeredBefore = [...load.issued];
  expect(await einmal(['backup', file], { DATA_DIR: service.dataDir })).toMatchObject({ code: 0 });
  await load.stop();
  expect(load.refused).toEqual([]);
  expect(load.issued.length).toBeGreaterThan(answeredBefore.length + 50);
  await service.stop();
});
afterAll(() => cluster?.stop());

test('a backup is private, whole, and never overwritten', async () => {
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await einmal(['verify', file])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^OK: a whole/) });
  expect(await einmal(['backup', file])).toMatchObject(failure(2, /exists already/));
});

test('a backup of nothing fails, and leaves no file', async () => {
  const [empty, dataDir] = [scratchFolder(), join(folder, 'typo')];
  expect(await einmal(['backup', join(empty, 'backup')], { DATA_DIR: dataDir })).toMatchObject(
    failure(2, /no database/),
  );
  expect([readdirSync(empty), existsSync(dataDir)]).toEqual([[], false]);
});

test('taken under load, it restores into an embedded database, where a cut-off one has left nothing', async () => {
  const env = { DATA_DIR: join(folder, 'data'), SECRETS_KEY: '' };
  const input = readFileSync(file);
  expect(await einmal(['restore', '--latest', '-'], env, { input: input.subarray(0, -100) })).toMatchObject(
    failure(1, /not a whole/),
  );
  expect(await einmal(['restore', '--latest', '-'], env, { input })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/old SECRETS_KEY/),
  });
  const service = await startService({ dataDir: env.DATA_DIR });
  await expectRestored(service);
  expect(service.log()).not.toContain('curl');
  expect(await einmal(['restore', '--latest', file], env)).toMatchObject(failure(2, /is locked/));
  await service.stop();
});

test('verify accepts an export, and names what was altered in it', async () => {
  const [whole, altered] = [join(folder, 'gobd.zip'), join(folder, 'altered.zip')];
  writeFileSync(whole, gobdExport);
  const head = new RegExp(`^OK: 1 documents[^]*position 1, hash ${first.hash}`);
  expect(await einmal(['verify', whole])).toMatchObject({ code: 0, stdout: expect.stringMatching(head) });
  await rezip(whole, altered, (text) => text.replaceAll('Erika', 'Erica'));
  expect(await einmal(['verify', altered])).toMatchObject({ code: 1, stdout: expect.stringContaining('RE-2026-1') });
});

describe.skipIf(!postgresBin)('with a PostgreSQL server', () => {
  const tablesIn = async (url) => (await sql(url, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).length;
  const schemaOf = (url) =>
    sql(
      url,
      `SELECT indexdef AS part FROM pg_indexes WHERE schemaname = 'public'
       UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
       UNION ALL SELECT pg_get_triggerdef(oid) || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`,
    );

  test('the embedded database moves to it, and a backup of it under load restores in turn', async () => {
    const [databaseUrl, second] = [await cluster.createDatabase(), await cluster.createDatabase()];
    const env = { DATABASE_URL: databaseUrl };
    const restore = await einmal(['restore', '--latest', file], env);
    expect(restore).toMatchObject({ code: 0, stderr: expect.not.stringContaining('SECRETS_KEY') });
    expect(contentsOf((await einmal(['backup', '-'], env)).bytes)).toEqual(contentsOf(readFileSync(file)));
    expect(await einmal(['restore', '--latest', file], env)).toMatchObject(failure(2, /not empty/));

    const service = await startService({ databaseUrl });
    const load = keepIssuing(await expectRestored(service));
    await eventually(() => load.issued.length >= 20);
    const answered = [...load.issued];
    await sql(databaseUrl, 'CREATE TABLE shop_notes AS SELECT 1 AS note');
    const { bytes } = await einmal(['backup', '-'], env);
    await load.stop();
    await service.stop();
    expect(load.refused).toEqual([]);

    // Empty tables are as good as none.
    await einmal(['migrate'], { DATABASE_URL: second });
    expect(await schemaOf(databaseUrl)).toEqual(await schemaOf(second));
    const again = await einmal(['restore', '--latest', '-'], { DATABASE_URL: second }, { input: bytes });
    expect(again).toMatchObject({ code: 0, stderr: expect.stringMatching(/Left out.*shop_notes/) });
    const next = await startService({ databaseUrl: second });
    const stored = await expectWholeBooks(api.at(next.url), answered);
    expect((await api.at(next.url).issue()).number).toBe(`RE-2026-${stored.length + 1}`);
    await next.stop();
  });

  const edited = (edit) => (whole) => gzipSync(edit(gunzipSync(whole).toString()));
  test.each([
    ['cut off', 1, /does not unpack/, (whole) => whole.subarray(0, whole.length >> 1)],
    ['with a flipped bit', 1, /not a whole/, (whole) => whole.map((byte, at) => (at === 3000 ? byte ^ 4 : byte))],
    ['without its last line', 1, /end is missing/, edited((text) => text.slice(0, text.indexOf('{"sha256"')))],
    ['edited', 1, /checksum/, edited((text) => text.replace('Erika', 'Erica'))],
    ['that is another file', 1, /not a whole/, () => Buffer.from('PK')],
    [
      'from a newer release',
      2,
      /newer release/,
      edited((text) => text.replace('"migrations":[', '$&"Later1999000000000",')),
    ],
  ])('a backup %s is refused, and changes nothing', async (_, code, message, damage) => {
    const DATABASE_URL = await cluster.createDatabase();
    const damaged = join(scratchFolder(), 'damaged');
    writeFileSync(damaged, damage(readFileSync(file)));
    expect(await einmal(['restore', '--latest', damaged], { DATABASE_URL })).toMatchObject(failure(code, message));
    expect(await tablesIn(DATABASE_URL)).toBe(0);
  });
});
