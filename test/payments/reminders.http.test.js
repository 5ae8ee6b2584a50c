import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { bodyOf, eventually, RECIPIENT } from '../support/api.js';
import { findProgram } from '../support/programs.js';
import { newTenant } from '../support/shared-service.js';
import { csv, transfer } from './files.js';
import { bill, CREDITOR, inDays, keyed, MANDATE, mattersOf, openCentsOf, pay, transactionsOf, upload } from './shop.js';

const DUE = { dueDate: '2026-05-16' };
const BUSINESS = { recipient: { ...RECIPIENT, business: true } };
const remind = (api, { id }, issueDate) => keyed(api, `invoices/${id}/reminders`, { issueDate });
const dueNumbers = async (api) => (await api.all('/v1/reminders/due')).map(({ number, level }) => `${number} ${level}`);
const setReminders = async (api, reminders) => bodyOf(await api.patch('/v1/settings', { reminders }));

test('by default there are three levels, which ask for nothing on top', async () => {
  const api = await newTenant();
  const invoice = await bill(api, { ...DUE, ...BUSINESS });
  expect(bodyOf(await remind(api, invoice, '2026-05-16'), 422).code).toBe('NOT_OVERDUE');
  const twice = await Promise.all([1, 2].map(() => remind(api, invoice, '2026-05-25')));
  expect(twice.map(({ body }) => body.code ?? body.level).sort()).toEqual([1, 'REMINDED_ALREADY']);
  expect(await dueNumbers(api)).toEqual(['RE-2026-1 2']);
  bodyOf(await remind(api, invoice, '2026-07-01'), 201);
  expect(bodyOf(await remind(api, invoice, '2026-08-01'), 201)).toMatchObject({
    level: 3,
    totalCents: 11_900,
    payBy: '2026-08-08',
  });
  expect(bodyOf(await remind(api, invoice), 422).code).toBe('NO_FURTHER_LEVEL');
  expect(await dueNumbers(api)).toEqual([]);
  expect(bodyOf(await api.get(`/v1/invoices/${invoice.number}/reminders`)).data.map(({ level }) => level)).toEqual([
    1, 2, 3,
  ]);
});

test('never for what is paid, being collected, perhaps paid or paused; and not too soon', async () => {
  const api = await newTenant({ seller: CREDITOR });
  const [paid, collected, suggested, paused] = [
    await bill(api, DUE),
    await bill(api, { ...DUE, directDebit: MANDATE }),
    await bill(api, DUE),
    await bill(api, DUE),
  ];
  await pay(api, paid, 11_900, '2026-05-10');
  await upload(api, csv(transfer(5000, suggested.number)));
  expect(bodyOf(await api.put(`/v1/invoices/${paused.id}/reminders/pause`, {}))).toEqual({ data: [], paused: true });
  await bill(api, { issueDate: inDays(-20), dueDate: inDays(-3) });
  const codes = [];
  for (const invoice of [paid, collected, suggested, paused]) codes.push(bodyOf(await remind(api, invoice), 422).code);
  expect(codes).toEqual(['NOTHING_OPEN', 'BEING_COLLECTED', 'PAYMENT_SUGGESTED', 'REMINDERS_PAUSED']);
  expect(await dueNumbers(api)).toEqual([]);

  bodyOf(await keyed(api, `bank-transactions/${(await transactionsOf(api))[0].id}/ignore`), 201);
  bodyOf(await api.put(`/v1/invoices/${paused.id}/reminders/pause`, { until: '2026-06-30' }));
  const { data, nextCursor } = bodyOf(await api.get('/v1/reminders/due?limit=1'));
  const rest = bodyOf(await api.get(`/v1/reminders/due?cursor=${nextCursor}`)).data;
  expect([...data, ...rest].map(({ number }) => number)).toEqual([suggested.number, paused.number]);
  bodyOf(await remind(api, paused), 201);
  expect(await dueNumbers(api)).toEqual([`${suggested.number} 1`]);
});

