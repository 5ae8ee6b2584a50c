import { afterAll, beforeAll, describe, test } from 'vitest';
import { now } from '../../dist/test/stripe/fake/account.js';
import { barePayment, checkout, invoice } from '../../dist/test/stripe/fake/flows.js';
import { ERIKA } from '../../dist/test/stripe/fake/order.js';
import { bodyOf, eventually, line, RECIPIENT } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { startWorld } from './harness.js';
import { seconds } from './outcome.js';

const DAY = 86_400;
const TWO_RATES = [
  { name: 'Lizenz', unitAmount: 10_000, tax: { percent: 19 } },
  { name: 'Handbuch', unitAmount: 2000, tax: { percent: 7 } },
];

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.stop());

/** A seller whose one sale has been worked on. */
async function sold(flow = checkout, order = {}, settings = {}) {
  const seller = await world.connect(settings);
  const sale = flow(seller.account, order);
  await seller.catchUp();
  return { seller, ...sale };
}

const reportOf = async (seller) => bodyOf(await seller.api.get('/v1/reports/stripe')).data;
const postToday = (seller, fields) => seller.api.issue({ issueDate: undefined, ...fields });
const correct = async (seller, route, body) =>
  bodyOf(await seller.api.post(`/v1/invoices/${(await seller.sale()).invoiceId}/${route}`, body), 201);

describe.concurrent('invoices', () => {
  test('250 lines, paid at 23:30 UTC on 31 December, belong to the new year', async ({ expect }) => {
    const lines = Array.from({ length: 250 }, (_, at) => ({ ...TWO_RATES[at % 2], name: `Teil\u0000${at}` }));
    const { seller, total } = await sold(invoice, { lines, at: seconds('2026-12-31T23:30Z') });
    const issued = await seller.invoice();
    expect(issued).toMatchObject({ number: 'RE-2027-1', issueDate: '2027-01-01', totals: { grossCents: total } });
    expect(issued.lines.map(({ name }) => name)).toEqual(lines.map((_, at) => `Teil ${at}`));
  });

  test('a sale of a closed period is dated today, and keeps its supply date', async ({ expect }) => {
    const seller = await world.connect();
    await seller.api.post('/v1/periods/close', { through: '2026-06-30' });
    checkout(seller.account, { at: seconds('2026-06-15T12:00Z') });
    await seller.catchUp();
    const { issueDate, deliveryDate, state } = await seller.invoice();
    expect([issueDate > '2026-06-30', deliveryDate, state.paymentStatus]).toEqual([true, '2026-06-15', 'paid']);
  });

  test('a SEPA debit waits, and is skipped if it fails', async ({ expect }) => {
    const { seller, payment, session } = await sold(checkout, { delayed: true });
    expect(await seller.sale()).toMatchObject({ status: 'waiting', reason: 'NOT_PAID' });
    payment.fail();
    seller.account.emit('checkout.session.async_payment_failed', session);
    await seller.catchUp();
    expect(await seller.sale()).toMatchObject({ status: 'skipped', reason: 'NEVER_PAID' });
  });

  test('a bare payment waits out its grace, and a session that shows up meanwhile wins', async ({ expect }) => {
    const seller = await world.connect({ graceSeconds: 600, defaultVat: { vatRatePercent: 7 } });
    const { session } = checkout(seller.account);
    seller.account.hidden.add(session.id);
    const [completed, succeeded] = seller.account.takeEvents().reverse();
    await seller.deliver(succeeded);
    await seller.idle();
    expect(await seller.sale()).toMatchObject({ status: 'waiting', reason: 'GRACE_PERIOD' });
    seller.account.hidden.clear();
    await seller.deliver(completed);
    await seller.idle();
    expect((await seller.invoice()).lines).toMatchObject([{ name: 'Jahreslizenz', vatRatePercent: 19 }]);
  });

  test('a sent invoice is open, is lowered by a credit note, and is cancelled when voided', async ({ expect }) => {
    const { seller, billing } = await sold(invoice, { sent: true, lines: TWO_RATES });
    expect(await seller.invoice()).toMatchObject({ dueDate: expect.any(String), state: { paymentStatus: 'open' } });
    billing.creditLine(1);
    await seller.catchUp();
    expect((await seller.invoice()).state).toMatchObject({ openCents: 11_900, payments: [] });
    billing.void();
    await seller.catchUp();
    await seller.decide('retry');
    expect(await seller.documents()).toEqual(['invoice 14040', 'creditNote 2140', 'cancellation 11900']);
    expect(await reportOf(seller)).toMatchObject([
      { reversedCents: -14_040, creditedCents: -14_040, differenceCents: 0 },
    ]);
  });

  test("the shop's invoice stands, and the payment that it lists is not recorded twice", async ({ expect }) => {
    const seller = await world.connect();
    const { payment, session } = checkout(seller.account, { metadata: { idempotencyKey: 'order-1' } });
    const { id } = await postToday(seller, {
      idempotencyKey: 'order-1',
      payments: [{ amountCents: 5950, method: 'online' }],
    });
    await seller.catchUp();
    expect(await seller.invoice()).toMatchObject({ id, state: { openCents: 0 } });
    for (const key of [payment.intent.id, session.id]) {
      expect(bodyOf(await seller.api.get(`/v1/idempotency-keys/${key}`)).invoiceId).toBe(id);
    }
  });
});

