// Freezes the data of a built release, for upgrade.test.js. Needs a PostgreSQL server's programs.
//
//   node test/ops/freeze-release.js test/ops/release-2.0 [CHECKOUT]
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bodyOf, createTenant, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { postgresBin, startPostgres } from '../support/postgres.js';
import { SECRETS_KEY, startService } from '../support/service.js';
import { useAdditions } from './freeze-additions.js';
import { PORTS, startReceivers } from './frozen.js';

const [folder, checkout = '.'] = process.argv.slice(2);
const built = (path) => resolve(checkout, 'dist', path);
const { FakeStripe } = await import(built('test/stripe/fake/server.js'));
const flows = await import(built('test/stripe/fake/flows.js'));
const on = (day) => Date.parse(`2026-${day}T10:00:00Z`) / 1000;

/** A tenant whose keyed requests are noted with their answers. */
async function newTenant(url) {
  const api = await createTenant(url);
  const exchanges = [];
  async function keyed(path, request, headers) {
    const { id, operationId } = bodyOf(await api.post(path, request, headers), headers ? 202 : 201);
    exchanges.push({ path, request, ...(headers ? { operationId } : { id }) });
    return id;
  }
  return { api, exchanges, keyed };
}

/** The requests of the release's guide, with the answers that it shows. */
function guideOf() {
  const text = readFileSync(resolve(checkout, 'docs/invoicing.md'), 'utf8');
  const blocks = [...text.matchAll(/```http\n(.+)\n([^`]*)```/g)].map(([, head, body]) => ({
    words: head.split(' '),
    body: body.trim() ? JSON.parse(body) : undefined,
  }));
  return blocks.flatMap(({ words: [method, path], body: request }, at) =>
    at % 2 ? [] : { method, path, request, status: Number(blocks[at + 1].words[1]), shown: blocks[at + 1].body },
  );
}

async function followGuide({ api, exchanges }, guide) {
  for (const { method, path, request, status } of guide) {
    const { id } = bodyOf(await api.send(method, path, request), status);
    if (status === 201) exchanges.push({ path, request, id });
  }
}

/** Skonto, a bad debt, a replacement and a series of its own, in a month that is then closed and exported. */
async function keepBooks({ api, keyed }) {
  bodyOf(await api.patch('/v1/settings', { datev: { adviserNumber: 1001, clientNumber: 1 } }));
  bodyOf(await api.put('/v1/series/b2b', { pattern: 'B-{N:4}', start: { nextNumber: 41 } }));
  const issue = (idempotencyKey, fields) => keyed('/v1/invoices', sale({ idempotencyKey, ...fields }));
  const pay = (id, method, amountCents, paidOn) =>
    keyed(`/v1/invoices/${id}/payments`, { idempotencyKey: `${method}-${id}`, method, amountCents, paidOn });

  const skonto = await issue('skonto', { dueDate: '2026-06-01', cashDiscount: { days: 14, percent: 2 } });
  await pay(skonto, 'transfer', 5831, '2026-05-10');
  await pay(skonto, 'writeOff', 119, '2026-05-10');
  const twoRates = [line({ unitPriceCents: 20_000 }), line({ name: 'Handbuch', vatRatePercent: 7 })];
  const badDebt = await issue('bad-debt', { series: 'b2b', lines: twoRates, dueDate: '2026-05-16' });
  await pay(badDebt, 'transfer', 10_000, '2026-05-20');
  await pay(badDebt, 'writeOff', 19_150, '2026-06-20');
  const moved = await issue('moved', { issueDate: '2026-05-04', aliasKeys: ['cart-7'] });
  await pay(moved, 'transfer', 2000, '2026-05-06');
  const newStreet = { idempotencyKey: 'new-street', issueDate: '2026-05-13', recipient: { street: 'Ring 9' } };
  await keyed(`/v1/invoices/${moved}/replacement`, newStreet);
  await issue('open', { issueDate: '2026-06-03', deliveryDate: '2026-05-28', dueDate: '2026-06-17' });
  await issue('authority', {
    issueDate: '2026-06-04',
    format: 'xrechnung',
    buyerReference: '04011000-12345-03',
    dueDate: '2026-07-04',
    recipient: { ...RECIPIENT, name: 'Stadt Köln', email: 'amt@example.org' },
  });
  const corrects = { number: 'ALT-17', issueDate: '2025-12-01' };
  await keyed('/v1/credit-notes', sale({ idempotencyKey: 'earlier-tool', issueDate: '2026-05-15', corrects }));
  bodyOf(await api.post('/v1/periods/close', { through: '2026-05-31' }));
  bodyOf(await api.get('/v1/exports/datev?from=2026-05-01&to=2026-05-31&onlyNew=true'));
  await eventually(async () => (await api.all('/v1/exports/datev/history')).length === 1);
}

/** Returns the sale that is still to be paid while the work is paused. */
async function sellThroughStripe({ api }, account) {
  const { apiKey, webhookSecret } = account;
  const settings = { issuer: 'stripe', startsOn: '2026-01-01', graceSeconds: 0 };
  bodyOf(await api.put('/v1/stripe', { apiKey, webhookSecrets: [webhookSecret], ...settings }));
  const email = { smtpUrl: `smtp://127.0.0.1:${PORTS.mail}`, from: 'rechnung@example.com', automatic: true };
  bodyOf(await api.patch('/v1/settings', { email }));
  const endpoint = { url: `http://127.0.0.1:${PORTS.webhook}/hook`, events: ['invoice.issued'] };
  const { secret } = bodyOf(await api.post('/v1/webhook-endpoints', endpoint), 201);

  flows.checkout(account, { at: on('06-01') });
  flows.checkout(account, { at: on('06-02') }).payment.refund(1190, { created: on('06-09') });
  flows.invoice(account, { at: on('06-03'), sent: true });
  flows.checkout(account, { at: on('06-04'), delayed: true });
  const paidLater = flows.checkout(account, { at: on('06-05'), delayed: true });
  flows.barePayment(account, { at: on('06-06'), amount: 2380 });
  const dismissed = flows.barePayment(account, { at: on('06-07'), amount: 990 }).payment.intent.id;
  await deliver(api, account);
  await idle(api);
  bodyOf(await api.post(`/v1/stripe/sales/${dismissed}/dismiss`));
  return { paidLater, secret };
}

