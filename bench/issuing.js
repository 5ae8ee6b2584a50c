import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { createTenant } from '../test/support/api.js';
import { startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { pgbenchBaseline } from './support/baseline.js';
import { STORED, withMillion } from './support/million.js';
import { cpuOf, figure, heading, memoryOf, ms, timed, times, whole } from './support/report.js';
import { saleJson, sendBatches, sendSingles } from './support/sales.js';

const SECONDS = 10;
const WARM_UP_SECONDS = 15;

const singles = (tenants, options) => sendSingles(tenants, { seconds: SECONDS, ...options });
const batches = (api, options) => sendBatches(api, { seconds: SECONDS, saleAt: () => saleJson(options) });
const rate = ({ perSecond }) => `${whole(perSecond)}/s`;
const rateAndP99 = (result) => `${rate(result)}, p99 ${ms(result.p99)}`;

/** Where the two cores go. The service's one thread and this sum are what bounds the rate. */
async function showCpu(name, service, cluster, send) {
  const database = Number.parseInt(readFileSync(join(cluster.folder, 'data/postmaster.pid'), 'utf8'));
  const used = () => [cpuOf(service.pid), cpuOf(database), process.cpuUsage().user + process.cpuUsage().system];
  const before = used();
  const { result, time } = await timed(send);
  const spent = used().map((now, index) => now - before[index]);
  const each = spent.map((part) => whole((1000 * part) / time / result.perSecond));
  const busy = spent.reduce((sum, part) => sum + part) / time / 10 / availableParallelism();
  figure(`${name}: µs of service, database, load`, `${each.join(', ')}; cores ${whole(busy)}% busy at ${rate(result)}`);
}

/** Measures single requests and batches against the baseline, and returns both results. */
async function measure(name, api, baseline, options) {
  const single = await singles([api], { body: () => saleJson(options) });
  const singleRatio = single.perSecond / baseline;
  const singleMet = singleRatio >= 5 && single.p99 < 50;
  figure(`single, ${name}`, `${rateAndP99(single)}, ${times(singleRatio)}`, '5x, p99 under 50 ms', singleMet);
  const batch = await batches(api, options);
  figure(
    `batch, ${name}`,
    `${rate(batch)}, ${times(batch.perSecond / baseline)}`,
    '8x',
    batch.perSecond >= 8 * baseline,
  );
  return { single, batch };
}

async function onEmptyServer(cluster) {
  const baseline = await pgbenchBaseline(cluster);
  figure('pgbench, 64 clients', `${whole(baseline)}/s`);
  const service = await startService({ databaseUrl: await cluster.createDatabase() });
  const api = await createTenant(service.url);
  const known = [];
  await singles([api], { seconds: WARM_UP_SECONDS, body: () => known[known.push(saleJson()) - 1] });
  const net = await measure('net prices', api, baseline);
  await measure('gross prices, two rates, shipping', api, baseline, { gross: true });

  await showCpu('single', service, cluster, () => singles([api], { seconds: 5 }));
  await showCpu('batch', service, cluster, () => sendBatches(api, { seconds: 5, saleAt: () => saleJson() }));

  let sent = 0;
  const replays = await singles([api], { body: () => known[sent++ % known.length], status: 200 });
  figure('replays', rateAndP99(replays), 'as fast as new ones', replays.perSecond >= net.single.perSecond);
  const lone = await singles([api], { connections: 1, seconds: 5 });
  figure('a lone client', `median ${ms(lone.median)}`, 'under 5 ms', lone.median < 5);
  for (const lines of [10, 100, 1000]) {
    const { median } = await singles([api], {
      connections: 1,
      seconds: 3,
      body: () => saleJson({ gross: true, lines }),
    });
    figure(`a lone client, ${whole(lines)} gross lines`, `median ${ms(median)}`);
  }
  await service.stop();
  return net;
}

async function onMillion({ service, api }, empty) {
  await singles([api], { seconds: WARM_UP_SECONDS });
  const results = { single: await singles([api]), batch: await batches(api) };
  for (const [name, result] of Object.entries(results)) {
    const share = result.perSecond / empty[name].perSecond;
    const shown = `${name === 'single' ? rateAndP99(result) : rate(result)}, ${Math.round(share * 100)}%`;
    figure(`${name}, ${whole(STORED)} stored`, shown, '80% of an empty database', share >= 0.8);
  }
  const { peak } = memoryOf(service.pid);
  figure('peak memory of that service', `${whole(peak)} MB`, 'under 300 MB', peak < 300);
}

async function onEmbedded() {
  const service = await startService();
  const api = await createTenant(service.url);
  const showMemory = (after) => {
    const { peak } = memoryOf(service.pid);
    figure(`  peak memory after ${after}`, `${whole(peak)} MB`, 'under 500 MB', peak < 500);
  };
  figure('embedded database', '');
  showMemory('its first start');
  await singles([api], { seconds: WARM_UP_SECONDS });
  figure('embedded database, single', rateAndP99(await singles([api])));
  showMemory('these');
  figure('embedded database, batch', rate(await batches(api)));
  showMemory('these');
  figure(
    'embedded database, a lone client',
    `median ${ms((await singles([api], { connections: 1, seconds: 5 })).median)}`,
  );
  await service.stop();
}

heading('Issuing three-line invoices');
const cluster = await startPostgres();
const empty = await onEmptyServer(cluster).finally(() => cluster.stop());
await withMillion((million) => onMillion(million, empty));
await onEmbedded();