test('fees and interest begin with default, and are booked apart when they are paid', async () => {
  const api = await newTenant();
  const level = { afterDays: 7, feeCents: 95, interest: true, flatFee: true };
  await setReminders(api, { levels: [level, level, level] });
  const [consumer, business] = [await bill(api, DUE, 100_000), await bill(api, { ...DUE, ...BUSINESS }, 100_000)];
  const charges = async (invoice, day) => {
    const { feeCents, interestCents } = bodyOf(await remind(api, invoice, day), 201);
    return [feeCents, interestCents];
  };
  // The reminder that starts the default is free, however late it comes.
  expect(await charges(consumer, '2026-06-20')).toEqual([0, 0]);
  await pay(api, consumer, 19_000, '2026-07-10');
  // 1,190.00 for 10 days at 6.27% and 10 at 6.52%, then 1,000.00 for 10 more: 2.04 + 2.13 + 1.79.
  expect(await charges(consumer, '2026-07-20')).toEqual([95, 596]);
  // A business is in default 30 days after the due date: 5 days at 10.27%. The 40 EUR cover the postage.
  expect(await charges(business, '2026-06-20')).toEqual([4000, 167]);
  expect(await charges(business, '2026-06-30')).toEqual([4000, 502]);

  await upload(api, csv(transfer(119_000 + 4167, business.number, { day: '2026-07-01' })));
  expect((await transactionsOf(api))[0].allocations).toMatchObject([
    { amountCents: 119_000, feeCents: 4000, interestCents: 167 },
  ]);
  expect(await openCentsOf(api, business)).toEqual([0]);
});

test('a base rate that is not known is never carried forward', async () => {
  const api = await newTenant();
  await setReminders(api, { levels: [{ afterDays: 7, interest: true }] });
  const invoice = await bill(api, { ...BUSINESS, issueDate: '2022-11-01', dueDate: '2022-11-21' }, 100_000);
  expect(bodyOf(await remind(api, invoice, '2022-12-31'), 422)).toMatchObject({
    code: 'BASE_RATE_MISSING',
    detail: expect.stringContaining('2022-07-01'),
  });
  await setReminders(api, { baseRates: [{ from: '2022-07-01', percent: -0.88 }] });
  expect(bodyOf(await remind(api, invoice, '2022-12-31'), 201).interestCents).toBe(265);
});

test('the PDF keeps its bytes, and says what is asked for', async () => {
  const api = await newTenant();
  const invoice = await bill(api, DUE);
  const { id } = bodyOf(await remind(api, invoice, '2026-05-25'), 201);
  await pay(api, invoice, 1900, '2026-05-26');
  const { bytes } = await api.get(`/v1/reminders/${id}/pdf`);
  expect(bytes.toString('latin1', 0, 4)).toBe('%PDF');
  bodyOf(await api.patch('/v1/settings', { seller: { name: 'Neu GmbH' } }));
  expect((await api.get(`/v1/reminders/${id}/pdf`)).bytes.equals(bytes)).toBe(true);
  if (!findProgram('pdftotext')) return;
  expect(spawnSync('pdftotext', ['-', '-'], { input: bytes }).stdout.toString()).toMatch(
    /Zahlungserinnerung[^]*119,00.+01\.06\.2026/,
  );
});

test('an automatic reminder that cannot be mailed waits for a person', async () => {
  const api = await newTenant();
  await bill(api, DUE);
  await setReminders(api, { automatic: true });
  const [{ subject }] = await eventually(
    async () => (await mattersOf(api, 'remindersNotSent')).at(0) && mattersOf(api, 'remindersNotSent'),
  );
  expect(subject).toEqual({ code: 'EMAIL_NOT_CONFIGURED', count: 1 });
  expect(await dueNumbers(api)).toEqual(['RE-2026-1 1']);
});
