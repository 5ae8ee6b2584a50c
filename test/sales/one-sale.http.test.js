import { beforeEach, describe, expect, test } from 'vitest';
import { bodyOf, line, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { paid, postOn, refusal, stateOf, subjectsOf } from './support.js';

let api;
beforeEach(async () => {
  api = await newTenant();
});

describe('two main keys', () => {
  const parcel = (name, fields) => api.post('/v1/invoices', sale({ lines: [line({ name })], ...fields }));

  test.each([
    ['a payment', { payments: [paid(5950, { reference: 'pi_3Two' })] }],
    ['an alias', { aliasKeys: ['order-7'] }],
  ])('that share %s are two sales, unless their lines are equal', async (_, shared) => {
    const lamp = bodyOf(await parcel('Lampe', shared), 201);
    expect(bodyOf(await parcel('Lampe', shared)).id).toBe(lamp.id);
    expect(bodyOf(await parcel('Stuhl', shared), 409)).toMatchObject({
      code: 'SALE_CONFLICT',
      invoiceId: lamp.id,
      detail: expect.stringContaining('distinctSale'),
    });
    const chair = bodyOf(await parcel('Stuhl', { ...shared, distinctSale: true }), 201);
    expect([chair.number, chair.totals.paidCents]).toEqual(['RE-2026-2', lamp.totals.paidCents]);
    expect(await subjectsOf(api, 'possibleDuplicate')).toEqual([]);
  });

  test('meet a later parcel or a replacement that has their lines', async () => {
    const shared = { payments: [paid(1000, { reference: 'pi_3Two' })], distinctSale: true };
    const lamp = bodyOf(await parcel('Lampe', shared), 201);
    const chair = bodyOf(await parcel('Stuhl', { ...shared, lines: [line({ quantity: 2 })] }), 201);
    expect(bodyOf(await parcel('Stuhl', { ...shared, lines: [line({ quantity: 2 })] })).id).toBe(chair.id);
    const table = bodyOf(await postOn(api, lamp, 'replacement', { lines: [line({ name: 'Tisch' })] }), 201);
    expect(bodyOf(await parcel('Tisch', shared)).id).toBe(table.id);
  });

  test('are two returns too', async () => {
    const invoice = await api.issue({ lines: [line({ sku: 'A' }), line({ sku: 'B' })] });
    const giveBack = (sku) =>
      postOn(api, invoice, 'credit-notes', { aliasKeys: ['rma-1'], items: [{ sku, quantity: 1 }] });
    const corrects = { number: 'ALT-1', issueDate: '2026-01-05' };
    const external = (name, more) =>
      api.post('/v1/credit-notes', sale({ corrects, aliasKeys: ['rma-2'], lines: [line({ name })], ...more }));
    for (const send of [giveBack, external]) {
      expect([await send('A'), await send('A'), await send('B')].map(({ status }) => status)).toEqual([201, 200, 409]);
    }
    expect((await external('B', { distinctSale: true })).status).toBe(201);
  });

  test('share a later payment only if told to, and never list one twice', async () => {
    const [one, other] = [await api.issue(), await api.issue()];
    const payment = paid(5950, { reference: 'pi_3Late', provider: ' Stripe' });
    expect(bodyOf(await postOn(api, one, 'payments', payment), 201).provider).toBe('stripe');
    expect((await postOn(api, other, 'payments', payment)).status).toBe(409);
    expect((await postOn(api, other, 'payments', { ...payment, distinctSale: true })).status).toBe(201);
    const payments = [1, 2].map((cents) => paid(cents, { reference: 'pi_1' }));
    expect(refusal(await parcel('Lampe', { payments }))).toEqual([422, 'RULE_VIOLATION', 'payments[1].reference']);
    expect(bodyOf(await api.get('/v1/ledger/verify')).ok).toBe(true);
  });
});

describe('invoices that look alike', () => {
  const cancel = async (invoice) => bodyOf(await postOn(api, invoice, 'cancellation'), 201);
  const pairs = async () =>
    (await subjectsOf(api, 'possibleDuplicate')).map(({ duplicateOf, number }) => [duplicateOf, number]);

  test.each([[0], [1]])('leave the attention list when number %i of them is cancelled', async (index) => {
    const invoices = [await api.issue({ payments: [paid(5950)] }), await api.issue()];
    expect(await pairs()).toEqual([['RE-2026-1', 'RE-2026-2']]);
    await cancel(invoices[index]);
    expect(await pairs()).toEqual([]);
  });

  test('stay there while two of them stand', async () => {
    const [first, second] = [await api.issue(), await api.issue(), await api.issue()];
    await cancel(first);
    expect(await pairs()).toEqual([['RE-2026-2', 'RE-2026-3']]);
    await cancel(second);
    expect(await pairs()).toEqual([]);
  });

  test('are not there for an invoice that is issued again after its cancellation', async () => {
    await cancel(await api.issue());
    await api.issue();
    expect(await pairs()).toEqual([]);
  });

  test('take one entry, however many they are', async () => {
    bodyOf(await api.post('/v1/invoices/batch', { invoices: Array.from({ length: 100 }, () => sale()) }));
    expect(await pairs()).toHaveLength(1);
  });
});

describe('a refund with a correction', () => {
  const lines = [line({ sku: 'T-1', quantity: 2, unitPriceCents: 1999 })];
  const order = (...payments) => api.issue({ lines, pricesIncludeVat: true, payments });
  const giveBack = { issueDate: '2026-05-09', items: [{ sku: 'T-1', quantity: 1 }] };
  const amountsOf = async (invoice) => (await stateOf(api, invoice)).payments.map(({ amountCents }) => amountCents);

  test('is recorded once, and without it the refund is owed', async () => {
    const invoice = await order(paid(3998));
    const request = { ...giveBack, refund: { method: 'card', reference: 're_1' } };
    const credit = bodyOf(await postOn(api, invoice, 'credit-notes', request), 201);
    expect(bodyOf(await postOn(api, invoice, 'credit-notes', request)).id).toBe(credit.id);
    expect((await stateOf(api, invoice)).payments[1]).toMatchObject({ amountCents: -1999, paidOn: '2026-05-09' });
    expect([await amountsOf(invoice), await subjectsOf(api, 'refundOwed')]).toEqual([[3998, -1999], []]);
    bodyOf(await postOn(api, invoice, 'cancellation'), 201);
    expect(await subjectsOf(api, 'refundOwed')).toMatchObject([{ number: invoice.number, amountCents: 1999 }]);
  });

  test('that was reported before is not recorded again', async () => {
    const invoice = await order(paid(3998));
    bodyOf(await postOn(api, invoice, 'payments', paid(-1999, { reference: 're_1' })), 201);
    const refund = { method: 'card', reference: 're_1' };
    expect((await postOn(api, await order(paid(3998)), 'cancellation', { refund })).status).toBe(409);
    bodyOf(await postOn(api, invoice, 'credit-notes', { ...giveBack, refund }), 201);
    expect(await amountsOf(invoice)).toEqual([3998, -1999]);
  });

  test('is no more than the buyer has paid', async () => {
    const [unpaid, discounted] = [await order(), await order(paid(3900))];
    const refund = { method: 'transfer' };
    expect(refusal(await postOn(api, unpaid, 'cancellation', { refund }))).toEqual([422, 'RULE_VIOLATION', 'refund']);
    const writeOff = bodyOf(await postOn(api, discounted, 'payments', paid(98, { method: 'writeOff' })), 201);
    expect([writeOff.reason, (await stateOf(api, discounted)).paymentStatus]).toEqual(['badDebt', 'writtenOff']);
    bodyOf(await postOn(api, discounted, 'cancellation', { refund }), 201);
    expect([await amountsOf(discounted), await subjectsOf(api, 'refundOwed')]).toEqual([[3900, 98, -3900], []]);
  });
});

test('more Pfand returned than goods bought needs the total spelled out', async () => {
  const lines = [line({ unitPriceCents: 200, vatRatePercent: 7 }), line({ unitPriceCents: 330, quantity: -2 })];
  expect(refusal(await api.post('/v1/invoices', sale({ pricesIncludeVat: true, lines })))).toEqual([
    422,
    'RULE_VIOLATION',
    'lines',
  ]);
  const invoice = await api.issue({ pricesIncludeVat: true, lines, expectedGrossCents: -460 });
  const replacement = bodyOf(await postOn(api, invoice, 'replacement', { note: 'x' }), 201);
  expect(await subjectsOf(api, 'refundOwed')).toMatchObject([{ invoiceId: replacement.id, amountCents: 460 }]);
  bodyOf(await postOn(api, replacement, 'cancellation'), 201);
  expect(await subjectsOf(api, 'refundOwed')).toEqual([]);
});
