import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Database } from '../../dist/src/database/database.js';
import { bodyOf, createTenant, sale } from '../support/api.js';
import { findProgram } from '../support/programs.js';
import { MAIN, scratchFolder, startService } from '../support/service.js';
import { expectDocuments, REFUSE_UNSTORABLE, UNSTORABLE } from './rig.js';
import { Storm, STORM_TIMEOUT_MS } from './storm.js';

const strace = findProgram('strace');
const dataDir = join(scratchFolder(), 'data');
let service;

beforeAll(async () => {
  const database = await Database.open({ dataDir });
  await database.query(REFUSE_UNSTORABLE).finally(() => database.close());
  service = await startService({ dataDir });
});
afterAll(() => service.kill());

test('a second process cannot open the folder', async () => {
  await expect(startService({ dataDir })).rejects.toThrow('is locked');
  await (await createTenant(service.url)).issue();
});

test('an entry that the database refuses fails alone', async () => {
  const api = await createTenant(service.url);
  const invoices = [sale(), sale(), sale(UNSTORABLE), sale()];
  const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices }));
  expect(results.map(({ invoice, status }) => invoice?.number ?? status)).toEqual([
    'RE-2026-1',
    'RE-2026-2',
    500,
    'RE-2026-3',
  ]);
  await expectDocuments(api, 3);
});

test(
  'one invoice a sale survives kill -9, which also releases the folder',
  async () => {
    const api = await createTenant(service.url);
    const storm = new Storm(500, () => api.at(service.url));
    const killAndStart = async () => {
      await service.kill();
      service = await startService({ dataDir });
    };
    await storm.run([[0.5, killAndStart]]);
    expect(storm.setbacks).toBeGreaterThan(0);
    await storm.expectExactlyOnce();
  },
  STORM_TIMEOUT_MS,
);

test('a header replay is byte-identical after a payment, a change of settings and a restart', async () => {
  const api = await createTenant(service.url);
  const request = sale({ idempotencyKey: undefined, issueDate: undefined });
  const payment = { amountCents: 5950, method: 'transfer' };
  const send = (path, body) => api.at(service.url).post(path, body, { 'idempotency-key': 'k' });
  const issued = await send('/v1/invoices', request);
  const payments = `/v1/invoices/${bodyOf(issued, 201).id}/payments`;
  const paid = await send(payments, payment);

  const settings = { seller: { name: 'Neu GmbH' }, language: 'en', paymentTermsDays: 7, timeZone: 'Pacific/Apia' };
  bodyOf(await api.patch('/v1/settings', settings));
  bodyOf(await api.post(payments, { idempotencyKey: 'back', amountCents: -100, method: 'transfer' }), 201);
  expect(await service.stop()).toBe(0);
  service = await startService({ dataDir, env: { TZ: 'Pacific/Pago_Pago' } });

  const replays = [await send('/v1/invoices', request), await send(payments, payment)];
  expect(replays.map(({ status, text }) => [status, text])).toEqual([issued, paid].map(({ text }) => [201, text]));
});

test.skipIf(!strace)('every commit is synced to the disk before it is answered', async () => {
  const trace = join(scratchFolder(), 'trace');
  // With -D the service stays our own child, so that it can be stopped.
  const tracing = [strace, '-D', '-f', '-y', '--seccomp-bpf', '-e', 'trace=fsync,fdatasync', '-o', trace];
  await service.kill();
  service = await startService({ dataDir, command: [...tracing, process.execPath, MAIN] });
  const api = await createTenant(service.url);
  const logSyncs = () => readFileSync(trace, 'utf8').match(/sync\(\d+<[^>]*\/pg_wal\/[0-9A-F]{24}>/g)?.length ?? 0;
  for (let count = 0; count < 20; count++) {
    const before = logSyncs();
    await api.issue();
    expect(logSyncs()).toBeGreaterThan(before);
  }
});
