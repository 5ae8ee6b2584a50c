// PDFs through HTTP: how many a second, what they do to issuing meanwhile, and what they leave in memory and on disk.
import { createTenant } from '../test/support/api.js';
import { sql, startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { allAnswered, httpRequest, load, poster } from './support/load.js';
import { figure, heading, memoryOf, ms, whole } from './support/report.js';
import { saleJson, sendBatches } from './support/sales.js';

const DOWNLOADERS = 64;
const ISSUERS = 4;
const ROUND = 4000;

/** A service with `count` invoices. It is started afresh, so that storing them leaves nothing in its memory. */
async function serviceWith(count, databaseUrl) {
  const first = await startService({ databaseUrl });
  const tenant = await createTenant(first.url);
  await sendBatches(tenant, { seconds: 120, count, saleAt: () => saleJson() });
  await first.stop();
  const service = await startService({ databaseUrl, dataDir: first.dataDir });
  const api = tenant.at(service.url);
  const headers = { authorization: `Bearer ${api.apiKey}` };
  const post = poster('/v1/invoices', api.apiKey);

  /** Downloads the PDFs of the invoices after number `after`. */
  async function download(after, amount) {
    let number = after;
    const next = () =>
      number < after + amount ? httpRequest('GET', `/v1/invoices/RE-2026-${++number}/pdf`, headers) : undefined;
    return allAnswered(await load({ url: api.url, connections: DOWNLOADERS, seconds: 600, next }), 200);
  }

  async function issueDuring(downloads) {
    let busy = true;
    const next = () => (busy ? post(saleJson()) : undefined);
    const [pdfs, issuing] = await Promise.all([
      downloads.finally(() => (busy = false)),
      load({ url: api.url, connections: ISSUERS, seconds: 600, next }),
    ]);
    const shown = `p99 ${ms(allAnswered(issuing, 201).p99)}, ${whole(issuing.perSecond)}/s, ${whole(pdfs.perSecond)} PDFs/s`;
    return [shown, 'p99 under 100 ms', issuing.p99 < 100];
  }
  return { service, download, issueDuring };
}

async function onServer(databaseUrl) {
  const { service, download, issueDuring } = await serviceWith(6 * ROUND + 2000, databaseUrl);
  const memory = [];
  let rate;
  // The first round only warms up.
  for (let round = 0; round < 6; round++) {
    rate = (await download(round * ROUND, ROUND)).perSecond;
    memory.push(memoryOf(service.pid).now);
  }
  figure('New PDFs, rendered and stored', `${whole(rate)}/s`);
  figure('Stored PDFs', `${whole((await download(0, ROUND)).perSecond)}/s`);
  const isFlat = memory.at(-1) < 1.1 * memory[0];
  figure('Memory over 20,000 new PDFs', `${memory.map(whole).join(', ')} MB`, 'grows under 10%', isFlat);
  const size = `pg_total_relation_size('invoice_files') + pg_total_relation_size('file_prefixes')`;
  const [{ bytes }] = await sql(databaseUrl, `SELECT (${size}) / count(*) AS bytes FROM invoice_files`);
  figure('Disk per stored PDF', `${(bytes / 1000).toFixed(1)} kB`);
  figure('Issuing during downloads of new PDFs', ...(await issueDuring(download(6 * ROUND, 2000))));
  figure('Issuing during downloads of stored PDFs', ...(await issueDuring(download(0, ROUND))));
  await service.stop();
}

async function onEmbedded() {
  const { service, download, issueDuring } = await serviceWith(2000);
  await download(0, 200);
  figure('Embedded: issuing during downloads of new PDFs', ...(await issueDuring(download(200, 1000))));
  await service.stop();
}

heading(`PDFs through HTTP: ${DOWNLOADERS} connections download, ${ISSUERS} issue`);
const cluster = await startPostgres();
try {
  await onServer(await cluster.createDatabase());
} finally {
  await cluster.stop();
}
await onEmbedded();
