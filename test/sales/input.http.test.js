import { beforeAll, describe, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

let api;
beforeAll(async () => {
  api = await newTenant();
});

const post = (body) => api.post('/v1/invoices', body);

const CLEAN = {
  recipient: { ...RECIPIENT, vatId: 'DE136695976', customerNumber: '4711' },
  orderReference: '1001',
  note: 'Vielen Dank.\nBis bald.',
  language: 'de',
  pricesIncludeVat: true,
  lines: [line({ name: 'Tee grün', quantity: 1.5, unitCode: 'KGM' })],
  payments: [{ amountCents: 100, method: 'directDebit' }],
};

/** A new request with one value set, by a path as problems write it. */
function requestWith(path, value, request = sale(CLEAN)) {
  const changed = structuredClone(request);
  const steps = path.match(/\w+/g);
  const last = steps.pop();
  steps.reduce((parent, step) => parent[step], changed)[last] = value;
  return changed;
}

/** The text of a new request that holds JSON which `JSON.stringify` cannot write. */
const textWith = (path, json) => JSON.stringify(requestWith(path, '@')).replace('"@"', () => json);

describe('a lenient form gives the same invoice as the clean one, and each replays the other', () => {
  test.each([
    ['lines[0].unitPriceCents', '5000'],
    ['lines[0].quantity', '1.5'],
    ['lines[0].quantity', ' 1,5 '],
    ['lines[0].vatRatePercent', '19.00'],
    ['lines[0].unitCode', 'kgm'],
    ['lines[0].vatCategory', ' s'],
    ['lines[0].name', 'Tee gru\u0308n'],
    ['lines[0].name', 'Tee\tgrün'],
    ['lines[0].name', 'Tee\0grün'],
    ['lines[0].name', 'Tee\ngrün'],
    ['lines[0].name', '\ufeffTee grün\u00a0'],
    ['lines[0].sku', null],
    ['lines[0].discountCents', 0],
    ['lines[0].priceBaseQuantity', '1'],
    ['note', 'Vielen Dank.\r\nBis bald.\n'],
    ['dueDate', ''],
    ['shipTo', null],
    ['shipTo', { name: '', street: null }],
    ['discounts', []],
    ['currency', 'eur'],
    ['language', 'DE'],
    ['pricesIncludeVat', 'true'],
    ['payments[0].method', 'DIRECTDEBIT'],
    ['recipient.name', '  Erika Muster '],
    ['recipient.country', 'de'],
    ['recipient.vatId', 'de 136 695 976'],
    ['recipient.postcode', 51147],
    ['recipient.customerNumber', 4711],
    ['orderReference', 1001],
    ['issueDate', '02.05.2026'],
    ['issueDate', '2026/05/02'],
    ['issueDate', '2026-5-2'],
    ['issueDate', '2026-05-01T22:30:00Z'],
    ['issueDate', '2026-05-03T06:59:59.999+09:00'],
  ])('%s as %j', async (path, value) => {
    const content = ({ seller, recipient, shipTo, lines, totals, payments, note, issueDate, orderReference }) => [
      seller,
      recipient,
      shipTo,
      lines,
      totals,
      payments,
      note,
      issueDate,
      orderReference,
    ];
    const [first, second] = [sale(CLEAN), sale(CLEAN)];
    const lenient = bodyOf(await post(requestWith(path, value, first)), 201);
    expect(content(lenient)).toEqual(content(bodyOf(await post(second), 201)));
    for (const repeat of [first, requestWith(path, value, second)]) {
      expect(bodyOf(await post(repeat))).toMatchObject({ idempotent: true, idempotencyMismatch: false });
    }
  });

  test('a byte-order mark, and an integer for the key', async () => {
    const { id } = bodyOf(await post(`\ufeff${JSON.stringify(sale({ idempotencyKey: 1001 }))}`), 201);
    expect(bodyOf(await post(sale({ idempotencyKey: '1001' })))).toMatchObject({ id, idempotencyMismatch: false });
  });
});

describe('a 400 names the path and the cause', () => {
  const many = (count, entry) => Array(count).fill(entry);

  test.each([
    ['lines[0].quantity', /ambiguous/, '1.000'],
    ['lines[0].quantity', /ambiguous/, '1,000'],
    ['lines[0].quantity', /6 decimals/, 0.1234567],
    ['lines[0].quantity', /limit/, 1e9],
    ['lines[0].unitPriceCents', /whole cents/, 49.9],
    ['lines[0].unitPriceCents', /whole cents/, '50,00'],
    ['lines[0].unitPriceCents', /10\^12/, 1e12 + 1],
    ['lines[0].vatRate', /Unknown field.*vatRatePercent/, 19],
    ['lines[0].unitCode', /unit code/, 'Stück'],
    ['lines[0].name', /surrogate/, 'Tee \ud83c'],
    ['lines[0].name', /200/, 'x'.repeat(201)],
    ['issueDate', /ambiguous/, '05/02/2026'],
    ['issueDate', /ambiguous/, '2026-05-02T23:30:00'],
    ['issueDate', /no such day/, '2026-02-29'],
    ['recipient.postcode', /leading zero/, 1067],
    ['recipient.country', /country code/, 'UK'],
    ['pricesIncludesVat', /Unknown field/, true],
    ['idempotencyKey', /control character/, 'a\0b'],
    ['idempotencyKey', /surrogate/, 'a\udc00'],
    ['idempotencyKey', /255/, 'x'.repeat(256)],
    ['lines', /1,?000/, many(1001, line())],
    ['discounts', /limit/, many(51, { reason: 'x', amountCents: 1 })],
  ])('%s: %s', async (path, cause, value) => {
    expect(bodyOf(await post(requestWith(path, value)), 400).errors).toEqual([
      { path, message: expect.stringMatching(cause) },
    ]);
  });

  test.each([
    ['lines[0].quantity', '1e400'],
    ['lines[0].unitPriceCents', '-1e400'],
    ['orderReference', '12345678901234567890'],
    ['note', '['.repeat(100_000) + ']'.repeat(100_000)],
    ['recipient.name', `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`],
  ])('%s with JSON that no field can hold', async (path, json) => {
    expect(bodyOf(await post(textWith(path, json)), 400).errors).toMatchObject([{ path }]);
  });

  test.each(['recipient', 'metadata'])('__proto__ in %s', async (path) => {
    const { errors } = bodyOf(await post(textWith(path, '{"__proto__":{"country":"AT"}}')), 400);
    expect(errors).toMatchObject([{ path: `${path}.__proto__` }]);
    expect((await api.issue()).recipient.country).toBe('DE');
  });
});

describe('a limit', () => {
  test('itself is accepted', async () => {
    const lines = Array(1000).fill(line({ unitPriceCents: 1e9 }));
    expect((await api.issue({ lines, pricesIncludeVat: true })).totals.grossCents).toBe(1e12);
  });

  test('on the total is a 422', async () => {
    expect(bodyOf(await post(sale({ lines: [line({ unitPriceCents: 1e12 })] })), 422).detail).toContain('10^12');
  });

  test('on the body is a 413', async () => {
    expect(bodyOf(await api.post('/v1/credit-notes', '{}'.padEnd(2 ** 24 + 1)), 413).detail).toContain('of 16 MiB');
  });

  test('on a batch is a 400', async () => {
    const { errors } = bodyOf(await api.post('/v1/invoices/batch', { invoices: Array(1001).fill({}) }), 400);
    expect(errors).toMatchObject([{ path: 'invoices' }]);
  });
});
