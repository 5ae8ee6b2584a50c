import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiAt, bodyOf, createTenant, eventually } from '../../test/support/api.js';
import { sql, startPostgres } from '../../test/support/postgres.js';
import { startService } from '../../test/support/service.js';
import { saleJson, sendBatches } from './sales.js';

export const STORED = Number(process.env.BENCH_INVOICES ?? 1_000_000);

const dayOf2026 = (index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10);

/** A third each net, gross and gross paid, spread evenly over 2026. Some are backdated, due, or in a second series. */
function saleAt(index) {
  const issueDate = dayOf2026(index % 5003 === 0 ? 10 : Math.floor((index * 365) / STORED));
  const extra = index % 997 === 0 ? ',"series":"shop"' : index % 10 === 0 ? `,"dueDate":"${issueDate}"` : '';
  return saleJson({ issueDate, gross: [false, true, 'paid'][index % 3], extra });
}

async function seed(cluster) {
  const databaseUrl = await cluster.createDatabase();
  const service = await startService({ databaseUrl });
  const api = await createTenant(service.url);
  bodyOf(await api.put('/v1/series/shop', { pattern: 'S-{YY}-{N:6}' }));
  for (let done = 0; done < STORED; done += STORED / 20) {
    console.error(`Storing invoices: ${done} of ${STORED}`);
    await sendBatches(api, { seconds: 1200, count: STORED / 20, saleAt: (index) => saleAt(done + index) });
    const { data } = bodyOf(await api.get('/v1/invoices?order=desc&limit=20'));
    for (const [index, { id, issueDate }] of data.entries()) {
      const [route, fields] = index % 2 ? ['cancellation'] : ['credit-notes', { grossCents: 100 }];
      bodyOf(await api.post(`/v1/invoices/${id}/${route}`, { idempotencyKey: id, issueDate, ...fields }), 201);
    }
  }
  await eventually(
    async () => (await sql(databaseUrl, 'SELECT FROM search_blocks')).length >= Math.floor(STORED / 256),
  );
  await service.stop();
  await sql(databaseUrl, 'CHECKPOINT');
  const [{ size }] = await sql(databaseUrl, 'SELECT pg_database_size(current_database()) AS size');
  return {
    bytesEach: size / STORED,
    database: new URL(databaseUrl).pathname,
    tenantId: api.tenantId,
    apiKey: api.apiKey,
  };
}

/**
 * Calls `work` with a freshly started service whose tenant has a year of 1,000,000 invoices, issued through the API.
 * Storing them takes minutes, so they are kept in BENCH_DIR if that is set.
 */
export async function withMillion(work) {
  const folder = process.env.BENCH_DIR;
  if (folder) mkdirSync(folder, { recursive: true });
  const cluster = await startPostgres({ folder });
  try {
    const note = join(cluster.folder, 'tenant.json');
    if (!existsSync(note)) writeFileSync(note, JSON.stringify(await seed(cluster)));
    const { database, tenantId, apiKey, bytesEach } = JSON.parse(readFileSync(note, 'utf8'));
    const databaseUrl = new URL(database, cluster.url).href;
    const service = await startService({ databaseUrl });
    const api = Object.assign(apiAt(service.url, apiKey), { tenantId });
    return await work({ cluster, databaseUrl, service, api, bytesEach }).finally(() => service.stop());
  } finally {
    await (folder ? cluster.halt() : cluster.stop());
  }
}