describe.concurrent('the attention list', () => {
  test('a retry supplies what is missing, and no number is used before', async ({ expect }) => {
    const order = { amount: 119_000, customer: { ...ERIKA, address: null } };
    const { seller, payment } = await sold(barePayment, order);
    payment.refund(1190);
    await seller.catchUp();
    expect(await seller.sales('needsAttention')).toMatchObject([{ reason: 'VAT_UNKNOWN', key: payment.intent.id }]);
    expect((await seller.decide('retry', { defaultVat: { vatRatePercent: '19' } })).reason).toBe('ADDRESS_MISSING');
    expect(await seller.decide('retry', { recipient: RECIPIENT })).toMatchObject({
      status: 'invoiced',
      invoiceNumber: expect.stringMatching(/-1$/),
    });
    expect(await seller.documents()).toEqual(['invoice 119000', 'creditNote 1190']);
  });

  test('a dismissed sale stays without an invoice until it is retried', async ({ expect }) => {
    const { seller, payment } = await sold(barePayment, { amount: 1190 });
    expect(await seller.decide('dismiss')).toMatchObject({ status: 'skipped', reason: 'DISMISSED' });
    await seller.api.put('/v1/stripe', { issuer: 'stripe', graceSeconds: 0, defaultVat: { vatRatePercent: 19 } });
    payment.refund(100);
    await seller.catchUp();
    expect([(await seller.sale()).reason, await seller.documents()]).toEqual(['REFUND_WITHOUT_INVOICE', []]);
    await seller.decide('retry');
    expect(await seller.documents()).toEqual(['invoice 1190', 'creditNote 100']);
  });

  test.for([
    ['invoiceId', ['invoice 5950']],
    ['distinctSale', ['invoice 5950', 'invoice 5950']],
  ])('a look-alike of a posted invoice is settled by %s', async ([field, documents], { expect }) => {
    const seller = await world.connect();
    const { number } = await postToday(seller);
    checkout(seller.account);
    await seller.catchUp();
    expect(await seller.sale()).toMatchObject({
      reason: 'POSSIBLE_DUPLICATE',
      detail: expect.stringContaining(number),
    });
    await seller.decide('retry', { [field]: field === 'invoiceId' ? number : true });
    expect([(await seller.invoice()).state.paymentStatus, await seller.documents()]).toEqual(['paid', documents]);
  });

  test("two equal payments are two sales, unless they carry one order's key", async ({ expect }) => {
    const { seller } = await sold(checkout, { metadata: { idempotencyKey: 'order-1' } });
    checkout(seller.account, { metadata: { idempotencyKey: 'undefined' } });
    checkout(seller.account, { metadata: { idempotencyKey: 'undefined' } });
    checkout(seller.account, { metadata: { idempotencyKey: 'order-1' } });
    await seller.catchUp();
    expect(await seller.documents()).toHaveLength(3);
    expect(await seller.sales('needsAttention')).toMatchObject([{ reason: 'KEY_CONFLICT' }]);
  });

  test('a posted invoice with another amount gets the payment, and attention', async ({ expect }) => {
    const seller = await world.connect();
    const { payment } = checkout(seller.account);
    await postToday(seller, { idempotencyKey: payment.intent.id, lines: [line({ unitPriceCents: 6000 })] });
    await seller.catchUp();
    expect([(await seller.sale()).reason, (await seller.invoice()).state.openCents]).toEqual(['AMOUNT_DIFFERS', 1190]);
    expect((await seller.decide('dismiss')).status).toBe('invoiced');
  });

  test('one payment for two invoices is not split by guessing', async ({ expect }) => {
    const seller = await world.connect();
    const [first, second] = [invoice(seller.account), invoice(seller.account)];
    second.billing.link.payment = first.billing.link.payment;
    first.payment.intent.amount_received *= 2;
    for (const event of seller.account.takeEvents()) {
      if (event.data.object.id !== second.payment.intent.id) await seller.deliver(event);
    }
    await seller.idle();
    expect((await seller.sales()).map(({ reason }) => reason)).toEqual(Array(3).fill('SHARED_PAYMENT'));
    expect(await seller.documents()).toEqual([]);
  });

  test('a dispute needs attention and makes no document', async ({ expect }) => {
    const { seller, payment } = await sold();
    payment.dispute();
    await seller.catchUp();
    expect([(await seller.sale()).reason, await seller.documents()]).toEqual(['DISPUTE', ['invoice 5950']]);
    expect((await seller.decide('dismiss')).status).toBe('invoiced');
  });

  test("another tenant's sale is not there, and an accountant only reads", async ({ expect }) => {
    const [{ seller }, other] = await Promise.all([sold(), world.connect()]);
    const { id, key } = await seller.sale();
    const accountant = await seller.api.as('accountant');
    for (const name of [id, key]) {
      expect((await accountant.get(`/v1/stripe/sales/${name}`)).body.id).toBe(id);
      expect((await accountant.post(`/v1/stripe/sales/${name}/dismiss`)).status).toBe(403);
      expect((await other.api.post(`/v1/stripe/sales/${name}/retry`)).status).toBe(404);
    }
  });
});