/** One operation of each kind: an event, a sync that finds a lost one, a request, a mail and a webhook. */
async function queueWork({ api, keyed }, account, paidLater) {
  paidLater.settle(on('06-12'));
  await deliver(api, account);
  flows.checkout(account, { at: on('06-13') });
  bodyOf(await api.post('/v1/stripe/sync', { from: '2026-06-13', to: '2026-06-13' }), 202);
  const recipient = { ...RECIPIENT, name: 'Max Muster', email: 'max@example.org' };
  await keyed('/v1/invoices', sale({ idempotencyKey: 'mailed', issueDate: '2026-06-14', recipient }));
  const later = sale({ idempotencyKey: 'later', issueDate: '2026-06-15' });
  await keyed('/v1/invoices', later, { prefer: 'respond-async' });
}

async function deliver(api, account) {
  for (const event of account.takeEvents()) {
    const { status } = await account.deliver(`${api.url}/v1/stripe/webhook/${api.tenantId}`, event);
    if (status !== 200) throw new Error(`The webhook answered ${status}.`);
  }
}

const unfinished = async (api) => (await api.all('/v1/operations')).filter(({ status }) => status !== 'succeeded');
const isDue = ({ nextAttemptAt }) => !(Date.parse(nextAttemptAt) > Date.now() + 5000);
const idle = (api) => eventually(async () => !(await unfinished(api)).some(isDue));

