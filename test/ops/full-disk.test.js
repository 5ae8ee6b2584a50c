import { spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bodyOf, createTenant, eventually } from '../support/api.js';
import { postgresBin, startPostgres } from '../support/postgres.js';
import { scratchFolder, startService } from '../support/service.js';
import { batchOf, BULKY, expectWholeBooks } from './load.js';

const MIB = 1024 * 1024;
const mount = (folder) => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=160m', 'tmpfs', folder]).status === 0;
const unmount = (folder) => spawnSync('umount', ['--lazy', folder]).status === 0;
const trial = scratchFolder();
const canMount = mount(trial) && unmount(trial);

function smallDisk() {
  const folder = scratchFolder();
  mount(folder);
  onTestFinished(() => unmount(folder));
  const filler = join(folder, 'filler');
  return {
    folder,
    leave(bytes) {
      const { bavail, bsize } = statfsSync(folder);
      writeFileSync(filler, Buffer.alloc(bavail * bsize - bytes), { flag: 'a' });
    },
    clear: () => rmSync(filler),
  };
}

/** Sends batches until one is not issued whole. Returns that one. */
async function issueUntilRefused(api, answered) {
  for (let round = 0; round < 100; round++) {
    const batch = batchOf(25, BULKY);
    const { status, body } = await api.post('/v1/invoices/batch', batch);
    const results = status === 200 ? body.results : [{ status, problem: body }];
    answered.push(...results.flatMap(({ invoice }) => invoice ?? []));
    const refused = results.filter(({ invoice }) => !invoice);
    for (const { problem } of refused) expect(problem).toMatchObject({ status: 503, code: 'IDEMPOTENCY_UNAVAILABLE' });
    if (refused.length > 0) return batch;
  }
  throw new Error('The disk never filled.');
}

async function fillAndClear(api, disk, room, answered) {
  disk.leave(room);
  const refused = await issueUntilRefused(api, answered);
  expect((await api.get('/health')).status).toBe(503);
  disk.clear();
  await eventually(async () => (await api.get('/health')).status === 200);
  const { results } = bodyOf(await api.post('/v1/invoices/batch', refused));
  answered.push(...results.map(({ invoice }) => invoice));
  const stored = await expectWholeBooks(api, answered);
  expect(stored.length).toBe(new Set(answered.map(({ id }) => id)).size);
}

test.skipIf(!canMount)('the embedded database answers 503 on a full disk, loses nothing, and heals', async () => {
  const disk = smallDisk();
  const service = await startService({ dataDir: join(disk.folder, 'data') });
  onTestFinished(service.kill);
  const api = await createTenant(service.url);
  const answered = [];
  // First a table cannot grow, which fails one transaction. Then the log cannot, which is a crash.
  await fillAndClear(api, disk, 1 * MIB, answered);
  expect(service.log()).toMatch(/could not extend file/);
  await fillAndClear(api, disk, 15 * MIB, answered);
  expect(service.log()).toMatch(/PANIC.*No space left[^]*The embedded database is back/);
  expect(await service.stop()).toBe(0);
});

test.skipIf(!canMount || !postgresBin)('so does a PostgreSQL server', async () => {
  const disk = smallDisk();
  const cluster = await startPostgres({ folder: disk.folder });
  const service = await startService({ databaseUrl: cluster.url });
  onTestFinished(() => service.stop().then(cluster.crash));
  await fillAndClear(await createTenant(service.url), disk, 1 * MIB, []);
});
