import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { bodyOf, createTenant } from '../test/support/api.js';
import { postgresBin } from '../test/support/postgres.js';
import { STORED, withMillion } from './support/million.js';
import { figure, heading, median, memoryOf, ms, timed, times, whole } from './support/report.js';

const YEAR = 'from=2026-01-01&to=2026-12-31';
const MONTH = 'from=2026-06-01&to=2026-06-30';

// The stored columns that each export is made of. `psql` gets them raw, with nothing to add up or to format.
const COPIED = {
  'reports/journal?format=csv': `i.position, number, type, i.issue_date, supply_date, recipient_name, customer_number,
    recipient_vat_id, corrects_number, currency, country, amounts`,
  'exports/datev?': `id, number, i.issue_date, due_date, recipient_name, recipient_vat_id, corrects_number,
    payment_method, payment_reference, currency, exchange_rate, amounts`,
};

async function download({ url, apiKey }, path) {
  const [response] = await once(
    get(`${url}/v1/${path}`, { headers: { authorization: `Bearer ${apiKey}` } }),
    'response',
  );
  if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}.`);
  let bytes = 0;
  for await (const chunk of response) bytes += chunk.length;
  return bytes;
}

function copy(databaseUrl, tenantId, columns) {
  const query = `SELECT ${columns} FROM invoices i JOIN postings USING (tenant_id, position)
    WHERE chain = 'd' AND tenant_id = '${tenantId}' AND i.issue_date BETWEEN '2026-01-01' AND '2026-12-31'`;
  const command = `\\copy (${query.replace(/\s+/g, ' ')}) TO '/dev/null' CSV`;
  return promisify(execFile)(join(postgresBin, 'psql'), ['-X', '-c', command, databaseUrl]);
}

/** Issues ten invoices a second until stopped. They go to a tenant of their own, which keeps the stored year as it is. */
async function keepIssuing(url) {
  const api = await createTenant(url);
  const waits = [];
  let stopped = false;
  const running = (async () => {
    for (; !stopped; await sleep(100)) waits.push((await timed(() => api.issue())).time);
  })();
  return async () => {
    stopped = true;
    await running;
    return waits.sort((a, b) => a - b);
  };
}

async function medianOfFive(api, path) {
  const runs = [];
  for (let run = 0; run < 5; run++) runs.push((await timed(() => download(api, path))).time);
  return median(runs);
}

await withMillion(async ({ api, service, databaseUrl }) => {
  heading(`Reports and exports, with ${whole(STORED)} invoices stored`);
  bodyOf(await api.patch('/v1/settings', { datev: { adviserNumber: 1001, clientNumber: 1 } }));
  const stopIssuing = await keepIssuing(service.url);

  for (const basis of ['supply', 'issue', 'payment']) {
    const month = await medianOfFive(api, `reports/vat?basis=${basis}&${MONTH}`);
    figure(`VAT of a month, basis ${basis} (median of 5)`, ms(month), 'under 300 ms', month < 300);
    const year = await medianOfFive(api, `reports/vat?basis=${basis}&${YEAR}`);
    figure(`VAT of the year, basis ${basis} (median of 5)`, ms(year), 'under 3 s', year < 3000);
  }

  for (const [path, columns] of Object.entries(COPIED)) {
    // The first run only fills the caches.
    await copy(databaseUrl, api.tenantId, columns);
    const psql = await timed(() => copy(databaseUrl, api.tenantId, columns));
    const { time, result: bytes } = await timed(() => download(api, `${path}&${YEAR}`));
    const value = `${ms(time)}, ${whole(bytes / 1e6)} MB; ${times(time / psql.time)} psql's ${ms(psql.time)}`;
    figure(`${path.split('?')[0]} of the year`, value, 'within 8x', time <= 8 * psql.time);
  }

  const { time, result } = await timed(async () => bodyOf(await api.get('/v1/ledger/verify')));
  if (!result.ok) throw new Error(`The ledger does not verify: ${JSON.stringify(result.problems[0])}`);
  const rate = result.documents / (time / 1000);
  figure('Verify', `${whole(rate)} documents/s, and ${whole(result.payments)} payments`, '30,000/s', rate >= 30_000);

  for (const path of [
    'reports/vat-details?limit=100',
    'exports/datev/pending?',
    'exports/datev?content=payments',
    'reports/completeness?',
    'reports/duplicates?',
    'reports/open-items?',
    'reports/journal?format=xlsx',
    'exports/gobd?',
  ]) {
    figure(`${path.replace(/\?$/, '')} of a month`, ms((await timed(() => download(api, `${path}&${MONTH}`))).time));
  }

  const waits = await stopIssuing();
  const slowest = waits.at(-1);
  const issuing = `median ${ms(median(waits))}, slowest ${ms(slowest)} of ${waits.length}`;
  figure('Issuing meanwhile', issuing, 'every one within 1 s', slowest < 1000);
  const { peak } = memoryOf(service.pid);
  figure("The service's peak memory", `${whole(peak)} MB`, 'under 400 MB', peak < 400);
});