/** What a later release must still answer. */
async function answersOf({ api, exchanges, more = { reads: [], files: [] } }) {
  const documents = await api.all('/v1/invoices');
  const files = {};
  const xmls = documents.filter(({ format }) => format === 'xrechnung').map(({ id }) => `invoices/${id}/xml`);
  const pdfs = [documents[0], documents.at(-1)].map(({ id }) => `invoices/${id}/pdf`);
  for (const path of [...pdfs, ...xmls, ...more.files].map((name) => `/v1/${name}`)) {
    const file = await api.get(path);
    bodyOf(file);
    files[path] = hash('sha256', file.bytes);
  }
  const { head } = bodyOf(await api.get('/v1/ledger/verify'));
  const reads = {};
  const read = async (path, pick = (body) => body) => (reads[path] = pick(bodyOf(await api.get(path))));
  for (const { id } of documents) {
    await read(`/v1/invoices/${id}`, ({ number, hash: link, totals, state: { openCents } }) => {
      return { number, hash: link, totals, state: { openCents } };
    });
  }
  const lists = ['settings', 'series', 'periods', 'webhook-endpoints', 'exports/datev/history', 'stripe/sales'];
  for (const path of [...lists, ...more.reads]) await read(`/v1/${path}`);
  await read('/v1/reports/journal', ({ count, totals }) => ({ count, totals }));
  const queued = (await unfinished(api)).filter(isDue).map(({ id, kind }) => ({ id, kind }));
  return { tenantId: api.tenantId, apiKey: api.apiKey, head, files, exchanges, reads, queued };
}

await using cleanUp = new AsyncDisposableStack();
const cluster = cleanUp.adopt(await startPostgres(), (it) => it.stop());
const stripe = cleanUp.adopt(await FakeStripe.start(), (it) => it.stop());
cleanUp.adopt(await startReceivers(), (it) => it.stop());
const databaseUrl = await cluster.createDatabase();
const command = [process.execPath, built('src/cli/main.js')];
const env = { STRIPE_API_URL: stripe.url, ALLOW_PRIVATE_TARGETS: 'true' };

const working = await startService({ databaseUrl, command, env });
const [guide, account] = [guideOf(), stripe.openAccount()];
const run = (...args) =>
  execFileSync(command[0], [command[1], ...args], { env: { ...process.env, DATABASE_URL: databaseUrl, SECRETS_KEY } });
const tenants = {};
if (existsSync(built('src/restore'))) {
  tenants.additions = await newTenant(working.url);
  run('hold');
  tenants.additions.more = await useAdditions(tenants.additions);
}
for (const name of ['guide', 'books', 'stripe']) tenants[name] = await newTenant(working.url);
await followGuide(tenants.guide, guide);
await keepBooks(tenants.books);
const { paidLater, secret } = await sellThroughStripe(tenants.stripe, account);
await working.stop();

const PORT = new URL(working.url).port;
const paused = await startService({ databaseUrl, command, env: { ...env, PORT, PAUSE_OPERATIONS: 'true' } });
await queueWork(tenants.stripe, account, paidLater);
const gobd = (await tenants.books.api.get('/v1/exports/gobd')).bytes;
for (const [name, tenant] of Object.entries(tenants)) tenants[name] = await answersOf(tenant);
await paused.stop();

const { apiKey, webhookSecret, objects, lines } = account;
const atStripe = { apiKey, webhookSecret, objects: [...objects], lines: [...lines] };
// The dump stands for a database that is upgraded where it is, so it must not say where that was.
const options = ['--no-owner', '--inserts', '--exclude-table-data=whereabouts'];
const dump = execFileSync(join(postgresBin, 'pg_dump'), [...options, databaseUrl], { maxBuffer: 1e8 });
const frozen = {
  'business.backup.gz': run('backup', '-'),
  'business.sql.gz': gzipSync(dump, { level: 9 }),
  'business.gobd.zip': gobd,
  'business.json.gz': gzipSync(JSON.stringify({ guide, tenants, atStripe, webhookSecret: secret }, null, 2)),
};
mkdirSync(folder, { recursive: true });
for (const [name, bytes] of Object.entries(frozen)) writeFileSync(join(folder, name), bytes, { flag: 'wx' });
