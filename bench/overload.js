import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { once } from 'node:events';
import { createTenant } from '../test/support/api.js';
import { startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { allAnswered, load, poster } from './support/load.js';
import { figure, heading, memoryOf, ms, whole } from './support/report.js';
import { BATCH_SIZE, saleJson } from './support/sales.js';

const SECONDS = 15;

/** Each caller sends again the moment it is answered, and ignores Retry-After. */
const FLOODS = {
  '120 callers with batches': { path: '/v1/invoices/batch', connections: 120, invoices: BATCH_SIZE },
  '12,000 callers with single invoices': { path: '/v1/invoices', connections: 12_000, invoices: 1 },
  '1,500 callers with 1,000 lines each': { path: '/v1/invoices', connections: 1500, invoices: 1, lines: 1000 },
};

/** Runs in a thread of its own, so that it does not delay the clock of the bystander. */
function flood({ url, apiKey, path, connections, invoices, lines }) {
  const post = poster(path, apiKey);
  const sales = Array.from({ length: invoices }, () => saleJson({ lines }));
  const request = Buffer.from(post(invoices > 1 ? `{"invoices":[${sales}]}` : sales[0]));
  const keys = [...request.toString('latin1').matchAll(/"pi_/g)].map(({ index }) => index + 4);
  let sent = 0;
  const next = () => {
    const [copy, stamp] = [Buffer.from(request), String(++sent).padStart(10, '0')];
    for (const at of keys) copy.latin1Write(stamp, at);
    return copy;
  };
  return load({ url, connections, seconds: SECONDS, next });
}

async function measure(cluster, name, shape) {
  const service = await startService({ databaseUrl: await cluster.createDatabase() });
  const [{ url, apiKey }, bystander] = [await createTenant(service.url), await createTenant(service.url)];
  const post = poster('/v1/invoices', bystander.apiKey);
  const watch = (seconds) => load({ url, connections: 1, seconds, next: () => post(saleJson()) });
  await watch(1);
  const flooding = once(new Worker(new URL(import.meta.url), { workerData: { url, apiKey, ...shape } }), 'message');
  const { p99 } = allAnswered(await watch(SECONDS), 201);
  const [{ statuses, count, perSecond }] = await flooding;
  const { peak } = memoryOf(service.pid);
  await service.stop();

  const [shed, carried] = [statuses[503] ?? 0, (statuses[200] ?? 0) + (statuses[201] ?? 0)];
  const invoicesPerSecond = (requests) => whole((requests / count) * perSecond * shape.invoices);
  const shown = `${invoicesPerSecond(count)}/s offered, ${invoicesPerSecond(carried)}/s issued`;
  figure(name, shown, 'the rest get 503', shed > 0 && shed + carried === count);
  figure('  peak memory', `${whole(peak)} MB`, 'under 500 MB', peak < 500);
  figure("  another tenant's p99", ms(p99), 'under 250 ms', p99 < 250);
}

if (isMainThread) {
  heading('Overload');
  const cluster = await startPostgres();
  try {
    for (const [name, shape] of Object.entries(FLOODS)) await measure(cluster, name, shape);
  } finally {
    await cluster.stop();
  }
} else {
  parentPort.postMessage(await flood(workerData));
}
