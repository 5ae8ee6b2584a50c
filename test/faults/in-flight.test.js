import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { setEmail, startSilentServer } from '../delivery/receivers.js';
import { KEYED_ROUTES, keyedCall, operationOf } from '../service/keyed-routes.js';
import { bodyOf, sale } from '../support/api.js';
import { postgresBin } from '../support/postgres.js';
import { expectDocuments, expectRetryLater, HELD_BACK, useRig } from './rig.js';

const REUSED = [409, 'IDEMPOTENCY_KEY_REUSED'];
const IN_FLIGHT = [409, 'IDEMPOTENCY_KEY_IN_FLIGHT'];
const TIMED_OUT = [504, 'IDEMPOTENCY_KEY_INFLIGHT_TIMEOUT'];

/** Status and problem code for the same data, for other data, and while the first call is still running. */
const TABLE = {
  body: { same: [200], other: [200], running: IN_FLIGHT },
  header: { same: [201], other: [422, 'IDEMPOTENCY_KEY_MISMATCH'], running: IN_FLIGHT },
  'reject, key in the body': { same: REUSED, other: REUSED, running: TIMED_OUT },
  'reject, key in the header': { same: REUSED, other: REUSED, running: TIMED_OUT },
};

const SEND = {
  route: '/v1/invoices/{id}/send',
  data: { to: 'a@example.com' },
  other: { to: 'b@example.com' },
  documents: 0,
};
const ROUTES = [...KEYED_ROUTES, SEND];

const verdictOf = ({ status, body }) => (body.code ? [status, body.code] : [status]);
const forEachAtOnce = (items, work) => Promise.all(items.map(work));

describe.skipIf(!postgresBin)('a first call that is still running', () => {
  const options = { env: { ALLOW_PRIVATE_TARGETS: 'true' } };
  const rig = useRig(options, options);

  async function tenantFor(route) {
    const apis = await rig.site.newTenant();
    if (route === SEND)
      await setEmail(apis[0], `smtp://127.0.0.1:${(await startSilentServer()).port}`, { automatic: false });
    return apis;
  }

  test.each(ROUTES)('is waited for, in each contract and on either instance: $route', (route) =>
    forEachAtOnce(Object.entries(TABLE), async ([contract, expected]) => {
      const [a, b] = await tenantFor(route);
      const send = await keyedCall(a, route, contract);
      const stall = await rig.site.stall(a);
      const first = send();
      await stall.reached();
      const same = [a, b].map((at) => send({ at }));
      const other = [a, b].map((at) => send({ at, fields: route.other }));
      expect(await Promise.race([first, ...same, ...other, sleep(200, 'waiting')])).toBe('waiting');
      await stall.release();

      const created = bodyOf(await first, 201);
      const repeats = await Promise.all([...same, ...other]);
      expect(repeats.map(verdictOf)).toEqual([expected.same, expected.same, expected.other, expected.other]);
      for (const { body } of repeats) expect(body.invoiceId ?? body.id).toBe(created.invoiceId ?? created.id);
      if (contract === 'header') expect(repeats[1].text).toBe((await first).text);
      await expectDocuments(b, 1 + route.documents);
    }),
  );

  test('is reported after 5 s, on every route, in each contract and on either instance', () =>
    forEachAtOnce(ROUTES, async (route) => {
      const [a, b] = await tenantFor(route);
      const contracts = Object.keys(TABLE);
      const senders = await forEachAtOnce(contracts, (contract) => keyedCall(a, route, contract));
      const stall = await rig.site.stall(a);
      const firsts = forEachAtOnce(senders, (send) => send());
      await stall.reached();
      // One of them is being written, and the others need a moment to queue up behind it.
      await sleep(500);
      await forEachAtOnce(senders, (send, index) =>
        forEachAtOnce([a, b], async (at) => {
          const since = Date.now();
          expectRetryLater(await send({ at }), ...TABLE[contracts[index]].running);
          expect(Date.now() - since).toBeGreaterThanOrEqual(5000);
        }),
      ).finally(stall.release);
      for (const first of await firsts) bodyOf(first, 201);
      await expectDocuments(b, senders.length * (1 + route.documents));
    }));

  test.concurrent.each(Object.keys(TABLE))(
    'can be an asynchronous one, whose reserved data counts: %s',
    async (contract) => {
      const [a, b] = await rig.site.newTenant();
      const [route] = KEYED_ROUTES;
      const send = await keyedCall(a, route, contract);
      const accepted = await send({ headers: HELD_BACK });
      const { operationId } = bodyOf(accepted, 202);

      const same = await send({ at: b, headers: HELD_BACK });
      const other = await send({ at: b, headers: HELD_BACK, fields: route.other });
      const running = await send({ at: b });
      const expected = TABLE[contract];
      const whenQueued = (verdict) => (verdict.length === 1 ? [202] : verdict);
      expect([same, other].map(verdictOf)).toEqual([expected.same, expected.other].map(whenQueued));
      expectRetryLater(running, ...expected.running);
      for (const { body } of [same, other, running]) expect(body.operationId).toBe(operationId);
      if (contract === 'header') expect(same.text).toBe(accepted.text);
      if (!contract.startsWith('reject')) expect(other.body.mismatchedFields).toEqual(['note']);

      const waiting = send({ at: b });
      bodyOf(await a.post(`/v1/operations/${operationId}/retry`), 202);
      const { invoiceId } = await operationOf(a, accepted);
      const answer = await waiting;
      expect([verdictOf(answer), answer.body.invoiceId ?? answer.body.id]).toEqual([expected.same, invoiceId]);
      await expectDocuments(a, 2);
    },
  );

  test('has reserved its aliases too', async () => {
    const [a, b] = await rig.site.newTenant();
    const accepted = await a.post('/v1/invoices', sale({ aliasKeys: ['pi_1'] }), HELD_BACK);
    const waiting = [{ idempotencyKey: 'pi_1' }, { aliasKeys: ['pi_1'] }].map((keys) =>
      b.post('/v1/invoices', sale(keys)),
    );
    await sleep(200);
    bodyOf(await a.post(`/v1/operations/${accepted.body.operationId}/retry`), 202);
    const { invoiceId } = await operationOf(a, accepted);
    for (const answer of await Promise.all(waiting)) expect(bodyOf(answer).id).toBe(invoiceId);
    await expectDocuments(a, 1);
  });
});
