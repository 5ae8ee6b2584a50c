import { describe, expect, test } from 'vitest';
import { bodyOf, line, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { KEYED_ROUTES, keyedCall, operationOf } from './keyed-routes.js';

describe.each(KEYED_ROUTES)('POST $route', (route) => {
  const other = { fields: route.other };
  const changed = Object.keys(route.other);

  async function firstCall(contract) {
    const api = await newTenant();
    const send = await keyedCall(api, route, contract, 'the-key');
    const first = await send();
    expect(bodyOf(first, 201)).toMatchObject({ idempotent: false, idempotencyMismatch: false });
    expect(first.headers.has('idempotent-replayed')).toBe(false);
    const { invoiceId } = bodyOf(await api.get('/v1/idempotency-keys/the-key'));
    expect(invoiceId).toBe(first.body.invoiceId ?? first.body.id);
    return { api, send, first, invoiceId };
  }

  async function expectDoneOnce(api) {
    const { state } = bodyOf(await api.get('/v1/invoices/RE-2026-1'));
    expect(state.payments).toHaveLength(route.documents === 0 ? 1 : 0);
    expect((await api.issue()).position).toBe(route.documents + 2);
  }

  test('a key in the body gets the stored answer, with flags', async () => {
    const { api, send, first } = await firstCall('body');
    expect(bodyOf(await send())).toEqual({ ...first.body, idempotent: true });
    const mismatch = { ...first.body, idempotent: true, idempotencyMismatch: true };
    expect(bodyOf(await send(other))).toEqual({ ...mismatch, mismatchedFields: changed });
    expect(bodyOf(await send({ fields: { typo: 1 } }))).toEqual({ ...mismatch, mismatchedFields: ['typo'] });
    await expectDoneOnce(api);
  });

  test('a key in the header gets the first answer byte for byte, or a 422', async () => {
    const { api, send, first, invoiceId } = await firstCall('header');
    const replay = await send();
    expect([replay.status, replay.text, replay.headers.get('idempotent-replayed')]).toEqual([201, first.text, 'true']);
    const problem = bodyOf(await send(other), 422);
    expect(problem).toMatchObject({ code: 'IDEMPOTENCY_KEY_MISMATCH', invoiceId, mismatchedFields: changed });
    expect(problem.errors.map(({ path }) => path)).toEqual(changed);
    await expectDoneOnce(api);
  });

  test.each(['reject, key in the body', 'reject, key in the header'])('%s: a repeat is a 409', async (contract) => {
    const { api, send, invoiceId } = await firstCall(contract);
    for (const repeat of [await send(), await send(other)]) {
      expect(bodyOf(repeat, 409)).toMatchObject({ code: 'IDEMPOTENCY_KEY_REUSED', invoiceId });
    }
    await expectDoneOnce(api);
  });

  test('it can run in the background, and needs a key', async () => {
    const api = await newTenant();
    const send = await keyedCall(api, route, 'body');
    expect(bodyOf(await send({ fields: { idempotencyKey: '' } }), 400).code).toBe('IDEMPOTENCY_KEY_MISSING');
    const operation = await operationOf(api, await send({ headers: { prefer: 'respond-async' } }));
    const answer = bodyOf(await send());
    expect(answer).toMatchObject({ idempotent: true, idempotencyMismatch: false });
    expect(operation).toMatchObject({ status: 'succeeded', invoiceId: answer.invoiceId ?? answer.id });
    await expectDoneOnce(api);
  });
});

describe('where a key is sent', () => {
  const keyless = sale({ idempotencyKey: undefined });

  test.each([
    ['order-1', 'order-1'],
    ['order-1', '"order-1"'],
    ['say "hi" \\', '"say \\"hi\\" \\\\"'],
    [1001, '1001'],
    ['Bestellung-ä', 'Bestellung-ä'],
    ['Bestellung-€', Buffer.from('Bestellung-€').toString('latin1')],
  ])('%j in the body is %j in the header, and both together are the body contract', async (idempotencyKey, header) => {
    const api = await newTenant();
    const first = await api.post('/v1/invoices', keyless, { 'idempotency-key': header });
    for (const headers of [{}, { 'idempotency-key': header }]) {
      const answer = await api.post('/v1/invoices', { ...keyless, idempotencyKey }, headers);
      expect(bodyOf(answer)).toEqual({ ...bodyOf(first, 201), idempotent: true });
    }
  });

  test('a bad header, or one that differs from the body, is refused', async () => {
    const api = await newTenant();
    for (const [body, header] of [
      [sale(), 'another'],
      [keyless, 'undefined'],
      [keyless, '"null"'],
      [keyless, 'a\tb'],
      [keyless, 'x'.repeat(256)],
    ]) {
      const answer = await api.post('/v1/invoices', body, { 'idempotency-key': header });
      expect(bodyOf(answer, 400).code).toBe('IDEMPOTENCY_KEY_INVALID');
    }
    bodyOf(await api.post('/v1/invoices', sale(), { 'idempotency-replay': 'rejct' }), 400);
    expect((await api.issue()).number).toBe('RE-2026-1');
  });

  test('a refusal is not replayed: the key stays free', async () => {
    const api = await newTenant();
    const headers = { 'idempotency-key': 'k' };
    bodyOf(await api.post('/v1/invoices', { ...keyless, lines: [line({ vatRatePercent: 18 })] }, headers), 422);
    expect(bodyOf(await api.post('/v1/invoices', keyless, headers), 201).number).toBe('RE-2026-1');
  });

  test('a key belongs to one route on one invoice, whether that is named by id or by number', async () => {
    const api = await newTenant();
    const [one, two] = [await api.issue({ idempotencyKey: 'k' }), await api.issue()];
    const payment = { idempotencyKey: 'k', amountCents: 100, method: 'cash' };
    bodyOf(await api.post(`/v1/invoices/${one.id}/payments`, payment), 201);
    bodyOf(await api.post(`/v1/invoices/${two.id}/payments`, payment), 201);
    bodyOf(await api.post(`/v1/invoices/${one.id}/cancellation`, { idempotencyKey: 'k' }), 201);
    for (const name of [one.number, one.id.toUpperCase()]) {
      expect(bodyOf(await api.post(`/v1/invoices/${name}/payments`, payment)).idempotent).toBe(true);
    }
    expect(bodyOf(await api.get('/v1/idempotency-keys/k')).invoiceId).toBe(one.id);
  });
});
