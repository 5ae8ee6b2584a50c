import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { EVENT_KINDS } from '../../dist/src/stripe/api/events.js';
import { now } from '../../dist/test/stripe/fake/account.js';
import { checkout } from '../../dist/test/stripe/fake/flows.js';
import { apiAt, bodyOf, createTenant, eventually } from '../support/api.js';
import { startWorld } from './harness.js';

let world;
beforeAll(async () => {
  world = await startWorld({ embedded: true });
});
afterAll(() => world.stop());

const post = (path, body, signature) =>
  apiAt(world.services[0].url).post(path, body, signature && { 'stripe-signature': signature });

function paidSession(account) {
  checkout(account);
  return account.takeEvents().at(-1);
}

test('every bad signature gets the same 400, and nothing is stored', async () => {
  const { account, api, webhookPath } = await world.connect();
  const body = JSON.stringify(paidSession(account));
  const answers = await Promise.all([
    post(webhookPath, body),
    post(webhookPath, body, 'nonsense'),
    post(webhookPath, body, account.sign(body, 'whsec_another')),
    post(webhookPath, body, account.sign(body, account.webhookSecret, now() - 301)),
    post(webhookPath, `${body} `, account.sign(body)),
    post(webhookPath, '', account.sign(body)),
    post(`/v1/stripe/webhook/${randomUUID()}`, body, account.sign(body)),
    post('/v1/stripe/webhook/nobody', body, account.sign(body)),
  ]);
  expect(new Set(answers.map(({ status, body }) => `${status} ${body.code} ${body.detail}`))).toEqual(
    new Set(['400 STRIPE_SIGNATURE_INVALID The signature is missing, too old or wrong.']),
  );
  expect(await api.all('/v1/operations')).toEqual([]);
  expect((await post(webhookPath, body, account.sign(body))).body).toEqual({ stored: true });
});

test('unknown types, the other mode and connected accounts get 200 and no work', async () => {
  const seller = await world.connect();
  const event = paidSession(seller.account);
  const changes = [{ type: 'customer.created' }, { type: 'constructor' }, { livemode: false }, { account: 'acct_1' }];
  for (const change of changes) expect(await seller.deliver({ ...event, ...change })).toEqual({ stored: false });
  expect(await seller.api.all('/v1/operations')).toEqual([]);
});

test('a test-mode object takes no live number, whatever its event says', async () => {
  const seller = await world.connect();
  checkout(seller.account).payment.intent.livemode = false;
  await seller.catchUp();
  expect(await seller.documents()).toEqual([]);
});

test("a sandbox invoices test-mode sales, within a sandbox's rate limit", async () => {
  const seller = await world.connect({}, { mode: 'sandbox' });
  for (let count = 0; count < 12; count++) checkout(seller.account);
  await seller.catchUp();
  expect(await seller.documents()).toHaveLength(12);
  const { calls } = seller.account;
  expect(calls).toHaveLength(3 * 12);
  for (const { at } of calls) expect(calls.filter((it) => it.at >= at && it.at < at + 1000).length).toBeLessThan(26);
});

test('a secret is rolled without a gap, and no secret is ever shown', async () => {
  const { account, api, webhookPath } = await world.connect();
  const body = JSON.stringify(paidSession(account));
  const statuses = async (webhookSecrets) => {
    expect(bodyOf(await api.put('/v1/stripe', { issuer: 'stripe', webhookSecrets })).startsOn).toBe('2026-01-01');
    const signatures = [account.sign(body), account.sign(body, 'whsec_next')];
    return Promise.all(signatures.map(async (signature) => (await post(webhookPath, body, signature)).status));
  };
  expect(await statuses([account.webhookSecret, ' whsec_next\n'])).toEqual([200, 200]);
  expect(await statuses(['whsec_next'])).toEqual([400, 200]);
  await eventually(async () => (await api.all('/v1/invoices')).length === 1);
  const shown = await Promise.all(
    ['stripe', 'audit-log', 'operations', 'settings'].map((path) => api.get(`/v1/${path}`)),
  );
  expect(shown.map(({ text }) => text).join() + world.services[0].log()).not.toMatch(/whsec_|rk_live_/);
});

test('a refused key shows in the settings without being quoted, and a new one resumes the work', async () => {
  const seller = await world.connect({ apiKey: 'rk_live_expired' });
  await seller.deliver(paidSession(seller.account));
  const problem = await eventually(async () => (await seller.api.get('/v1/stripe')).body.problem);
  expect(problem.code).toBe('STRIPE_KEY_REFUSED');
  expect(JSON.stringify(problem) + world.services[0].log()).not.toContain('rk_live_expired');
  bodyOf(await seller.api.put('/v1/stripe', { issuer: 'stripe', apiKey: seller.account.apiKey }));
  await seller.idle();
  expect(await seller.documents()).toEqual(['invoice 5950']);
});

test.each([
  [{ issuer: undefined }, 400, 'issuer'],
  [{ apiKey: undefined }, 400, 'apiKey'],
  [{ apiKey: 'pk_live_1' }, 400, 'apiKey'],
  [{ webhookSecrets: [] }, 400, 'webhookSecrets'],
  [{ webhookSecrets: ['we_1'] }, 400, 'webhookSecrets[0]'],
  [{ apiKey: 'rk_test_1' }, 422, 'apiKey'],
  [{ defaultVat: { vatRatePercent: 0 } }, 422, 'defaultVat.vatRatePercent'],
])('connecting with %o is refused', async (change, status, path) => {
  const api = await createTenant(world.services[0].url);
  const answer = await api.put('/v1/stripe', {
    apiKey: 'rk_live_1',
    webhookSecrets: ['whsec_1'],
    issuer: 'shop',
    ...change,
  });
  expect([answer.status, answer.body.errors[0].path]).toEqual([status, path]);
  expect((await api.get('/v1/stripe')).body.code).toBe('STRIPE_NOT_CONNECTED');
});

test('the manual lists only events that are acted on', () => {
  const manual = readFileSync(new URL('../../docs/stripe.md', import.meta.url), 'utf8');
  const listed = /```text\s+(checkout[^`]+)```/.exec(manual)[1].trim().split(/\s+/);
  expect(listed.filter((type) => !EVENT_KINDS.has(type))).toEqual([]);
  expect(new Set(listed.map((type) => EVENT_KINDS.get(type)))).toEqual(new Set(EVENT_KINDS.values()));
});

test('after kill -9, an event that was answered is invoiced, and the sweep finds one that never came', async () => {
  const seller = await world.connect();
  const { account } = seller;
  account.fault = () => 500;
  checkout(account, { lines: [{ name: 'Unannounced', unitAmount: 100, tax: { percent: 19 } }] });
  // Too old for the sweep, so only its stored event can lead to it.
  checkout(account, { at: now() - 40 * 86_400 });
  await seller.deliver(account.takeEvents().at(-1));
  await world.services[0].kill();
  account.fault = () => undefined;
  await world.crash();
  await eventually(async () => (await seller.documents()).length === 2);
  expect((await seller.documents()).sort()).toEqual(['invoice 119', 'invoice 5950']);
}, 90_000);
