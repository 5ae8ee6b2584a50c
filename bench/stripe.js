// How fast Stripe's events are acknowledged and worked off. Stripe is a fake on loopback.
import { checkout, invoice } from '../dist/test/stripe/fake/flows.js';
import { startWorld } from '../test/stripe/harness.js';
import { eventually } from '../test/support/api.js';
import { sql } from '../test/support/postgres.js';
import { pgbenchBaseline } from './support/baseline.js';
import { acknowledge, CONNECTIONS, EVENT_BYTES, SECONDS } from './support/events.js';
import { allAnswered, httpRequest, load } from './support/load.js';
import { figure, heading, whole } from './support/report.js';

const DISTINCT_SALES = 2000;
const SALES = 150;
const LIMITS = { inAll: 100, perEndpoint: 25 };

const world = await startWorld({ embedded: false });
const { url } = world.services[0];

function requestsFor({ account, webhookPath }) {
  return account.takeEvents().map((event) => {
    const body = JSON.stringify(event).padEnd(EVENT_BYTES);
    const headers = { 'content-type': 'application/json', 'stripe-signature': account.sign(body) };
    return { type: event.type, text: httpRequest('POST', webhookPath, headers, body) };
  });
}

function busiestSecond(calls) {
  let first = 0;
  return calls.reduce((most, { at }, index) => {
    while (calls[first].at <= at - 1000) first++;
    return Math.max(most, index - first + 1);
  }, 0);
}

async function workOff(name, sell) {
  const seller = await world.connect();
  for (let count = 0; count < SALES; count++) sell(seller.account);
  const requests = requestsFor(seller);
  const start = performance.now();
  allAnswered(await load({ url, connections: 8, seconds: 60, next: () => requests.shift()?.text }), 200);
  const left = "SELECT FROM operations WHERE status <> 'succeeded' LIMIT 1";
  await eventually(async () => (await sql(world.databaseUrl, left)).length === 0, 100_000);
  const seconds = (performance.now() - start) / 1000;
  if ((await seller.documents()).length !== SALES) throw new Error('Not one invoice for each sale.');

  const { calls } = seller.account;
  const endpointOf = ({ path }) => path.replace(/\/[a-z]+_[0-9a-f]{24}/, '/:id');
  const endpoints = [...new Set(calls.map(endpointOf))];
  const perEndpoint = Math.max(
    ...endpoints.map((it) => busiestSecond(calls.filter((call) => endpointOf(call) === it))),
  );
  const inAll = busiestSecond(calls);
  const perSale = (calls.length / SALES).toFixed(1);
  figure(
    name,
    `${(SALES / seconds).toFixed(1)} sales/s, ${perSale} Stripe calls a sale`,
    'at most 4 calls',
    perSale <= 4,
  );
  const isWithin = inAll <= LIMITS.inAll && perEndpoint <= LIMITS.perEndpoint;
  const goal = `at most ${LIMITS.inAll}, and ${LIMITS.perEndpoint}`;
  figure('  calls in the busiest second', `${inAll} in all, ${perEndpoint} to one endpoint`, goal, isWithin);
}

async function acknowledgeWhen(name, baseline, fault) {
  const seller = await world.connect();
  seller.account.fault = () => fault;
  for (let count = 0; count < DISTINCT_SALES; count++) checkout(seller.account);
  // Only events that are stored count.
  const requests = requestsFor(seller).filter(({ type }) => type === 'checkout.session.completed');
  await acknowledge(
    name,
    world,
    seller.tenantId,
    requests.map(({ text }) => text),
    baseline,
  );
}

try {
  heading("Stripe: one live tenant's sales, at the pace that Stripe's rate limits allow");
  await workOff('Checkout', checkout);
  await workOff('Subscription renewal', (account) => invoice(account, { subscription: 'sub_1' }));

  heading(`Stripe: events acknowledged, ${CONNECTIONS} connections`);
  const baseline = await pgbenchBaseline(world.cluster, SECONDS);
  figure('pgbench baseline', `${whole(baseline)}/s`);
  await acknowledgeWhen('Stripe is down', baseline, 500);
  await acknowledgeWhen('Stripe is up', baseline);
} finally {
  await world.stop();
}
