// How fast the shops' orders are synced and their events acknowledged. The shops are fakes on loopback.
import { USUAL_ORDER } from '../test/shops/fake/server.js';
import { FakeShopify } from '../test/shops/fake/shopify.js';
import { FakeWooCommerce } from '../test/shops/fake/woocommerce.js';
import { startWorld } from '../test/shops/harness.js';
import { pgbenchBaseline } from './support/baseline.js';
import { acknowledge, CONNECTIONS, EVENT_BYTES, SECONDS } from './support/events.js';
import { httpRequest } from './support/load.js';
import { figure, heading, timed, whole } from './support/report.js';

const ORDERS = 10_000;
const PAGES = ORDERS / 100;
const DISTINCT_ORDERS = 2000;

const world = await startWorld({ embedded: false });

function fill(shop, count) {
  return Array.from({ length: count }, (_, index) => {
    const lines = [
      { name: 'Pfanne', cents: 1000 + index, rate: 19, discount: index % 300 },
      { name: 'Kochbuch', cents: 1499, rate: 7, quantity: 1 + (index % 3) },
    ];
    return shop.sell({ lines, buyer: { ...USUAL_ORDER.buyer, name: `Kundin ${index}` } });
  });
}

async function sync(name, seller, documents) {
  seller.shop.calls.length = 0;
  const { time } = await timed(seller.sync);
  const { head, totals } = await seller.report();
  if (head.position !== documents || totals.differenceCents !== 0) throw new Error('The books do not agree.');
  const value = `${(time / 1000).toFixed(1)} s, ${(seller.shop.calls.length / PAGES).toFixed(2)} calls a page`;
  figure(name, value, 'under a minute', time < 60_000);
}

async function acknowledgeFrom(name, Shop, baseline) {
  const { shop, webhookPath } = await world.open(Shop);
  fill(shop, DISTINCT_ORDERS);
  const requests = shop.takeEvents().map((event) => {
    const { body, headers } = shop.signed(event.body.padEnd(EVENT_BYTES));
    return httpRequest('POST', webhookPath, { 'content-type': 'application/json', ...headers }, body);
  });
  await acknowledge(name, world, webhookPath.split('/').at(-1), requests, baseline);
}

try {
  heading(`Shops: a sync of ${whole(ORDERS)} WooCommerce orders`);
  const seller = await world.open(FakeWooCommerce);
  const orders = fill(seller.shop, ORDERS);
  await sync('All are new', seller, ORDERS);
  await sync('None has changed', seller, ORDERS);
  orders.forEach((order, index) => index % 10 === 0 && seller.shop.refund(order, { line: 1 }));
  await sync('Every tenth has a new refund', seller, ORDERS * 1.1);

  heading(`Shops: events acknowledged, ${CONNECTIONS} connections`);
  const baseline = await pgbenchBaseline(world.cluster, SECONDS);
  figure('pgbench baseline', `${whole(baseline)}/s`);
  await acknowledgeFrom('WooCommerce', FakeWooCommerce, baseline);
  await acknowledgeFrom('Shopify', FakeShopify, baseline);
} finally {
  await world.stop();
}
