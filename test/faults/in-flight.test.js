import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CONTRACTS, KEYED_ROUTES, keyedCall, operationOf } from '../service/keyed-routes.js';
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

const verdictOf = ({ status, body }) => (body.code ? [status, body.code] : [status]);

describe.skipIf(!postgresBin).concurrent('a first call that is still running', () => {
  const rig = useRig({}, {});

  /** Runs `work` for every contract at once, each in a tenant whose first call is stalled in mid-transaction. */
  function whileStalled(route, work) {
    const inContract = async (contract) => {
      const [a, b] = await rig.site.newTenant();
      const send = await keyedCall(a, route, contract);
      const stall = await rig.site.stall(a);
      const first = send();
      await stall.reached();
      await work({ send, a, b, first, stall, expected: TABLE[contract] }).finally(stall.release);
      bodyOf(await first, 201);
      await expectDocuments(b, 1 + route.documents);
    };
    return Promise.all(Object.keys(CONTRACTS).map(inContract));
  }

  // Each stalled tenant keeps a connection of both instances' pools, so the routes take turns.
  test.sequential.each(KEYED_ROUTES)('is waited for, on either instance: $route', (route) =>
    whileStalled(route, async ({ send, a, b, first, stall, expected }) => {
      const same = [send({ at: a }), send({ at: b })];
      const other = [a, b].map((at) => send({ at, fields: route.other }));
      expect(await Promise.race([first, ...same, ...other, sleep(200, 'waiting')])).toBe('waiting');
      await stall.release();
      const created = bodyOf(await first, 201);
      for (const answer of await Promise.all(same)) expect(verdictOf(answer)).toEqual(expected.same);
      for (const answer of await Promise.all(other)) expect(verdictOf(answer)).toEqual(expected.other);
      for (const { body } of await Promise.all([...same, ...other])) {
        expect(body.invoiceId ?? body.id).toBe(created.invoiceId ?? created.id);
      }
    }),
  );

  test.each([KEYED_ROUTES[0], KEYED_ROUTES.at(-1)])('is reported after 5 s, on either instance: $route', (route) =>
    whileStalled(route, async ({ send, a, b, expected }) => {
      const since = Date.now();
      const repeat = async (at) => {
        expectRetryLater(await send({ at }), ...expected.running);
        expect(Date.now() - since).toBeGreaterThanOrEqual(5000);
      };
      await Promise.all([repeat(a), repeat(b)]);
    }),
  );

  test.each(Object.keys(CONTRACTS))('can be an asynchronous one, whose reserved data counts: %s', async (contract) => {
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
  });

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
