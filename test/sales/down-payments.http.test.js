import { beforeEach, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { paid, postOn, refusal, stateOf, subjectsOf } from './support.js';

let api;
let deposit;
const priced = (unitPriceCents) => [line({ unitPriceCents })];
const final = (fields) =>
  sale({ issueDate: '2026-06-10', lines: priced(1_000_000), deducts: [deposit.number], ...fields });
const post = (fields) => api.post('/v1/invoices', final(fields));

beforeEach(async () => {
  api = await newTenant();
  deposit = await api.issue({ type: 'downPayment', lines: priced(300_000), payments: [paid(357_000)] });
});

test('a final invoice deducts it with its VAT, as the preview shows', async () => {
  expect(deposit).not.toHaveProperty('deliveryDate');
  const request = final({ expectedGrossCents: 833_000 });
  const preview = bodyOf(await api.post('/v1/invoices/preview', request));
  const invoice = bodyOf(await api.post('/v1/invoices', request), 201);
  expect(invoice).toMatchObject({
    totals: { netCents: 700_000, vatCents: 133_000, dueCents: 833_000 },
    deducts: [{ id: deposit.id, paidOn: '2026-05-02', vatBreakdown: [{ netCents: 300_000, vatCents: 57_000 }] }],
    lines: preview.lines,
  });
  expect(invoice.lines[1]).toMatchObject({
    name: 'Abzüglich Anzahlung RE-2026-1 vom 02.05.2026',
    description: 'Erhalten am 02.05.2026: 3.000,00 EUR netto und 570,00 EUR USt. (19 %)',
  });
  expect(bodyOf(await api.post('/v1/invoices', request))).toMatchObject({ id: invoice.id, idempotencyMismatch: false });
  expect((await stateOf(api, deposit)).deductedBy).toMatchObject({ id: invoice.id, number: invoice.number });
});

test('of many final invoices at once, by id or number, one deducts it', async () => {
  const requests = Array.from({ length: 12 }, (_, at) => final({ deducts: [at % 2 ? deposit.id : deposit.number] }));
  const [batch, ...singles] = await Promise.all([
    api.post('/v1/invoices/batch', { invoices: requests.slice(6) }),
    ...requests.slice(0, 6).map((request) => api.post('/v1/invoices', request)),
  ]);
  expect([...singles, ...batch.body.results].map(({ status }) => status).sort()).toEqual([201, ...Array(11).fill(422)]);
});

test('it cannot be corrected while it is deducted, and only a cancellation frees it', async () => {
  const invoice = bodyOf(await post(), 201);
  for (const [route, body] of [['cancellation'], ['credit-notes', { grossCents: 1 }], ['replacement', { note: 'x' }]]) {
    expect((await postOn(api, deposit, route, body)).body.detail).toContain(`is deducted on ${invoice.number}`);
  }
  expect(refusal(await postOn(api, invoice, 'credit-notes', { items: [{ line: 1, quantity: 1 }] }))).toEqual([
    422,
    'RULE_VIOLATION',
    'items[0].line',
  ]);
  bodyOf(await postOn(api, invoice, 'credit-notes', { grossCents: 833_000 }), 201);
  expect((await post()).status).toBe(422);
  bodyOf(await postOn(api, invoice, 'cancellation'), 201);
  expect(await stateOf(api, deposit)).not.toHaveProperty('deductedBy');
  expect((await post()).status).toBe(201);
});

test('a replacement of the final invoice goes on deducting it, unless told otherwise', async () => {
  const replace = async (invoice, changes) => bodyOf(await postOn(api, invoice, 'replacement', changes), 201);
  const second = await replace(bodyOf(await post(), 201), { lines: priced(400_000) });
  expect([second.totals.netCents, (await stateOf(api, deposit)).deductedBy.id]).toEqual([100_000, second.id]);
  expect((await replace(second, { remove: ['deducts'] })).totals.netCents).toBe(400_000);
  const moved = bodyOf(await postOn(api, deposit, 'replacement', { issueDate: '2026-05-03', note: 'x' }), 201);
  expect(moved).toMatchObject({ type: 'downPayment', replaces: { type: 'downPayment' } });
  expect((await post()).body.detail).toContain(`was replaced by ${moved.number}`);
  expect((await post({ deducts: [moved.id] })).status).toBe(201);
});

test('only what was received is deducted', async () => {
  deposit = await api.issue({ type: 'downPayment', lines: priced(100_000), payments: [paid(59_500)] });
  expect((await post()).body.detail).toMatch(/lacks 59500 cents/);
  bodyOf(await postOn(api, deposit, 'payments', paid(59_500, { method: 'writeOff' })), 201);
  expect((await post()).body.detail).toMatch(/lacks 59500 cents/);
  bodyOf(await postOn(api, deposit, 'payments', paid(-59_500, { method: 'writeOff' })), 201);
  bodyOf(await postOn(api, deposit, 'credit-notes', { grossCents: 59_500 }), 201);
  expect(bodyOf(await post(), 201).totals.netCents).toBe(950_000);
});

test('a job that cost less leaves a refund owed', async () => {
  const invoice = bodyOf(await post({ lines: priced(250_000) }), 201);
  expect([invoice.totals.grossCents, (await stateOf(api, invoice)).openCents]).toEqual([-59_500, -59_500]);
  expect(await subjectsOf(api, 'refundOwed')).toMatchObject([{ invoiceId: invoice.id, amountCents: 59_500 }]);
  bodyOf(await postOn(api, invoice, 'payments', paid(-59_500)), 201);
  expect(await subjectsOf(api, 'refundOwed')).toEqual([]);
});

test('what is no down payment of this sale is refused', async () => {
  const [ordinary, foreign] = [await api.issue(), await (await newTenant()).issue({ type: 'downPayment' })];
  for (const [fields, detail] of [
    [{ deducts: [ordinary.number] }, /is no down payment/],
    [{ deducts: [foreign.id] }, /no such document/],
    [{ deducts: [deposit.id, deposit.number] }, /listed twice/],
    [{ currency: 'USD', exchangeRate: 1.1 }, /is in EUR/],
    [{ issueDate: '2026-05-01' }, /issued after/],
    [{ recipient: { ...RECIPIENT, name: 'Max Anders', street: 'Ring 2' } }, /someone else/],
    [{ type: 'downPayment' }, /Only a final invoice/],
  ]) {
    expect(bodyOf(await post(fields), 422).detail).toMatch(detail);
  }
});
