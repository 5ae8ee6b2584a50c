// One caller at a time, on every route and command that no other benchmark times: with little stored, and with much.
import { randomUUID } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { einmal } from '../test/ops/command.js';
import { CREDITOR, inDays, MANDATE } from '../test/payments/shop.js';
import { apiAt, bodyOf, createTenant, line, RECIPIENT, sale } from '../test/support/api.js';
import { addPerson, PASSWORD } from '../test/support/people.js';
import { startPostgres } from '../test/support/postgres.js';
import { OPERATOR_KEY, scratchFolder, startService } from '../test/support/service.js';
import { STORED, withMillion } from './support/million.js';
import { figure, heading, median, ms, timed, whole } from './support/report.js';
import { saleJson, sendBatches } from './support/sales.js';

const ROUNDS = 7;
const DAY = 'from=2026-12-29&to=2026-12-29';

const linesOf = (count) => Array.from({ length: count }, (_, at) => line({ name: `Artikel ${at}`, quantity: 2 }));
const keyed = (fields) => ({ idempotencyKey: randomUUID(), ...fields });

/** Each gets an invoice of its own, and gives the request to time. */
const ON_AN_INVOICE = {
  'read by number': (api, { number }) => api.get(`/v1/invoices/${number}`),
  'first PDF': (api, { id }) => api.get(`/v1/invoices/${id}/pdf`),
  'first XML': (api, { id }) => api.get(`/v1/invoices/${id}/xml`),
  preview: (api, { lines }) => api.post('/v1/invoices/preview', sale({ lines: linesOf(lines.length) })),
  payment: (api, { id }) => api.post(`/v1/invoices/${id}/payments`, keyed({ amountCents: 100, method: 'cash' })),
  'credit note for every line': (api, { id, lines }) =>
    api.post(`/v1/invoices/${id}/credit-notes`, keyed({ items: lines.map((_, at) => ({ line: at, quantity: 1 })) })),
  cancellation: (api, { id }) => api.post(`/v1/invoices/${id}/cancellation`, keyed()),
  replacement: (api, { id }) => api.post(`/v1/invoices/${id}/replacement`, keyed({ recipient: { city: 'Bonn' } })),
  'create a link': (api, { id }) => api.post(`/v1/invoices/${id}/links`, {}),
  'list the links': (api, { id }) => api.get(`/v1/invoices/${id}/links`),
  "a key's attempts": (api, { idempotencyKey }) => api.get(`/v1/idempotency-keys/${idempotencyKey}`),
};

const SCHEDULE = { every: 'month', startsOn: inDays(300), invoice: { recipient: RECIPIENT, lines: [line()] } };

const reads = (...paths) => Object.fromEntries(paths.map((path) => [path, (api) => api.get(`/v1/${path}`)]));
const OTHERS = {
  ...reads('settings', 'series', 'periods', 'api-keys', 'audit-log', 'operations', 'webhook-endpoints', 'stripe/sales'),
  ...reads('idempotency-keys?correlationId=none', 'exports/datev/history', 'exports/datev/pending'),
  ...reads(...['oss', 'ec-sales', 'payments', 'stripe'].map((name) => `reports/${name}?${DAY}`)),
  ...reads('attention', 'vat-rates', 'schedules', 'reminders/due', 'direct-debit-runs'),
  ...reads(`reports/vat-details?${DAY}`, `exports/datev/pending?content=payments&${DAY}`),
  'save a schedule': (api) => api.put(`/v1/schedules/${randomUUID()}`, SCHEDULE),
  'change the settings': (api) => api.patch('/v1/settings', { seller: { contactName: randomUUID() } }),
  'change a series': (api) => api.put('/v1/series/timed', { pattern: `T{N:${2 + Math.floor(Math.random() * 7)}}` }),
  'create an API key': (api) => api.post('/v1/api-keys', { role: 'issuer' }),
  health: (api) => api.get('/health'),
  metrics: (api) => apiAt(api.url, OPERATOR_KEY).get('/metrics'),
};

/** Each makes what its request needs or uses up, and gives the request to time. */
const PREPARED = {
  async 'open a link'(api) {
    const { url } = bodyOf(await api.post(`/v1/invoices/${(await api.issue()).id}/links`, {}), 201);
    return () => apiAt(api.url).get(`/v1/links/${url.split('/').at(-1)}`);
  },
  async 'write a reminder'(api) {
    const { id } = await api.issue({ issueDate: '2026-12-01', dueDate: '2026-12-02' });
    return () => api.post(`/v1/invoices/${id}/reminders`, keyed());
  },
  async 'a debit run of one invoice'(api) {
    await api.issue({ directDebit: MANDATE });
    return () => api.post('/v1/direct-debit-runs', keyed({ collectOn: inDays(10) }));
  },
  async 'sign in'(api) {
    const email = `${randomUUID()}@example.com`;
    await addPerson(api, 'accountant', { email });
    return () => apiAt(api.url).post('/v1/session', { email, password: PASSWORD });
  },
};

