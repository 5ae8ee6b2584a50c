// Issuing under other loads than one tenant's varied sales, each as a share of that rate in the same run.
import pg from 'pg';
import { createTenant } from '../test/support/api.js';
import { startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { atDistance } from './support/distance.js';
import { allAnswered, load, poster } from './support/load.js';
import { figure, heading, ms, whole } from './support/report.js';
import { saleJson, sendBatches, sendSingles } from './support/sales.js';

const SECONDS = 6;
const singles = (tenants, options) => sendSingles(tenants, { seconds: SECONDS, ...options });
const at = (service, tenants) => tenants.map((api) => ({ ...api, url: service.url }));

function share(name, result, reference, goal, of = "one tenant's rate") {
  const percent = Math.round((100 * result.perSecond) / reference.perSecond);
  const shown = `${whole(result.perSecond)}/s, p99 ${ms(result.p99)}, ${percent}%`;
  figure(name, shown, goal && `${goal}% of ${of}`, percent >= goal);
}

/** Each request goes to another invoice, and each connection stays with one tenant. */
async function onInvoices(tenants, route, fields) {
  const connections = Math.max(64, tenants.length);
  const next = (connection) => {
    const { apiKey, ids } = tenants[connection % tenants.length];
    const body = JSON.stringify({ idempotencyKey: crypto.randomUUID(), ...fields });
    return poster(`/v1/invoices/${ids[Math.floor(Math.random() * ids.length)]}/${route}`, apiKey)(body);
  };
  const send = (seconds) => load({ url: tenants[0].url, connections, seconds, next });
  await send(2);
  return allAnswered(await send(SECONDS), 201);
}

async function withInvoices(service, count) {
  const api = Object.assign(await createTenant(service.url), { ids: [] });
  const onText = (text) => api.ids.push(...Array.from(text.matchAll(/"invoice":\{"id":"([^"]+)/g), ([, id]) => id));
  await sendBatches(api, { seconds: 60, count, saleAt: () => saleJson(), onText });
  return api;
}

async function followUps(tenants) {
  return {
    payments: await onInvoices(tenants, 'payments', { amountCents: 1, method: 'transfer' }),
    'credit notes': await onInvoices(tenants, 'credit-notes', { grossCents: 10 }),
  };
}

/** The longest that any other tenant waits while a session holds a ledger whose tenant keeps sending. */
async function besideLocked(databaseUrl, [locked, ...others]) {
  const holder = new pg.Client(databaseUrl);
  await holder.connect();
  await holder.query('BEGIN');
  await holder.query('SELECT FROM ledgers WHERE tenant_id = $1 FOR UPDATE', [locked.tenantId]);
  const waiting = singles([locked], { connections: 8, seconds: 1 });
  const result = await singles(others, { connections: others.length, seconds: 4 });
  await holder.end();
  await waiting;
  return result;
}

heading('Issuing under other workloads');
const cluster = await startPostgres();
try {
  const databaseUrl = await cluster.createDatabase();
  const service = await startService({ databaseUrl });
  const newTenant = () => createTenant(service.url);
  const large = await newTenant();
  await singles([large]);
  const one = await singles([large]);
  figure('one tenant, varied sales', `${whole(one.perSecond)}/s, p99 ${ms(one.p99)}`);
  share('one price and date', await singles([await newTenant()], { body: () => saleJson({ price: 2900 }) }), one, 80);
  share('one buyer', await singles([await newTenant()], { body: () => saleJson({ customer: 7 }) }), one, 80);
  const identical = () => saleJson({ price: 2900, customer: 7 });
  share('one buyer, price and date: all look alike', await singles([await newTenant()], { body: identical }), one, 80);
  share('a new tenant beside a large one', await singles([await newTenant()]), one, 80);
  share('a new day', await singles([large], { body: () => saleJson({ issueDate: '2026-12-31' }) }), one, 80);

  const tenants = [];
  while (tenants.length < 1000) tenants.push(await newTenant());
  const hundred = tenants.slice(0, 100);
  await singles(tenants, { connections: 100, seconds: 2 });
  share('100 tenants, a connection each', await singles(hundred, { connections: 100 }), one, 70);
  share('1,000 tenants, a connection each', await singles(tenants, { connections: 1000 }), one, 50);
  const { max } = await besideLocked(databaseUrl, hundred);
  figure('99 tenants beside a locked one', `longest wait ${ms(max)}`, 'under 250 ms', max < 250);
  const owed = { '100 tenants': [], 'one tenant': [await withInvoices(service, 60_000)] };
  while (owed['100 tenants'].length < 100) owed['100 tenants'].push(await withInvoices(service, 1000));
  const local = {};
  for (const [who, apis] of Object.entries(owed)) local[who] = await followUps(apis);
  await service.stop();

  const distance = await atDistance(databaseUrl, 2);
  const distant = await startService({ databaseUrl: distance.url });
  await singles(at(distant, hundred), { connections: 100 });
  share('100 tenants, database 2 ms away', await singles(at(distant, hundred), { connections: 100 }), one, 40);
  for (const [who, apis] of Object.entries(owed)) {
    for (const [name, result] of Object.entries(await followUps(at(distant, apis)))) {
      figure(`${name}, ${who}`, `${whole(local[who][name].perSecond)}/s, p99 ${ms(local[who][name].p99)}`);
      share(`${name}, ${who}, database 2 ms away`, result, local[who][name], 70, 'the local rate');
    }
  }
  await distant.stop();
  await distance.stop();
} finally {
  await cluster.stop();
}
