import { barePayment } from '../../dist/test/stripe/fake/flows.js';
import { startWorld as startStripeWorld } from '../stripe/harness.js';
import { bodyOf, createTenant, eventually } from '../support/api.js';
import { startShops } from './fake/server.js';

/** Fake shops and a fake Stripe, and services that call them. */
export async function startWorld(options) {
  const env = { ALLOW_PRIVATE_TARGETS: 'true' };
  const [shops, world] = await Promise.all([startShops(), startStripeWorld({ ...options, env })]);
  return {
    ...world,
    shops,
    /** A new tenant with a shop of its own. With `stripe`, it has those settings for a Stripe account too. */
    async open(Shop, { stripe, tenant, ...settings } = {}) {
      const atStripe = stripe && (await world.connect(stripe, tenant));
      const created = atStripe ? atStripe.api : await createTenant(world.services[0].url, tenant);
      const shop = shops.open(Shop);
      const connection = { ...shop.connection, startsOn: '2026-01-01', ...settings };
      const { webhookPath } = bodyOf(await created.put(`/v1/${shop.source}`, connection));
      return sellerOf(world, created, shop, webhookPath, atStripe);
    },
    stop: () => Promise.all([shops.stop(), world.stop()]),
  };
}

function sellerOf({ services }, created, shop, webhookPath, stripe) {
  const base = `/v1/${shop.source}`;
  const seller = {
    shop,
    stripe,
    webhookPath,
    get api() {
      return created.at(services[0].url);
    },
    deliver: ({ body, headers }, instance = 0) =>
      created.at(services[instance % services.length].url).post(webhookPath, body, headers),
    /** Waits until no work is running, due, or waiting to be tried again. */
    idle: (timeoutMs = 50_000) =>
      eventually(async () => {
        const isBusy = ({ status, problem, nextAttemptAt }) =>
          status === 'running' || problem || Date.parse(nextAttemptAt) < Date.now() + 1000;
        // Work moves between the lists while they are read, so each is read twice.
        for (const status of ['queued', 'running', 'queued', 'running']) {
          if ((await seller.api.all(`/v1/operations?status=${status}`)).some(isBusy)) return false;
        }
        return true;
      }, timeoutMs),
    /** Delivers what has happened in the shop, and waits for the work. */
    async catchUp() {
      for (const event of shop.takeEvents()) bodyOf(await seller.deliver(event));
      await seller.idle();
    },
    async sync(days = {}, source = shop.source) {
      const { operationId } = bodyOf(await seller.api.post(`/v1/${source}/sync`, days), 202);
      const isDone = async () => (await seller.api.get(`/v1/operations/${operationId}`)).body.status === 'succeeded';
      await eventually(isDone, 150_000);
    },
    sale: async (order) => bodyOf(await seller.api.get(`${base}/sales/${shop.keyOf(order)}`)),
    invoice: async (order) => bodyOf(await seller.api.get(`/v1/invoices/${(await seller.sale(order)).invoiceId}`)),
    async decide(order, action, body) {
      bodyOf(
        await seller.api.post(`${base}/sales/${shop.keyOf(order)}/${action}`, body),
        action === 'retry' ? 202 : 200,
      );
      await seller.idle();
      return seller.sale(order);
    },
    /** Each document as `type grossCents`. */
    documents: async () => (await seller.api.all('/v1/invoices')).map((it) => `${it.type} ${it.totals.grossCents}`),
    /** Each entry as its reason, or else its kind. */
    attention: async () => (await seller.api.all('/v1/attention')).map(({ kind, subject }) => subject.reason ?? kind),
    report: async (source = shop.source) => bodyOf(await seller.api.get(`/v1/reports/${source}`)),
  };
  return seller;
}

/** An order that is paid through Stripe, with the ids that WooCommerce's gateway writes on both sides. */
export function sellThroughStripe({ shop, stripe }, wishes = {}, { namesShop = true } = {}) {
  const order = shop.sell({ ...wishes, gateway: 'stripe' });
  const metadata = namesShop ? { site_url: `${shop.url}/`, order_id: order.number } : {};
  const customer = { name: `${order.billing.first_name} ${order.billing.last_name}`, email: null, address: null };
  const { payment } = barePayment(stripe.account, { amount: shop.totalOf(order), metadata, customer });
  order.meta_data.push({ key: '_stripe_intent_id', value: payment.intent.id });
  shop.change(order, { transaction_id: payment.charge.id });
  return { order, payment };
}
