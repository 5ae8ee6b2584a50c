import { expect, test } from 'vitest';
import { bodyOf, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { operationOf } from './keyed-routes.js';

const traced = (id) => ({ 'x-correlation-id': id });

test('a key shows its invoice and every attempt, oldest first', async () => {
  const admin = await newTenant();
  const issuer = await admin.as('issuer');
  const request = sale({ idempotencyKey: 'shop/order #1?' });
  const path = `/v1/idempotency-keys/${encodeURIComponent(request.idempotencyKey)}`;
  bodyOf(await admin.get(path), 404);

  bodyOf(await issuer.post('/v1/invoices', { ...request, lines: [] }, traced('one')), 400);
  expect(bodyOf(await admin.get(path)).invoiceId).toBeUndefined();
  const { id, number, createdAt } = bodyOf(await issuer.post('/v1/invoices', request, traced('two')), 201);
  bodyOf(await admin.post('/v1/invoices', request, traced('two')));
  bodyOf(await issuer.post('/v1/invoices', { ...request, note: 'Other' }, traced('three')));

  expect(bodyOf(await admin.get(path))).toMatchObject({
    invoiceId: id,
    number,
    attempts: [
      { outcome: 'refused', correlationId: 'one', apiKeyName: 'issuer', problemCode: 'VALIDATION_FAILED' },
      { outcome: 'created', correlationId: 'two', apiKeyName: 'issuer', at: createdAt },
      { outcome: 'replayed', correlationId: 'two', apiKeyName: 'admin' },
      { outcome: 'mismatch', correlationId: 'three', apiKeyName: 'issuer' },
    ],
  });
  bodyOf(await (await newTenant()).get(path), 404);
  bodyOf(await admin.get('/v1/idempotency-keys/a%00b'), 404);
});

test('a correlation id finds the keys that were sent under it, in pages', async () => {
  const api = await newTenant();
  const invoices = ['b', 'ä', 'a', 'b'].map((idempotencyKey) => sale({ idempotencyKey }));
  bodyOf(await api.post('/v1/invoices/batch', { invoices }, traced('import-1')));
  await api.issue();

  const search = '/v1/idempotency-keys?correlationId=import-1';
  const page = bodyOf(await api.get(`${search}&limit=2`));
  const rest = bodyOf(await api.get(`${search}&limit=2&cursor=${page.nextCursor}`));
  expect(rest.nextCursor).toBeNull();
  expect([...page.data, ...rest.data]).toMatchObject([
    { key: 'a', number: 'RE-2026-3', attempts: [{ outcome: 'created' }] },
    { key: 'b', number: 'RE-2026-1', attempts: [{ outcome: 'created' }, { outcome: 'replayed' }] },
    { key: 'ä', number: 'RE-2026-2', attempts: [{ outcome: 'created' }] },
  ]);
  expect(await (await newTenant()).all(search)).toEqual([]);
});

test('the history of an asynchronous request ends in its invoice, or in why it failed', async () => {
  const api = await newTenant();
  const historyOf = async (request) => {
    const operation = await operationOf(api, await api.post('/v1/invoices', request, { prefer: 'respond-async' }));
    return [operation, bodyOf(await api.get(`/v1/idempotency-keys/${request.idempotencyKey}`))];
  };
  const [{ id, invoiceId }, issued] = await historyOf(sale());
  expect(issued).toMatchObject({ operationId: id, invoiceId, attempts: [{ outcome: 'created' }] });
  const [, failed] = await historyOf(sale({ series: 'unknown' }));
  expect(failed.attempts.at(-1)).toMatchObject({ outcome: 'refused', problemCode: 'SERIES_UNKNOWN' });
});
