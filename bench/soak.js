// Ten minutes of everything at once: sales, repeats, bad requests, corrections, files, lists, reports and Stripe.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkout } from '../dist/test/stripe/fake/flows.js';
import { startWorld } from '../test/stripe/harness.js';
import { bodyOf, createTenant } from '../test/support/api.js';
import { figure, heading, memoryOf, whole } from './support/report.js';
import { saleJson } from './support/sales.js';

const MINUTES = Number(process.env.BENCH_MINUTES ?? 10);
const DAY = 'from=2026-12-30&to=2026-12-30';

const world = await startWorld({ embedded: false });
const [service] = world.services;
const statuses = {};
const start = Date.now();
const end = start + MINUTES * 60_000;

/** Counts an answer's status, and gives its body if that is the expected one. */
async function counted(expected, request) {
  const answer = await request;
  const name = answer.status === expected ? 'expected' : answer.status;
  statuses[name] = (statuses[name] ?? 0) + 1;
  return answer.body;
}

async function repeat(callers, pauseMs, work) {
  const caller = async () => {
    while (Date.now() < end) await Promise.all([work(), sleep(pauseMs)]);
  };
  await Promise.all(Array.from({ length: callers }, caller));
}

async function sell(api) {
  const json = saleJson({ gross: true });
  const { id } = await counted(201, api.post('/v1/invoices', json));
  await counted(200, api.post('/v1/invoices', json));
  return id;
}

async function afterSale(api) {
  const invoice = `/v1/invoices/${await sell(api)}`;
  const act = (route, fields) =>
    counted(201, api.post(`${invoice}/${route}`, { idempotencyKey: randomUUID(), ...fields }));
  await act('payments', { amountCents: 100, method: 'transfer' });
  await act('credit-notes', { grossCents: 100 });
  for (const file of ['/pdf', '/xml', '']) await counted(200, api.get(invoice + file));
  await (Math.random() < 0.5 ? act('cancellation') : act('replacement', { recipient: { city: 'Bonn' } }));
  await counted(400, api.post('/v1/invoices', saleJson({ extra: ',"typo":1' })));
  await counted(202, api.post('/v1/invoices', saleJson(), { prefer: 'respond-async' }));
  await counted(200, api.get(`/v1/invoices?order=desc&q=${Math.floor(Math.random() * 10_000)}`));
}

async function account(api) {
  const { position } = bodyOf(await api.get('/v1/invoices?order=desc&limit=1')).data[0] ?? { position: 0 };
  const latest = `${DAY}&afterPosition=${Math.max(0, position - 2000)}`;
  for (const path of ['reports/vat?', 'reports/journal?format=xlsx&', 'exports/datev?', 'exports/gobd?']) {
    await counted(200, api.get(`/v1/${path}${latest}`));
  }
}

async function payAtStripe(seller) {
  checkout(seller.account).payment.refund(595);
  for (const event of seller.account.takeEvents()) await seller.deliver(event);
}

try {
  heading(`Mixed load for ${MINUTES} minutes`);
  const [api, seller] = [await createTenant(service.url), await world.connect()];
  bodyOf(await api.patch('/v1/settings', { datev: { adviserNumber: 1001, clientNumber: 1 } }));
  const batch = () => `{"invoices":[${Array.from({ length: 200 }, () => saleJson())}]}`;
  const minutes = [];
  await Promise.all([
    repeat(16, 0, () => sell(api)),
    repeat(4, 0, () => afterSale(api)),
    repeat(1, 2000, () => counted(200, api.post('/v1/invoices/batch', batch()))),
    repeat(1, 10_000, () => account(api)),
    repeat(1, 1000, () => payAtStripe(seller)),
    repeat(1, 1000, () => (minutes[Math.floor((Date.now() - start) / 60_000)] ??= []).push(memoryOf(service.pid).now)),
  ]);

  const means = minutes.map((samples) => samples.reduce((sum, sample) => sum + sample) / samples.length);
  // The first two minutes warm up.
  const goal = means.length > 3 ? ['grows under 10%', means.at(-1) < 1.1 * means[2]] : [];
  figure('Mean memory of each minute', `${means.map(whole).join(', ')} MB`, ...goal);
  const { expected, ...others } = statuses;
  const shown = `${whole(expected)} as expected, others: ${JSON.stringify(others)}`;
  figure('Answers', shown, 'all as expected', Object.keys(others).length === 0);
  const errors = service.log().split('"level":"error"').length - 1;
  figure('Errors in the log', errors, 'none', errors === 0);
  const { ok, documents } = bodyOf(await api.get('/v1/ledger/verify'));
  figure('Documents', whole(documents), 'the ledger verifies', ok);
} finally {
  await world.stop();
}
