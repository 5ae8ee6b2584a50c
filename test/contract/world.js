import { once } from 'node:events';
import { createServer } from 'node:http';
import { SMTPServer } from 'smtp-server';
import { barePayment } from '../../dist/test/stripe/fake/flows.js';
import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { startShops } from '../shops/fake/server.js';
import { bodyOf, createTenant, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { startService } from '../support/service.js';
import { startBzst } from '../vat/fakes.js';
import { expectDocumented } from './open-api.js';
import { AREAS } from './routes.js';

/** The service, with a Stripe, shops, the BZSt, a mail server and a webhook receiver on loopback. */
export async function startWorld() {
  const stripe = await FakeStripe.start();
  const [shops, bzst] = await Promise.all([startShops(), startBzst()]);
  const onData = (mail, _, done) => mail.on('end', done).resume();
  const mail = new SMTPServer({ authOptional: true, hideSTARTTLS: true, disableReverseLookup: true, onData });
  const servers = [mail.on('error', () => {}).server, createServer((_, response) => response.end())];
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  const [mailHost, hookHost] = servers.map((server) => `127.0.0.1:${server.address().port}`);
  const service = await startService({
    env: {
      STRIPE_API_URL: stripe.url,
      VAT_CHECK_URL: bzst.url,
      ALLOW_PRIVATE_TARGETS: 'true',
      NODE_OPTIONS: `--import=${new URL('list-routes.js', import.meta.url)}`,
    },
  });
  async function stop() {
    await service.stop();
    await Promise.all([stripe.stop(), shops.stop(), bzst.stop()]);
    for (const server of servers) server.close();
  }
  return { service, stripe, shops, smtpUrl: `smtp://${mailHost}`, hookUrl: `http://${hookHost}/hooks/einmal`, stop };
}

/** Sends a request, and checks the answer against the OpenAPI document. */
export async function call(api, route, { path, query, body, headers } = {}) {
  const [method, template] = route.split(' ');
  const url = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name]));
  const answer = await api.send(method, `${url}?${new URLSearchParams(query)}`, body, headers);
  expectDocumented(route, answer);
  return answer;
}

/** A tenant that has set everything up, and has no document. */
export async function setUpTenant({ service, stripe, smtpUrl, hookUrl }, seller) {
  const api = await createTenant(service.url, { seller });
  const account = stripe.openAccount();
  const { apiKey, webhookSecret } = account;
  const connection = {
    apiKey,
    webhookSecrets: [webhookSecret],
    issuer: 'stripe',
    startsOn: '2026-05-01',
    graceSeconds: 0,
  };
  const datev = { adviserNumber: 1001, clientNumber: 1, debtors: 'perCustomer' };
  bodyOf(await api.patch('/v1/settings', { datev, email: { smtpUrl, from: 'rechnung@example.com' } }));
  bodyOf(await api.put('/v1/stripe', connection));
  return { api, account, ids: { tenant: api.tenantId, stripe: connection, hookUrl } };
}

/** Has Stripe report a payment without tax data, which then needs attention. Returns the sale, and the signed event. */
export async function addStripeSale({ api, account }) {
  barePayment(account, { amount: 2380, at: Date.parse('2026-05-08T10:00:00Z') / 1000 });
  const body = JSON.stringify(account.takeEvents().at(-1));
  const event = { body, headers: { 'stripe-signature': account.sign(body) } };
  bodyOf(await api.post(`/v1/stripe/webhook/${api.tenantId}`, body, event.headers));
  const { id } = await eventually(async () => (await api.all('/v1/stripe/sales?status=needsAttention'))[0]);
  return { sale: id, event };
}

/** What the DELETE routes take away. */
export async function addRemovables({ api, ids }) {
  const key = await api.post('/v1/api-keys', { role: 'issuer', name: 'Old shop' });
  const endpoint = await api.post('/v1/webhook-endpoints', { url: ids.hookUrl, events: ['invoice.paid'] });
  return { apiKey: bodyOf(key, 201).id, endpoint: bodyOf(endpoint, 201).id };
}

/** A tenant with one of everything, and a row in every report. `ids` is what the requests of `ROUTES` need. */
export async function furnishTenant(world) {
  const tenant = await setUpTenant(world);
  const { api, ids } = tenant;
  async function operation(fields, status) {
    const { operationId } = bodyOf(await api.post('/v1/invoices', sale(fields), { prefer: 'respond-async' }), 202);
    await eventually(async () => (await api.get(`/v1/operations/${operationId}`)).body.status === status);
    return operationId;
  }
  const abroad = { name: 'Alpenblick KG', street: 'Ringstraße 5', postcode: '1010', city: 'Wien', country: 'AT' };
  bodyOf(await api.patch('/v1/settings', { seller: { oss: true } }));
  const first = sale({ idempotencyKey: 'order-1000', issueDate: '2026-05-01' });
  ids.invoice = bodyOf(await api.post('/v1/invoices', first, { 'x-correlation-id': 'checkout-7f3a' }), 201).id;
  ids.toCancel = (await api.issue({ issueDate: '2026-05-03' })).id;
  ids.toReplace = (await api.issue({ issueDate: '2026-05-03', recipient: { ...RECIPIENT, name: 'Max Muster' } })).id;
  await api.issue({
    recipient: { ...abroad, vatId: 'ATU13585627' },
    lines: [line({ vatCategory: 'K', vatRatePercent: 0 })],
  });
  await api.issue({ recipient: abroad, lines: [line({ vatRatePercent: 20 })] });
  ids.succeeded = await operation({ issueDate: '2026-05-01' }, 'succeeded');
  ids.failed = await operation({ expectedGrossCents: 1 }, 'failed');
  Object.assign(ids, await addRemovables(tenant), await addStripeSale(tenant));
  for (const area of AREAS) Object.assign(ids, await area.furnish?.(tenant, world));
  return tenant;
}