describe.concurrent('refunds', () => {
  test('twelve refunds close the invoice to the cent', async ({ expect }) => {
    const { seller, payment, total } = await sold(checkout, { lines: TWO_RATES });
    for (let count = 0; count < 12; count++) payment.refund(total / 12);
    await seller.catchUp();
    const { state } = await seller.invoice();
    expect([state.paymentStatus, state.openCents, state.corrections.length]).toEqual(['cancelled', 0, 12]);
  });

  test("a Stripe credit note keeps its line's rate, also for the part that goes to the balance", async ({ expect }) => {
    const { seller, billing } = await sold(invoice, { lines: TWO_RATES });
    billing.creditLine(1, 1070);
    await seller.catchUp();
    const credits = await seller.api.all('/v1/invoices?type=creditNote');
    const half = { vatBreakdown: [{ vatRatePercent: 7, netCents: 1000, vatCents: 70 }] };
    expect(credits).toMatchObject([half, half]);
    expect((await seller.invoice()).state.openCents).toBe(0);
  });

  test('a line that is credited in full after a plain refund closes its rate', async ({ expect }) => {
    const { seller, billing, payment } = await sold(invoice, { lines: TWO_RATES });
    payment.refund(1190);
    await seller.catchUp();
    billing.creditLine(1);
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 14040', 'creditNote 1190', 'creditNote 2140']);
    expect(bodyOf(await seller.api.get('/v1/reports/vat')).data).toMatchObject([
      { vatRatePercent: 19, netCents: 9000, vatCents: 1710 },
    ]);
  });

  test('a pending refund waits; one that fails later is flagged, and its repeat is not credited', async ({
    expect,
  }) => {
    const { seller, payment } = await sold();
    const refund = payment.refund(1190, { status: 'pending' });
    await seller.catchUp();
    expect(await seller.documents()).toHaveLength(1);
    for (const status of ['succeeded', 'failed']) {
      payment.endRefund(refund, status);
      await seller.catchUp();
    }
    expect([(await seller.sale()).reason, (await seller.invoice()).state.openCents]).toEqual(['REFUND_FAILED', -1190]);
    payment.refund(1190);
    await seller.catchUp();
    expect([(await seller.decide('retry')).status, (await seller.invoice()).state.openCents]).toEqual(['invoiced', 0]);
    expect(await seller.documents()).toEqual(['invoice 5950', 'creditNote 1190']);
  });

  test('a voided credit note is flagged', async ({ expect }) => {
    const { seller, billing } = await sold(invoice, { sent: true, lines: TWO_RATES });
    const creditNote = billing.creditLine(1);
    await seller.catchUp();
    creditNote.status = 'void';
    seller.account.emit('credit_note.voided', creditNote);
    await seller.catchUp();
    expect([(await seller.sale()).reason, (await seller.documents()).length]).toEqual(['CREDIT_NOTE_VOIDED', 2]);
  });

  test('a posted credit note covers the refund that it names, and casts doubt if it names none', async ({ expect }) => {
    const { seller, payment } = await sold();
    await correct(seller, 'credit-notes', {
      idempotencyKey: 'a',
      grossCents: 100,
      aliasKeys: [payment.refund(100).id],
    });
    await seller.catchUp();
    expect((await seller.sale()).status).toBe('invoiced');
    await correct(seller, 'credit-notes', { idempotencyKey: 'b', grossCents: 200 });
    payment.refund(200);
    await seller.catchUp();
    expect((await seller.sale()).reason).toBe('POSSIBLE_DUPLICATE_CREDIT');
    await seller.decide('dismiss');
    payment.refund(300);
    await seller.catchUp();
    expect((await seller.decide('retry', { distinctSale: true })).status).toBe('invoiced');
    expect(await seller.documents()).toEqual(['invoice 5950', 'creditNote 100', 'creditNote 200', 'creditNote 300']);
  });

  test('refunds follow a replacement, and earlier ones are not credited again', async ({ expect }) => {
    const { seller, payment } = await sold();
    payment.refund(1190);
    await seller.catchUp();
    const { id } = await correct(seller, 'replacement', {
      idempotencyKey: 'new',
      recipient: { street: 'Neuer Weg 2' },
    });
    payment.refund(595);
    await seller.catchUp();
    expect(await seller.invoice()).toMatchObject({ id, state: { creditedCents: 595, openCents: 0 } });
    expect([(await seller.sale()).status, (await seller.documents()).length]).toEqual(['invoiced', 5]);
    expect(bodyOf(await seller.api.get('/v1/reports/stripe')).totals.differenceCents).toBe(0);
  });

  test('a sale from before the start is skipped, and its refund asks for a credit note', async ({ expect }) => {
    const { seller, payment } = await sold(checkout, { at: now() - 2 * DAY }, { startsOn: undefined });
    expect((await seller.sale()).reason).toBe('BEFORE_START');
    const refund = payment.refund(5950);
    await seller.catchUp();
    expect((await seller.sale()).reason).toBe('REFUND_WITHOUT_INVOICE');
    const corrects = { number: 'ALT-7', issueDate: '2026-01-05' };
    await seller.api.post('/v1/credit-notes', {
      idempotencyKey: refund.id,
      recipient: RECIPIENT,
      lines: [line()],
      corrects,
    });
    await eventually(async () => (await seller.sale()).status === 'skipped');
  });
});