async function medianOf(request, prepare = () => {}) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const prepared = await prepare();
    const { result, time } = await timed(() => request(prepared));
    if (result.status >= 300) bodyOf(result);
    times.push(time);
  }
  return ms(median(times));
}

async function routes(small, large) {
  heading(`Routes, median of ${ROUNDS}: 3 lines; 3 lines among ${whole(STORED)} invoices; 1,000 lines among them`);
  const datev = { adviserNumber: 1001, clientNumber: 1, accountLength: 6, debtors: 'perCustomer' };
  const settings = { seller: CREDITOR, datev };
  for (const api of [small, large]) bodyOf(await api.patch('/v1/settings', settings));
  const cases = [small, large, large].map((api, at) => ({ api, lines: linesOf(at === 2 ? 1000 : 3) }));
  for (const [name, request] of Object.entries(ON_AN_INVOICE)) {
    const took = [];
    for (const { api, lines } of cases) {
      const issue = () => api.issue({ issueDate: '2026-12-31', lines });
      took.push(await medianOf((invoice) => request(api, invoice), issue));
    }
    figure(name, took.join(', '));
  }
  for (const [name, request] of Object.entries(OTHERS)) {
    figure(name, `${await medianOf(() => request(small))}, ${await medianOf(() => request(large))}`);
  }
  for (const [name, prepare] of Object.entries(PREPARED)) {
    const medianAt = (api) =>
      medianOf(
        (request) => request(),
        () => prepare(api),
      );
    figure(name, `${await medianAt(small)}, ${await medianAt(large)}`);
  }
  for (const path of [`datev?content=payments&${DAY}`, 'datev-debtors?from=2026-11-01&to=2026-11-30']) {
    const { result, time } = await timed(() => large.get(`/v1/exports/${path}`));
    bodyOf(result);
    figure(`exports/${path}`, `${ms(time)}, ${whole(result.bytes.length / 1e3)} kB`);
  }
  for (const path of ['documents', 'datev-documents']) {
    const { count } = bodyOf(await large.get(`/v1/reports/journal?${DAY}&limit=0`));
    const { result, time } = await timed(() => large.get(`/v1/exports/${path}?${DAY}`));
    bodyOf(result);
    figure(
      `exports/${path} of a day`,
      `${ms(time)} for ${whole(count)} documents, ${whole(result.bytes.length / 1e6)} MB`,
    );
  }
}

async function commands(cluster, count) {
  heading(`Commands, with ${whole(count)} invoices`);
  const DATABASE_URL = await cluster.createDatabase();
  const started = await timed(() => startService({ databaseUrl: DATABASE_URL }));
  const api = await createTenant(started.result.url);
  await sendBatches(api, { seconds: 120, count, saleAt: () => saleJson({ gross: true }) });
  const [gobd, backup] = ['gobd.zip', 'backup'].map((name) => join(scratchFolder(), name));
  writeFileSync(gobd, (await api.get('/v1/exports/gobd')).bytes);
  await started.result.stop();
  figure('serve, until it listens', ms(started.time));

  for (const [name, args, env] of [
    ['--help', ['--help']],
    ['migrate', ['migrate'], { DATABASE_URL }],
    ['backup', ['backup', backup], { DATABASE_URL }],
    ['verify a backup', ['verify', backup]],
    ['verify a GoBD export', ['verify', gobd]],
    ['restore into PostgreSQL', ['restore', backup], { DATABASE_URL: await cluster.createDatabase() }],
    ['restore into the embedded database', ['restore', backup], { DATA_DIR: join(scratchFolder(), 'data') }],
  ]) {
    const { result, time } = await timed(() => einmal(args, env));
    if (result.code !== 0) throw new Error(`${name}: ${result.stderr}`);
    figure(name, ms(time));
  }
  figure('size of the backup', `${(statSync(backup).size / 1e6).toFixed(1)} MB`);
}

const cluster = await startPostgres();
try {
  const service = await startService({ databaseUrl: await cluster.createDatabase() });
  await withMillion(async ({ api, bytesEach: bytes }) => {
    await routes(await createTenant(service.url), api);
    figure(
      'disk per invoice, with keys and indexes',
      `${(bytes / 1000).toFixed(2)} kB`,
      'at most 3.5 kB',
      bytes <= 3500,
    );
  });
  await service.stop();
  for (const count of [1000, Math.min(STORED, 100_000)]) await commands(cluster, count);
} finally {
  await cluster.stop();
}
