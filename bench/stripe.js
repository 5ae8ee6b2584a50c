// How fast Stripe's events are acknowledged and worked off. Stripe is a fake on loopback.
import { checkout, invoice } from '../dist/test/stripe/fake/flows.js';
import { startWorld } from '../test/stripe/harness.js';
import { eventually } from '../test/support/api.js';
import { sql } from '../test/support/postgres.js';
import { pgbenchBaseline } from './support/baseline.js';
import { allAnswered, httpRequest, load } from './support/load.js';
import { figure, heading, ms, times, whole } from './support/report.js';

const SECONDS = 8;
const CONNECTIONS = 64;
const DISTINCT_SALES = 2000;
const SALES = 150;
/** Real snapshot events are about this long. The fake leaves out the fields that are not read. */
const EVENT_BYTES = 4000;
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
  figure(name, `${(SALES / seconds).toFixed(1)} sales/s, ${(calls.length / SALES).toFixed(1)} Stripe calls a sale`);
  const isWithin = inAll <= LIMITS.inAll && perEndpoint <= LIMITS.perEndpoint;
  const goal = `at most ${LIMITS.inAll}, and ${LIMITS.perEndpoint}`;
  figure('  calls in the busiest second', `${inAll} in all, ${perEndpoint} to one endpoint`, goal, isWithin);
}

async function acknowledge(name, baseline, fault) {
  const seller = await world.connect();
  seller.account.fault = () => fault;
  for (let count = 0; count < DISTINCT_SALES; count++) checkout(seller.account);
  // Only events that are stored count.
  const requests = requestsFor(seller).filter(({ type }) => type === 'checkout.session.completed');
  let sent = 0;
  const run = async (seconds) =>
    allAnswered(
      await load({ url, connections: CONNECTIONS, seconds, next: () => requests[sent++ % requests.length].text }),
      200,
    );
  await run(2);
  const { perSecond, p99 } = await run(SECONDS);
  const [{ stored }] = await sql(
    world.databaseUrl,
    'SELECT count(*)::int AS stored FROM operations WHERE tenant_id = $1',
    [seller.tenantId],
  );
  if (stored !== sent) throw new Error(`${sent} events were answered, but ${stored} stored.`);
  const value = `${whole(perSecond)}/s, ${times(perSecond / baseline)} pgbench, p99 ${ms(p99)}`;
  figure(name, value, '1x, and p99 under 100 ms', perSecond >= baseline && p99 < 100);
}

try {
  heading("Stripe: one live tenant's sales, at the pace that Stripe's rate limits allow");
  await workOff('Checkout', checkout);
  await workOff('Subscription renewal', (account) => invoice(account, { subscription: 'sub_1' }));

  heading(`Stripe: events acknowledged, ${CONNECTIONS} connections`);
  const baseline = await pgbenchBaseline(world.cluster, SECONDS);
  figure('pgbench baseline', `${whole(baseline)}/s`);
  await acknowledge('Stripe is down', baseline, 500);
  await acknowledge('Stripe is up', baseline);
} finally {
  await world.stop();
}