describe.concurrent('money that is no sale and no refund', () => {
  const moneyOf = async (seller) =>
    (await seller.invoice()).state.payments.map((it) => `${it.method} ${it.amountCents}`);

  test('the rest of an authorisation is released, not refunded', async ({ expect }) => {
    const order = { amount: 10_000, delayed: true };
    const { seller, payment } = await sold(barePayment, order, { defaultVat: { vatRatePercent: 19 } });
    payment.succeed(now(), 6000);
    payment.refund(4000, { balance_transaction: null });
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 6000']);
    payment.refund(4000);
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 6000', 'creditNote 4000']);
  });

  test('an authorisation that expires leaves nothing to attend to', async ({ expect }) => {
    const { seller, payment } = await sold(checkout, { delayed: true });
    Object.assign(payment.charge, { captured: false, amount_captured: 0 });
    payment.intent.status = 'canceled';
    payment.refund(5950, { balance_transaction: null, reason: 'expired_uncaptured_charge' });
    await seller.catchUp();
    expect(await seller.sale()).toMatchObject({ status: 'skipped', reason: 'NEVER_PAID', reversedCents: 0 });
  });

  test('an invoice is paid twice, and the second payment goes back without a credit note', async ({ expect }) => {
    const { seller, billing, payment } = await sold(invoice);
    billing.payAgain().refund(5950);
    await seller.catchUp();
    expect([await seller.documents(), await moneyOf(seller)]).toEqual([
      ['invoice 5950'],
      ['card 5950', 'card 5950', 'card -5950'],
    ]);
    payment.refund(1190);
    await seller.catchUp();
    expect(await seller.documents()).toEqual(['invoice 5950', 'creditNote 1190']);
    expect(await reportOf(seller)).toMatchObject([{ reversedCents: -1190, differenceCents: 0 }]);
  });

  test.for([{ sent: true }, { delayed: true }])('paid out of band: %o', async (order, { expect }) => {
    const { seller, billing } = await sold(invoice, order);
    billing.settleOutOfBand();
    await seller.catchUp();
    expect([(await seller.sale()).status, await moneyOf(seller)]).toEqual(['invoiced', ['transfer 5950']]);
  });

  test('a voided invoice gives back the balance that it used', async ({ expect }) => {
    const { seller, billing } = await sold(invoice, { sent: true, balance: 2000 });
    billing.void();
    await seller.catchUp();
    expect(await moneyOf(seller)).toEqual(['balance 2000', 'balance -2000']);
    expect((await seller.invoice()).state).toMatchObject({ paymentStatus: 'cancelled', openCents: 0 });
  });

  test('an uncollectible invoice is a bad debt, until it is paid after all', async ({ expect }) => {
    const { seller, billing } = await sold(invoice, { sent: true });
    billing.giveUp();
    await seller.catchUp();
    await seller.decide('retry');
    expect((await seller.invoice()).state.payments).toMatchObject([{ reason: 'badDebt', amountCents: 5950 }]);
    billing.settle();
    await seller.catchUp();
    expect(await moneyOf(seller)).toEqual(['writeOff 5950', 'card 5950', 'writeOff -5950']);
  });

  test.for([
    ['won', undefined, ['card 5950']],
    ['lost', 'DISPUTE_LOST', ['card 5950', 'balance -5950', 'writeOff 5950']],
  ])('a dispute that is %s', async ([outcome, reason, money], { expect }) => {
    const { seller, payment } = await sold();
    const decide = payment.dispute();
    await seller.catchUp();
    decide(outcome);
    await seller.catchUp();
    expect([(await seller.decide('retry')).reason, await moneyOf(seller)]).toEqual([reason, money]);
    const entries = await seller.api.all('/v1/attention');
    expect(entries.map(({ subject }) => subject.reason)).toEqual(reason ? [reason] : []);
  });

  test.for(['failed', 'canceled'])('a refund that is %s is owed until it is made good', async (status, { expect }) => {
    const { seller, payment } = await sold();
    payment.endRefund(payment.refund(5000, { status: 'pending' }), status);
    payment.refund(1000);
    await seller.catchUp();
    expect((await seller.sale()).reason).toBe('REFUND_FAILED');
    payment.refund(4000);
    await seller.catchUp();
    expect([(await seller.sale()).status, (await seller.invoice()).state.creditedCents]).toEqual(['invoiced', 5000]);
  });

  test('a credited refund fails, and its repeat in two parts is not credited again', async ({ expect }) => {
    const { seller, payment } = await sold();
    const refund = payment.refund(5000);
    await seller.catchUp();
    payment.endRefund(refund, 'failed');
    payment.refund(1000);
    await seller.catchUp();
    expect((await seller.sale()).findings.map(({ reason }) => reason)).toContain('REFUND_FAILED');
    payment.refund(4000);
    await seller.catchUp();
    expect([(await seller.decide('retry')).status, (await seller.invoice()).state.openCents]).toEqual(['invoiced', 0]);
    expect(await seller.documents()).toEqual(['invoice 5950', 'creditNote 5000']);
  });

  test('a renewal takes at most four calls, also if it is finalized before it is paid', async ({ expect }) => {
    const renewal = { subscription: 'sub_1', billingReason: 'subscription_cycle' };
    const { seller } = await sold(invoice, renewal);
    const { account } = seller;
    for (const delayed of [false, true]) {
      account.calls.length = 0;
      const { settle } = invoice(account, { ...renewal, delayed });
      await seller.catchUp();
      if (delayed) settle();
      await seller.catchUp();
      expect(account.calls.length).toBeLessThanOrEqual(4);
    }
    expect(await seller.documents()).toHaveLength(3);
  });
});

