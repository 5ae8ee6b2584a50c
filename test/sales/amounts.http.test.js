import { beforeAll, expect, test } from 'vitest';
import { assertAddsUp } from '../domain/adds-up.js';
import { modelInvoice } from '../domain/model.js';
import { randomSale } from '../domain/random-sales.js';
import { WORKED_EXAMPLES } from '../domain/worked-examples.js';
import { bodyOf, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

let api;
beforeAll(async () => {
  api = await newTenant({ seller: { oss: true } });
});

test.each(WORKED_EXAMPLES)('%s', async (_, request, netCents, vatCents) => {
  const invoice = await api.issue(request);
  expect(invoice.totals).toMatchObject({ netCents, vatCents, grossCents: netCents + vatCents });
  assertAddsUp(invoice);
});

test('seeded sales of all ten tax cases pass the reader and agree with the model', async () => {
  const small = await newTenant({ seller: { smallBusiness: true } });
  for (let seed = 0; seed < 100; seed++) {
    const { request, seller, taxCase } = randomSale(seed);
    const invoice = await (seller.smallBusiness ? small : api).issue(request);
    expect([invoice.lines[0].taxCase, invoice.totals.grossCents]).toEqual([taxCase, modelInvoice(request).grossCents]);
  }
});

test('a refusal names its rule, and uses up neither the key nor a number', async () => {
  const own = await newTenant();
  const request = sale({ expectedGrossCents: 5000, dueDate: '2026-05-01' });
  expect(bodyOf(await own.post('/v1/invoices', request), 422)).toMatchObject({
    code: 'TOTAL_MISMATCH',
    errors: [{ path: 'expectedGrossCents' }, { path: 'dueDate' }],
  });
  expect((await own.issue({ idempotencyKey: request.idempotencyKey })).number).toBe('RE-2026-1');
});

test('a changed seller changes no issued invoice', async () => {
  const own = await newTenant();
  const { id } = await own.issue();
  const before = (await own.get(`/v1/invoices/${id}`)).text;
  bodyOf(await own.patch('/v1/settings', { seller: { name: 'Neu AG', street: 'Neuer Weg 2', smallBusiness: true } }));
  expect((await own.get(`/v1/invoices/${id}`)).text).toBe(before);
  const credit = bodyOf(await own.post(`/v1/invoices/${id}/cancellation`, { idempotencyKey: 'c' }), 201);
  expect(credit).toMatchObject({ seller: { name: 'Neu AG' }, totals: { vatCents: 950 } });
});
