import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect } from 'vitest';
import { bodyOf, createTenant, line, RECIPIENT, sale } from './api.js';
import { sql, startPostgres } from './postgres.js';
import { startService } from './service.js';

const SETTINGS = { autovacuum: 'off', fsync: 'off', shared_preload_libraries: 'pg_stat_statements' };
const READ = `SELECT coalesce(sum(shared_blks_hit + shared_blks_read), 0)::int AS buffers FROM pg_stat_statements`;
const RESET = 'SELECT pg_stat_statements_reset()';

/** The day of the documents that a tenant of `expectSameReading` begins with. It grows on days before and after. */
export const PROBED_DAY = '2026-05-02';

/** A service for the enclosing suite, on a cluster that gathers no statistics by itself and counts what is read. */
export function usePlanRig() {
  const rig = {
    sql: (text, values) => sql(rig.databaseUrl, text, values),
    /** The pages that `call` makes the database read. The least of some runs leaves background work out. */
    async buffersOf(call, runs = 3) {
      const counts = [];
      while (counts.length < runs) {
        await rig.sql(RESET);
        await call();
        counts.push((await rig.sql(READ))[0].buffers);
      }
      return Math.min(...counts);
    },
  };
  beforeAll(async () => {
    rig.cluster = await startPostgres({ settings: SETTINGS });
    rig.databaseUrl = await rig.cluster.createDatabase();
    await rig.sql('CREATE EXTENSION pg_stat_statements');
    rig.service = await startService({ databaseUrl: rig.databaseUrl });
  });
  afterAll(async () => {
    await rig.service?.stop();
    await rig.cluster?.stop();
  });
  return rig;
}

/** Issues `count` invoices in batches. `fieldsAt(index)` is laid over a sale with a buyer and a price of its own. */
export async function issueMany(api, count, fieldsAt) {
  for (let first = 0; first < count; first += 1000) {
    const invoices = Array.from({ length: Math.min(1000, count - first) }, (_, at) => {
      const index = first + at;
      const recipient = { ...RECIPIENT, name: `Kunde ${index}` };
      return sale({ recipient, lines: [line({ unitPriceCents: 100 + index })], ...fieldsAt(index) });
    });
    const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    expect(results.find(({ status }) => status !== 201)).toBeUndefined();
  }
}

/** Background work reads pages too, above all just after a tenant has grown. So this takes three rounds, with pauses. */
async function leastOf(rig, probes) {
  const least = probes.map(() => Infinity);
  for (let round = 0; round < 3; round++) {
    await sleep(round * 300);
    for (const [at, [, probe]] of probes.entries()) least[at] = Math.min(least[at], await rig.buffersOf(probe, 1));
  }
  return least;
}

const onOtherDays = (index) => ({ issueDate: index % 2 ? '2026-03-10' : '2026-07-10' });

/**
 * Lets a new tenant grow from 300 to 6,300 documents, and expects no probe to read much more for it. `probesFor(api)`
 * gives the probes by name. With `stale`, the statistics are from before the tenant existed; without, there are none,
 * so that case must come first in its suite. `grown(api)` may let other tables grow too.
 */
export async function expectSameReading(rig, probesFor, { stale = false, grownBy = onOtherDays, grown } = {}) {
  if (stale) await rig.sql('ANALYZE');
  const api = await createTenant(rig.service.url);
  await issueMany(api, 300, () => ({ issueDate: PROBED_DAY }));
  const probes = Object.entries(await probesFor(api));
  const before = await leastOf(rig, probes);
  await issueMany(api, 6000, grownBy);
  await grown?.(api);
  const after = await leastOf(rig, probes);
  // An index may get one level taller, which each of its look-ups then reads.
  const growing = probes.flatMap(([name], at) =>
    after[at] > 1.5 * before[at] + 10 ? `${name}: ${before[at]}, then ${after[at]}` : [],
  );
  expect(growing).toEqual([]);
}
