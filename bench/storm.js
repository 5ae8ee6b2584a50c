// A million sales of 100 tenants, each sent to both of two instances, while those are killed and frozen and the database crashes.
import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, createTenant } from '../test/support/api.js';
import { sql, startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { figure, heading, timed, whole } from './support/report.js';
import { saleJson } from './support/sales.js';

const SALES = Number(process.env.BENCH_INVOICES ?? 1_000_000);
const TENANTS = 100;
const CALLERS = 24;
/** Every other request is a single sale, and the others are batches of this many. */
const BATCH = 99;
const deadline = Date.now() + 20 * 60_000;

/** What each sale was answered with: the counter of its number. */
const answered = new Int32Array(SALES);
const tally = { sent: 0, setbacks: 0, contradictions: 0, faults: 0 };
let next = 0;

/** Sends some sales until each has an answer, changing the instance after every setback. */
async function send(instances, instance, { apiKey }, first, sales) {
  const isBatch = sales.length > 1;
  for (; Date.now() < deadline; instance++, tally.setbacks++, await sleep(250)) {
    tally.sent += sales.length;
    const text = await fetch(`${instances[instance % 2].url}/v1/invoices${isBatch ? '/batch' : ''}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}` },
      body: isBatch ? `{"invoices":[${sales}]}` : sales[0],
    })
      .then((response) => response.text())
      .catch(() => '');
    if (text.includes('"status":500')) throw new Error(`The service failed: ${text.slice(0, 500)}`);
    const found = [...text.matchAll(/"number":"RE-2026-(\d+)"[^]*?"idempotencyKey":"sale-(\d+)"/g)];
    for (const [, counter, index] of found) {
      if (answered[index] && answered[index] !== Number(counter)) tally.contradictions++;
      answered[index] = counter;
    }
    if (found.length === sales.length) return;
  }
  throw new Error(`The sales from ${first} on got no answer.`);
}

async function call(instances, tenants) {
  for (let round = 0; next < SALES; round++) {
    const first = next;
    next = Math.min(SALES, first + (round % 2 ? BATCH : 1));
    const sales = Array.from({ length: next - first }, (_, at) => saleJson({ key: `sale-${first + at}`, lines: 1 }));
    const tenant = tenants[Math.floor(Math.random() * TENANTS)];
    await Promise.all([0, 1].map((instance) => send(instances, instance, tenant, first, sales)));
  }
}

async function disturb(instances, cluster, databaseUrl) {
  const kill = (index) => async () => {
    await instances[index].kill();
    instances[index] = await startService({ databaseUrl });
  };
  const freeze = (index) => async () => {
    process.kill(instances[index].pid, 'SIGSTOP');
    await sleep(10_000);
    process.kill(instances[index].pid, 'SIGCONT');
  };
  const crash = () => cluster.crash().then(cluster.start);
  const faults = [kill(0), freeze(1), crash, kill(1), freeze(0), crash];
  for (const [index, fault] of faults.entries()) {
    while (next < (SALES * (index + 1)) / (faults.length + 1) && Date.now() < deadline) await sleep(50);
    await fault();
    tally.faults++;
  }
}

/** Holds the books against the answers. */
async function judge(databaseUrl, tenants, url) {
  const faults = { duplicates: 0, gaps: 0, 'lost answers': tally.contradictions, 'broken chains': 0 };
  const stored = new Int32Array(SALES);
  for (const api of tenants) {
    const rows = await sql(
      databaseUrl,
      `SELECT counter_value::int AS counter, substring(document FROM '"idempotencyKey":"sale-(\\d+)')::int AS index
       FROM invoices WHERE tenant_id = $1 ORDER BY position`,
      [api.tenantId],
    );
    for (const [place, { counter, index }] of rows.entries()) {
      if (stored[index]) faults.duplicates++;
      if (counter !== place + 1) faults.gaps++;
      stored[index] = counter;
    }
    if (!bodyOf(await api.at(url).get('/v1/ledger/verify')).ok) faults['broken chains']++;
  }
  faults['lost answers'] += answered.filter((counter, index) => !counter || counter !== stored[index]).length;
  for (const [name, count] of Object.entries(faults)) figure(name, count, 'none', count === 0);
}

heading(`A storm of ${whole(SALES)} sales`);
const cluster = await startPostgres();
try {
  const databaseUrl = await cluster.createDatabase();
  const instances = [await startService({ databaseUrl }), await startService({ databaseUrl })];
  const tenants = [];
  while (tenants.length < TENANTS) tenants.push(await createTenant(instances[0].url));
  const callers = () => Array.from({ length: CALLERS }, () => call(instances, tenants));
  const { time } = await timed(() => Promise.all([disturb(instances, cluster, databaseUrl), ...callers()]));
  figure('sales sent, with repeats', `${whole(tally.sent)} in ${whole(time / 1000)} s`);
  figure('faults caused; requests sent again', `${tally.faults}; ${whole(tally.setbacks)}`);
  await judge(databaseUrl, tenants, instances[0].url);
  await Promise.all(instances.map((instance) => instance.stop()));
} finally {
  await cluster.stop();
}
