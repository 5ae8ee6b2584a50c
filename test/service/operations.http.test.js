import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { bodyOf, line, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { operationOf } from './keyed-routes.js';

const later = (api, request) => api.post('/v1/invoices', request, { prefer: 'wait=3, respond-async' });

describe('asynchronous requests', () => {
  test('are accepted with an operation, which names the invoice and stays with the key', async () => {
    const api = await newTenant();
    const request = sale({ lines: [line({ quantity: 1.234, description: 'a\nb' })] });
    const accepted = await later(api, request);
    const { id, status, invoiceId } = await operationOf(api, accepted);
    expect(status).toBe('succeeded');
    expect(accepted.headers.get('location')).toBe(`/v1/operations/${id}`);
    expect(accepted.headers.get('preference-applied')).toBe('respond-async');
    expect(bodyOf(await later(api, request), 202)).toMatchObject({ operationId: id, idempotent: true });
    const invoice = bodyOf(await api.post('/v1/invoices', request));
    expect(invoice).toMatchObject({ id: invoiceId, number: 'RE-2026-1', idempotencyMismatch: false });
    expect(bodyOf(await api.post(`/v1/operations/${id}/retry`), 409).code).toBe('OPERATION_SUCCEEDED');
  });

  test('are refused at once for a wrong shape, and answered at once for a key that has its invoice', async () => {
    const api = await newTenant();
    bodyOf(await later(api, sale({ idempotencyKey: 'k', lines: [] })), 400);
    const { id } = await api.issue({ idempotencyKey: 'k' });
    expect(bodyOf(await later(api, sale({ idempotencyKey: 'k' })))).toMatchObject({ id, idempotent: true });
    expect(await api.all('/v1/operations')).toEqual([]);
  });

  test('give the same invoice as synchronous ones that race them', async () => {
    const api = await newTenant();
    const race = async (request) => {
      const answers = await Promise.all([later(api, request), api.post('/v1/invoices', request), later(api, request)]);
      const idOf = async (answer) =>
        answer.status === 202 ? (await operationOf(api, answer)).invoiceId : answer.body.id;
      return [...new Set(await Promise.all(answers.map(idOf)))];
    };
    const ids = await Promise.all(Array.from({ length: 30 }, () => race(sale())));
    expect(ids).toEqual(Array(30).fill([expect.any(String)]));
    expect((await api.issue()).number).toBe('RE-2026-31');
  });

  test('free their keys when they fail, and a retry then leaves the new invoice alone', async () => {
    const api = await newTenant();
    const accepted = await later(api, sale({ idempotencyKey: 'k', aliasKeys: ['alias'], series: 'shop' }));
    const failed = await operationOf(api, accepted);
    expect(failed).toMatchObject({ status: 'failed', problem: { status: 422, code: 'SERIES_UNKNOWN' } });
    const { id } = await api.issue({ idempotencyKey: 'k' });
    await api.issue({ idempotencyKey: 'alias' });

    bodyOf(await api.put('/v1/series/shop', { pattern: 'S-{N}' }));
    bodyOf(await api.post(`/v1/operations/${failed.id}/retry`), 202);
    const { problem } = await operationOf(api, accepted);
    expect(problem).toMatchObject({ code: 'IDEMPOTENCY_KEY_MISMATCH', invoiceId: id });
    expect((await api.issue()).position).toBe(3);
  });

  test('succeed on a retry once the cause is gone', async () => {
    const api = await newTenant();
    const request = sale({ series: 'shop' });
    const accepted = await later(api, request);
    const { id } = await operationOf(api, accepted);
    bodyOf(await api.put('/v1/series/shop', { pattern: 'S-{N}' }));
    bodyOf(await api.post(`/v1/operations/${id}/retry`), 202);
    const { invoiceId, problem } = await operationOf(api, accepted);
    expect(problem).toBeUndefined();
    expect(bodyOf(await api.post('/v1/invoices', request))).toMatchObject({ id: invoiceId, number: 'S-1' });
  });
});

test('operations are listed newest first, by status and in pages, to their own tenant', async () => {
  const [api, stranger] = await Promise.all([newTenant(), newTenant()]);
  const operations = [];
  for (const series of ['invoice', 'unknown', 'invoice']) {
    operations.unshift(await operationOf(api, await later(api, sale({ series }))));
  }
  const page = bodyOf(await api.get('/v1/operations?limit=2'));
  const rest = bodyOf(await api.get(`/v1/operations?limit=2&cursor=${page.nextCursor}`));
  expect([...page.data, ...rest.data, rest.nextCursor]).toEqual([...operations, null]);
  expect(await api.all('/v1/operations?status=FAILED')).toEqual([operations[1]]);
  expect(await api.all('/v1/operations?kind=other')).toEqual([]);
  bodyOf(await api.get('/v1/operations?cursor=nonsense'), 400);

  expect(await stranger.all('/v1/operations')).toEqual([]);
  for (const id of [operations[1].id, randomUUID(), 'nonsense']) {
    bodyOf(await stranger.get(`/v1/operations/${id}`), 404);
    bodyOf(await stranger.post(`/v1/operations/${id}/retry`), 404);
  }
});