describe.concurrent('when the shop issues', () => {
  test('events record the money, and posted documents are matched when they come', async ({ expect }) => {
    const { seller, payment } = await sold(checkout, {}, { issuer: 'shop' });
    expect([(await seller.sale()).reason, await seller.documents()]).toEqual(['AWAITING_SHOP', []]);
    await postToday(seller, { aliasKeys: [payment.intent.id] });
    await eventually(async () => (await seller.sale()).status === 'invoiced');
    const refund = payment.refund(1190, { created: now() - DAY - 1 });
    await seller.catchUp();
    expect([(await seller.sale()).reason, (await seller.invoice()).state.openCents]).toEqual([
      'CREDIT_NOTE_MISSING',
      1190,
    ]);
    await correct(seller, 'credit-notes', { idempotencyKey: refund.id, grossCents: 1190 });
    await eventually(async () => (await seller.sale()).status === 'invoiced');
    expect(await seller.documents()).toEqual(['invoice 5950', 'creditNote 1190']);
  });

  test('a payment with no invoice after a day needs attention', async ({ expect }) => {
    const { seller } = await sold(checkout, { at: now() - DAY - 1 }, { issuer: 'shop' });
    expect((await seller.sale()).reason).toBe('INVOICE_MISSING');
  });
});

describe.concurrent('sync and report', () => {
  async function sync(seller, range) {
    const { operationId } = bodyOf(await seller.api.post('/v1/stripe/sync', range), 202);
    await eventually(async () => (await seller.api.get(`/v1/operations/${operationId}`)).body.status === 'succeeded');
  }

  test('a sync finds all sales of its days and no other, and a second one changes nothing', async ({ expect }) => {
    const seller = await world.connect();
    const { account } = seller;
    for (let count = 0; count < 220; count++) {
      const at = seconds('2026-03-05T12:00Z') + Math.max(0, count - 110) * 3600;
      barePayment(account, { amount: 100, at, delayed: true }).payment.fail();
    }
    checkout(account, { at: seconds('2026-02-28T22:59:59Z') });
    checkout(account, { at: seconds('2026-02-28T23:00Z') }).payment.refund(595);
    invoice(account, { at: seconds('2026-03-05T12:00Z'), sent: true, lines: TWO_RATES });
    checkout(account, { at: seconds('2026-03-31T21:59:59Z'), lines: [{ name: 'Ohne Steuer', unitAmount: 700 }] });
    checkout(account, { at: seconds('2026-03-31T22:00Z') });
    const range = { from: '2026-03-01', to: '2026-03-31' };
    for (let round = 0; round < 2; round++) {
      await sync(seller, range);
      expect((await seller.documents()).sort()).toEqual(['creditNote 595', 'invoice 14040', 'invoice 5950']);
    }
    const report = bodyOf(await seller.api.get(`/v1/reports/stripe?${new URLSearchParams(range)}`));
    expect(report.data.map(({ reason }) => reason)).toEqual([null, null, 'VAT_UNKNOWN']);
    expect(report.totals).toEqual({
      stripeCents: 20_690,
      reversedCents: -595,
      paidOtherwiseCents: 0,
      invoicedCents: 19_990,
      creditedCents: -595,
      differenceCents: 700,
    });
    expect((await seller.api.get('/v1/reports/stripe?format=csv')).text).toContain(
      ';59,50;-5,95;0,00;59,50;-5,95;0,00;',
    );
  });

  test('a sync stores each movement of the balance once, and flags one that it does not know', async ({
    expect,
    skip,
  }) => {
    skip(!world.databaseUrl, 'needs a PostgreSQL server');
    const { seller, payment } = await sold();
    const { account } = seller;
    const refund = payment.refund(1000);
    account.move('fee', { amount: -300, description: 'Billing' });
    const payout = account.payOut('2030-01-07');
    account.move('risk_reserved_funds', { amount: -1 });
    account.move('other_adjustment', { type: 'payout_minimum_balance_hold', amount: -5 });
    account.fault = (path) => (path.endsWith('balance_transactions') ? 403 : undefined);
    const kinds = async () => (await seller.api.all('/v1/attention')).map(({ kind }) => kind);
    await sync(seller, {});
    expect(await kinds()).toEqual(['balanceUnreadable']);
    account.fault = () => undefined;
    for (let round = 0; round < 2; round++) await sync(seller, {});
    const rows = await sql(
      world.databaseUrl,
      `SELECT concat_ws(' ', position, kind, amount_cents, fee_cents, reference, arrives_on) AS row
       FROM balance_entries WHERE tenant_id = $1 ORDER BY position`,
      [seller.tenantId],
    );
    expect(rows.map(({ row }) => row)).toEqual([
      `1 payment 5950 114 ${payment.intent.id}`,
      `2 refund -1000 0 ${refund.id}`,
      '3 fee -300 0',
      `4 payout -4536 0 ${payout.id} 2030-01-07`,
      '5 other -1 0',
    ]);
    expect(await kinds()).toEqual(['unknownBalanceEntry']);
  });

  test('the report allows for a voucher, converts at the rate of the invoice, and skips the unpaid', async ({
    expect,
  }) => {
    const seller = await world.connect();
    const { account } = seller;
    const { payment } = checkout(account, { at: now() - 2 * DAY });
    await postToday(seller, {
      idempotencyKey: payment.intent.id,
      lines: [line({ quantity: 2 })],
      payments: [{ amountCents: 5950, method: 'voucher' }],
    });
    checkout(account, { at: now() - DAY, currency: 'usd', exchangeRate: 0.8 }).payment.refund(1000);
    checkout(account, { delayed: true });
    await seller.catchUp();
    expect(await reportOf(seller)).toMatchObject([
      { stripeCents: 5950, paidOtherwiseCents: 5950, invoicedCents: 11_900, differenceCents: 0 },
      { stripeCents: 4760, reversedCents: -800, creditedCents: -800, differenceCents: 0, foreignAmountCents: 5950 },
    ]);
  });

  test('the secrets are encrypted at rest', async ({ expect, skip }) => {
    skip(!world.databaseUrl, 'needs a PostgreSQL server');
    await world.connect();
    const rows = JSON.stringify(await sql(world.databaseUrl, 'SELECT * FROM source_connections'));
    expect(rows).toContain('sealed_secrets');
    expect(rows).not.toMatch(/whsec_|rk_live_/);
  });
});
