import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { bodyOf, createTenant, eventually } from '../support/api.js';
import { postgresBin, startPostgres } from '../support/postgres.js';
import { startService } from '../support/service.js';

/** A fake Stripe and services that call it: on a PostgreSQL server if one is installed, else one embedded service. */
export async function startWorld({ instances = 1, embedded = !postgresBin, env } = {}) {
  const fake = await FakeStripe.start();
  const cluster = embedded ? undefined : await startPostgres();
  const databaseUrl = await cluster?.createDatabase();
  const start = (dataDir) => startService({ databaseUrl, dataDir, env: { STRIPE_API_URL: fake.url, ...env } });
  const services = await Promise.all(Array.from({ length: embedded ? 1 : instances }, () => start()));
  return {
    fake,
    cluster,
    databaseUrl,
    services,
    /** Kills the first service, and starts another on its data. */
    async crash() {
      await services[0].kill();
      services[0] = await start(services[0].dataDir);
    },
    connect: (settings, tenant) => connect(fake, services, settings, tenant),
    async stop() {
      await Promise.all(services.map((service) => service.kill()));
      await Promise.all([fake.stop(), cluster?.stop()]);
    },
  };
}

/** A new tenant with a Stripe account of its own. */
async function connect(fake, services, settings = {}, tenant = {}) {
  const created = await createTenant(services[0].url, tenant);
  const account = fake.openAccount({ livemode: tenant.mode !== 'sandbox' });
  const secrets = { apiKey: account.apiKey, webhookSecrets: [account.webhookSecret] };
  const defaults = { issuer: 'stripe', startsOn: '2026-01-01', graceSeconds: 0 };
  const { webhookPath } = bodyOf(await created.put('/v1/stripe', { ...secrets, ...defaults, ...settings }));
  const seller = {
    account,
    webhookPath,
    tenantId: created.tenantId,
    get api() {
      return created.at(services[0].url);
    },
    async deliver(event, instance = 0) {
      const response = await account.deliver(services[instance % services.length].url + webhookPath, event);
      if (response.status !== 200) throw new Error(`The webhook answered ${response.status}.`);
      return response.json();
    },
    /** Waits until no work is running, due, or waiting to be tried again. */
    idle: () =>
      eventually(async () => {
        const operations = await seller.api.all('/v1/operations');
        const isDue = ({ status, nextAttemptAt }) => status === 'queued' && Date.parse(nextAttemptAt) < Date.now();
        return !operations.some((it) => it.status === 'running' || it.problem || isDue(it));
      }, 50_000),
    /** Delivers what has happened at Stripe, and waits for the work. */
    async catchUp() {
      for (const event of account.takeEvents()) await seller.deliver(event);
      await seller.idle();
    },
    sales: (status = '') => seller.api.all(`/v1/stripe/sales?status=${status}`),
    /** The one sale that there is. */
    async sale() {
      const sales = await seller.sales();
      if (sales.length !== 1) throw new Error(`Not one sale: ${JSON.stringify(sales)}`);
      return sales[0];
    },
    async decide(action, body) {
      bodyOf(
        await seller.api.post(`/v1/stripe/sales/${(await seller.sale()).id}/${action}`, body),
        action === 'retry' ? 202 : 200,
      );
      await seller.idle();
      return seller.sale();
    },
    /** Each document as `type grossCents`. */
    documents: async () => (await seller.api.all('/v1/invoices')).map((it) => `${it.type} ${it.totals.grossCents}`),
    invoice: async () => bodyOf(await seller.api.get(`/v1/invoices/${(await seller.sale()).invoiceId}`)),
  };
  return seller;
}
