import { beforeEach, describe, expect, test } from 'vitest';
import { assertAddsUp } from '../domain/adds-up.js';
import { bodyOf, line, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

const issueDate = '2026-05-09';
let api;
let invoice;
const on = (route, body, { id } = invoice) => api.post(`/v1/invoices/${id}/${route}`, body);
const stateOf = async ({ id } = invoice) => bodyOf(await api.get(`/v1/invoices/${id}`)).state;
const refusal = ({ status, body }) => [status, body.code, body.errors?.[0].path];

beforeEach(async () => {
  api = await newTenant();
  const lines = [line({ quantity: 3, unitPriceCents: 1999 })];
  invoice = await api.issue({ idempotencyKey: 'order-1', pricesIncludeVat: true, lines });
});

test.each([
  ['cancellation', { reason: 'a' }, { reason: 'b' }],
  ['credit-notes', { grossCents: 100 }, { grossCents: 101 }],
  ['replacement', { note: 'a' }, { note: 'b' }],
  ['payments', { amountCents: 100, method: 'cash' }, { amountCents: 101 }],
])('%s happens once per key, and only for issuers of its tenant', async (route, fields, changed) => {
  const body = { idempotencyKey: 'once', ...fields };
  const path = `/v1/invoices/${invoice.id}/${route}`;
  expect((await (await api.as('accountant')).post(path, body)).status).toBe(403);
  expect((await (await newTenant()).post(path, body)).status).toBe(404);

  const answers = await Promise.all([1, 2, 3].map(() => on(route, body)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  expect(new Set(answers.map((answer) => answer.body.id)).size).toBe(1);
  expect(bodyOf(await on(route, { ...body, ...changed })).mismatchedFields).toEqual(Object.keys(changed));
  const { corrections, payments } = await stateOf();
  expect(corrections.length + payments.length).toBe(1);
});

describe('credit notes', () => {
  const credit = (idempotencyKey, fields, target) => on('credit-notes', { idempotencyKey, ...fields }, target);

  test('close an invoice to the cent, and then nothing more can be taken', async () => {
    const amounts = [];
    for (const key of ['a', 'b', 'c']) {
      const note = bodyOf(await credit(key, { issueDate, items: [{ line: 0, quantity: 1 }] }), 201);
      expect(note.corrects).toEqual({ id: invoice.id, number: 'RE-2026-1', issueDate: '2026-05-02' });
      assertAddsUp(note);
      amounts.push(`${note.number}: ${note.totals.netCents} + ${note.totals.vatCents}`);
    }
    expect(amounts).toEqual(['RK-2026-1: 1680 + 319', 'RK-2026-2: 1680 + 319', 'RK-2026-3: 1679 + 320']);
    expect(await stateOf()).toMatchObject({ paymentStatus: 'cancelled', creditedCents: 5997, openCents: 0 });
    expect(refusal(await credit('d', { grossCents: 1 }))).toEqual([422, 'EXCEEDS_INVOICE', 'grossCents']);
    expect(refusal(await on('cancellation', { idempotencyKey: 'd' }))).toEqual([422, 'EXCEEDS_INVOICE', 'id']);
  });

  test('credit a Stripe refund once, also across a replacement', async () => {
    const refund = { aliasKeys: ['re_1'], grossCents: 500 };
    const { id } = bodyOf(await credit('shop', refund), 201);
    expect(bodyOf(await credit('job', refund)).id).toBe(id);
    expect((await credit('other', { ...refund, grossCents: 501 })).body.code).toBe('SALE_CONFLICT');

    const replacement = bodyOf(await on('replacement', { idempotencyKey: 'r', note: 'Neu' }), 201);
    expect(replacement.totals.grossCents).toBe(5497);
    expect(bodyOf(await credit('late', refund, replacement)).id).toBe(id);
  });

  test("can refer to an earlier tool's invoice, but not that way to one of ours", async () => {
    const lines = [line({ vatRatePercent: 16 })];
    const post = (number) =>
      api.post('/v1/credit-notes', sale({ corrects: { number, issueDate: '2020-08-01' }, lines }));
    const note = bodyOf(await post('2020/0815'), 201);
    expect(note).toMatchObject({ type: 'creditNote', number: 'RK-2026-1', deliveryDate: '2020-08-01' });
    expect((await stateOf(note)).openCents).toBe(-5800);
    const refund = (amountCents) => on('payments', { idempotencyKey: 'p', amountCents, method: 'transfer' }, note);
    expect(refusal(await refund(5800))).toEqual([422, 'RULE_VIOLATION', 'amountCents']);
    bodyOf(await refund(-5800), 201);
    expect(await stateOf(note)).toMatchObject({ paymentStatus: 'paid', openCents: 0 });
    expect(refusal(await post(invoice.number))).toEqual([422, 'RULE_VIOLATION', 'corrects.number']);
  });
});

describe('a replacement', () => {
  const replace = (fields, target) => on('replacement', { idempotencyKey: 'r', issueDate, ...fields }, target);
  const pay = (idempotencyKey, amountCents, reference) =>
    on('payments', { idempotencyKey, amountCents, method: 'card', reference });

  test('takes over the payments, earlier and later ones, and leaves the old key its invoice', async () => {
    bodyOf(await pay('first', 5000, 'pi_1'), 201);
    const second = bodyOf(await replace({ recipient: { city: 'Bonn' } }), 201);
    const third = bodyOf(await replace({ orderReference: 7 }, second), 201);
    expect(third).toMatchObject({ number: 'RE-2026-3', replaces: { id: second.id }, recipient: { city: 'Bonn' } });
    expect(third.totals).toMatchObject({ grossCents: 5997, dueCents: 997 });

    bodyOf(await pay('again', 5000, 'pi_1'), 200);
    expect(bodyOf(await pay('rest', 997), 201).invoiceId).toBe(third.id);
    expect(await stateOf(third)).toMatchObject({ paymentStatus: 'paid', openCents: 0 });
    expect(await stateOf()).toMatchObject({ paymentStatus: 'cancelled', openCents: 0, replacedBy: { id: second.id } });
    expect(bodyOf(await api.post('/v1/invoices', sale({ idempotencyKey: 'order-1' }))).id).toBe(invoice.id);
    expect((await on('credit-notes', { idempotencyKey: 'c', grossCents: 1 })).body.detail).toContain('RE-2026-3');
  });

  test('keeps a foreign country that it does not name, and tells that from naming DE', async () => {
    const austrian = await api.issue({ recipient: { ...invoice.recipient, country: 'AT' } });
    expect(bodyOf(await replace({ recipient: { city: 'Wien' } }, austrian), 201).recipient.country).toBe('AT');
    const again = bodyOf(await replace({ recipient: { city: 'Wien', country: 'DE' } }, austrian));
    expect(again.mismatchedFields).toEqual(['recipient.country']);
  });

  test.each([
    [422, { lines: [line({ vatRatePercent: 20 })] }],
    [422, { series: 'unknown' }],
    [400, { lines: [] }],
    [400, { recipient: { name: 'x'.repeat(201) } }],
    [400, { series: 'x'.repeat(41) }],
  ])('that is refused with %d cancels nothing', async (status, changes) => {
    bodyOf(await replace(changes), status);
    expect(bodyOf(await on('cancellation', { idempotencyKey: 'c', issueDate }), 201).number).toBe('RK-2026-1');
  });
});

describe('payments', () => {
  const pay = (fields, target) =>
    on('payments', { idempotencyKey: JSON.stringify(fields), method: 'transfer', ...fields }, target);

  test('and a write-off of the Skonto settle an invoice', async () => {
    bodyOf(await pay({ amountCents: 5877, paidOn: '2026-05-05' }), 201);
    expect(await stateOf()).toMatchObject({ paymentStatus: 'open', openCents: 120 });
    bodyOf(await pay({ amountCents: 121, method: 'writeOff' }), 422);
    bodyOf(await pay({ amountCents: 120, method: 'writeOff', reason: 'cashDiscount' }), 201);
    expect(await stateOf()).toMatchObject({ paymentStatus: 'paid', openCents: 0 });
  });

  test('record a Stripe id once, and make it a key of the sale', async () => {
    const other = await api.issue({ idempotencyKey: 'pi_2' });
    const refund = { amountCents: -5, reference: 're_1' };
    const racing = await Promise.all([pay(refund), pay({ ...refund, method: 'card' }), pay(refund, other)]);
    expect(racing.map(({ status }) => status).filter((status) => status !== 200 && status !== 409)).toEqual([201]);

    bodyOf(await pay({ amountCents: 5997, reference: 'pi_1' }), 201);
    expect((await pay({ amountCents: 5996, reference: 'pi_1' })).body.code).toBe('SALE_CONFLICT');
    expect((await pay({ amountCents: 1, reference: 'pi_2' })).body).toMatchObject({ status: 409, invoiceId: other.id });
    expect(bodyOf(await api.post('/v1/invoices', sale({ idempotencyKey: 'pi_1' }))).id).toBe(invoice.id);
  });

  test.each([
    ['amountCents', { amountCents: 0 }],
    ['amountCents', { amountCents: 5, reference: 're_1' }],
    ['paidOn', { amountCents: 5, paidOn: '2999-01-01' }],
  ])('are refused at %s for %j', async (path, fields) => {
    expect(refusal(await pay(fields))).toEqual([422, 'RULE_VIOLATION', path]);
  });

  test('belong on the invoice, not on its credit note', async () => {
    const note = bodyOf(await on('credit-notes', { idempotencyKey: 'c', grossCents: 5 }), 201);
    expect(refusal(await pay({ amountCents: -5 }, note))).toEqual([422, 'NOT_AN_INVOICE', 'id']);
  });
});

test('an invoice of a closed period can be corrected and paid, but only with later dates', async () => {
  await api.post('/v1/periods/close', { through: '2026-05-31' });
  const credit = { idempotencyKey: 'c', grossCents: 5 };
  const payment = { idempotencyKey: 'p', amountCents: 5, method: 'cash' };
  expect(refusal(await on('credit-notes', { ...credit, issueDate }))).toEqual([422, 'PERIOD_CLOSED', 'issueDate']);
  expect(refusal(await on('payments', { ...payment, paidOn: issueDate }))).toEqual([422, 'PERIOD_CLOSED', 'paidOn']);
  bodyOf(await on('credit-notes', credit), 201);
  bodyOf(await on('payments', payment), 201);
  bodyOf(await on('replacement', { idempotencyKey: 'r', note: 'Neu' }), 201);
});
