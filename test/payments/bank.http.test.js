import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { bodyOf, RECIPIENT } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { camt, csv, lump, mt940, transfer, zip } from './files.js';
import {
  bill,
  keyed,
  mattersOf,
  openCentsOf,
  pay,
  stateOf,
  today,
  transactionsOf,
  upload,
  verdictsOf,
} from './shop.js';

const to = (name) => ({ recipient: { ...RECIPIENT, name } });
const act = (api, { id }, action, body) => keyed(api, `bank-transactions/${id}/${action}`, body);

describe('importing once', () => {
  test('overlapping files import once, and two equal transfers stay two', async () => {
    const api = await newTenant();
    const invoice = await bill(api);
    const paid = transfer(11_900, 'RE-2026-1');
    const postage = transfer(-1250, 'Porto', { day: '2026-05-09' });
    expect(await upload(api, csv(paid))).toEqual({
      transactions: 1,
      sumCents: 11_900,
      imported: 1,
      matched: 1,
      warnings: [],
    });
    const both = await Promise.all([1, 2].map(() => upload(api, csv(paid, paid, postage))));
    expect(both.map(({ imported }) => imported).sort()).toEqual([0, 2]);
    expect(await verdictsOf(api)).toEqual(['matched number', 'suggested alreadyPaid', 'unmatched']);
    expect(await openCentsOf(api, invoice)).toEqual([0]);
    expect(await mattersOf(api, 'bankTransaction')).toMatchObject([{ subject: { number: 'RE-2026-1' } }]);
  });

  test('another format is the same money if its words are, and else a person is asked', async () => {
    const api = await newTenant();
    const invoices = [await bill(api), await bill(api)];
    const [first, other] = [transfer(11_900, 'Rechnung RE-2026-1 für März'), transfer(500, 'Spende')];
    await upload(api, csv(first, other));
    expect(await upload(api, mt940({ ...first, text: 'RECHNUNG RE-2026-1 FUER MAERZ' }, other))).toMatchObject({
      imported: 0,
    });
    expect(await upload(api, camt([{ ...first, text: `${first.text} (Online)` }]))).toMatchObject({ imported: 0 });
    expect(await upload(api, camt([{ ...first, text: 'RE-2026-2' }]))).toMatchObject({ imported: 1, matched: 0 });
    expect(await upload(api, camt([{ ...other, iban: 'DE75512108001245126199', name: 'Max' }]))).toMatchObject({
      imported: 1,
    });
    expect(await verdictsOf(api)).toEqual(['matched number', 'unmatched', 'suggested possibleRepeat', 'unmatched']);
    expect(await openCentsOf(api, ...invoices)).toEqual([0, 11_900]);
  });

  test('a file without an account is told apart by the account that is named for it', async () => {
    const api = await newTenant();
    const file = 'Booking Date,Partner Name,Payment Reference,Amount (EUR)\n2026-05-08,Bank,Fee,-9.90';
    const imported = [];
    for (const query of ['?account=one', '?account=ONE', '?account=two', ''])
      imported.push((await upload(api, file, query)).imported);
    expect(imported).toEqual([1, 0, 1, 0]);
  });

  test.each(['total first', 'items first', 'in one ZIP'])('a batch counts once: %s', async (order) => {
    const api = await newTenant();
    const invoices = [await bill(api), await bill(api)];
    const items = invoices.map(({ number }) => transfer(11_900, number));
    const [total, itemised] = [camt([lump(23_800, { items: [] })]), camt([lump(23_800, { items })], '054')];
    const zipped = await zip({ 'a.xml': total, 'b.xml': itemised });
    for (const file of { 'total first': [total, itemised], 'items first': [itemised, total] }[order] ?? [])
      await upload(api, file);
    expect(await upload(api, zipped)).toMatchObject({ transactions: 2, sumCents: 23_800 });
    expect((await verdictsOf(api)).filter((one) => one !== 'ignored itemised')).toEqual([
      'matched number',
      'matched number',
    ]);
    expect(await mattersOf(api, 'bankTransaction')).toEqual([]);
  });

  test('a bad file imports nothing; entities and ZIP bombs are refused', async () => {
    const api = await newTenant();
    const entities =
      '<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><Document>&b;</Document>';
    const bomb = await zip({ 'a.xml': Readable.from(Array(20).fill(Buffer.alloc(1 << 20, ' '))) });
    const understated = Buffer.from(bomb);
    understated.writeUInt32LE(1000, understated.lastIndexOf('PK\x01\x02') + 24);
    for (const [file, status, cause] of [
      [csv(transfer(100, 'gut'), transfer(100, 'schlecht', { day: '2026-02-30' })), 422, 'Row 3'],
      [entities, 422, 'entities'],
      [`<Document>${'<a>'.repeat(100_000)}`, 422, 'nested'],
      [`<Document ${'a="b" '.repeat(100_000)}>`, 422, 'over 256 kB'],
      [`${csv()}\n${'"a"x'.repeat(100_000)}`, 422, 'far too long'],
      [bomb, 413, '500 times'],
      [understated, 422, 'damaged'],
      [undefined, 422, 'empty'],
    ]) {
      expect(bodyOf(await api.post('/v1/bank-statements', file), status).detail).toContain(cause);
    }
    expect(await transactionsOf(api)).toEqual([]);
  });
});

describe('matching', () => {
  test('Skonto in time is written off, to the cent either way; late, it is only suggested', async () => {
    const api = await newTenant();
    const terms = { cashDiscount: { days: 6, percent: 2 } };
    const invoices = [await bill(api, terms), await bill(api, terms, 1050), await bill(api, terms)];
    await upload(
      api,
      csv(
        transfer(11_662, 'RE-2026-1'),
        transfer(1226, 'RE-2026-2'),
        transfer(11_662, 'RE-2026-3', { day: '2026-05-09' }),
      ),
    );
    expect(await verdictsOf(api)).toEqual([
      'matched cashDiscount',
      'matched cashDiscount',
      'suggested lateCashDiscount',
    ]);
    expect(await openCentsOf(api, ...invoices)).toEqual([0, 0, 11_900]);
    expect((await stateOf(api, invoices[0])).payments).toMatchObject([
      { amountCents: 11_662, method: 'transfer', paidOn: '2026-05-08' },
      { amountCents: 238, method: 'writeOff', reason: 'cashDiscount' },
    ]);
    bodyOf(await act(api, (await transactionsOf(api))[0], 'unmatch'), 201);
    expect(await openCentsOf(api, invoices[0])).toEqual([11_900]);
  });

  test('a payment that was recorded by hand is linked, once', async () => {
    const api = await newTenant();
    const [whole, part, byCard] = [await bill(api), await bill(api), await bill(api)];
    await pay(api, whole, 11_900, '2026-05-10');
    await pay(api, part, 5000, '2026-05-08');
    await pay(api, byCard, 11_900, '2026-05-08', 'card');
    const paid = transfer(11_900, whole.number);
    await upload(api, csv(paid, paid, transfer(11_900, byCard.number), transfer(5000, part.number)));
    expect(await verdictsOf(api)).toEqual([
      'matched recorded',
      'suggested alreadyPaid',
      'suggested alreadyPaid',
      'matched recorded',
    ]);
    bodyOf(await act(api, (await transactionsOf(api))[3], 'unmatch'), 201);
    expect(await openCentsOf(api, whole, part, byCard)).toEqual([0, 6900, 0]);
  });

  test('refunds, replacements, closed months and a reference of its own', async () => {
    const api = await newTenant();
    const [refunded, replaced] = [await bill(api), await bill(api, {}, 20_000)];
    const referenced = await bill(api, { paymentReference: 'Abo 4711-0815' }, 30_000);
    await pay(api, refunded, 11_900, '2026-05-02', 'card');
    const credit = bodyOf(
      await keyed(api, `invoices/${refunded.id}/credit-notes`, { issueDate: '2026-05-03', grossCents: 1190 }),
      201,
    );
    const replacement = bodyOf(
      await keyed(api, `invoices/${replaced.id}/replacement`, {
        issueDate: '2026-05-03',
        recipient: { street: 'Weg 2' },
      }),
      201,
    );
    bodyOf(await api.post('/v1/periods/close', { through: '2026-05-31' }));
    const supplier = transfer(-35_700, referenced.number, { name: 'Lieferant AG' });
    await upload(
      api,
      csv(
        transfer(23_800, replaced.number),
        transfer(35_700, 'ABO 4711 0815'),
        transfer(-1190, `Erstattung ${credit.number}`),
        supplier,
      ),
    );
    expect(await verdictsOf(api)).toEqual(['matched number', 'matched number', 'matched refund', 'unmatched']);
    expect(await openCentsOf(api, refunded, replaced, replacement, referenced)).toEqual([0, 0, 0, 0]);
    const [{ paidOn, bookedOn }] = (await stateOf(api, referenced)).payments;
    expect([paidOn, bookedOn >= today().subtract({ days: 1 }).toString()]).toEqual(['2026-05-08', true]);
    expect(bodyOf(await api.get('/v1/ledger/verify')).ok).toBe(true);
  });

  test('what is not certain is suggested, with its reason', async () => {
    const api = await newTenant();
    for (let count = 1; count <= 21; count++) await bill(api, count === 12 ? {} : to(`Kunde ${count}`));
    const other = { name: 'Kunde 3' };
    const cases = [
      [transfer(5000, 'RE-2026-3', other), 'partPayment', 'RE-2026-3'],
      [transfer(12_000, 'RE-2026-3', other), 'overpayment', 'RE-2026-3'],
      [transfer(11_900, 'RE-2026-21'), 'swappedDigits', 'RE-2026-12'],
      [transfer(11_900, 'Danke'), 'nameAndAmount', 'RE-2026-12'],
      [transfer(11_900, 'RE-2026-1 2', { name: 'Unbekannt' }), 'ambiguous', 'RE-2026-1'],
      [transfer(11_900, 'RE-2026-4, RE-2026-5', { name: 'Unbekannt' }), 'ambiguous', 'RE-2026-4'],
      [transfer(11_900, 'Bestellung 2026-13', { name: 'Unbekannt' }), 'uncertainNumber', 'RE-2026-13'],
      [transfer(11_900, 'RE-2026-3', { ...other, currency: 'USD' }), 'otherCurrency', 'RE-2026-3'],
    ];
    expect(await upload(api, csv(cases.map(([one], index) => ({ ...one, day: `2026-05-1${index}` }))))).toMatchObject({
      matched: 0,
    });
    const found = (await transactionsOf(api)).map(({ status, reason, suggestions }) => [
      status,
      reason,
      suggestions[0]?.number,
    ]);
    expect(found).toEqual(cases.map(([, reason, number]) => ['suggested', reason, number]));
  });

  test('a payout is never a sale', async () => {
    const api = await newTenant();
    const invoice = await bill(api);
    await upload(api, csv(transfer(11_900, invoice.number, { name: 'PayPal Europe S.a.r.l.' })));
    expect(await verdictsOf(api)).toEqual(['ignored payout']);
    expect(await openCentsOf(api, invoice)).toEqual([11_900]);
  });

  test("PayPal's file finds a shop's payment by its id, and its fee is booked once", async () => {
    const api = await newTenant();
    await bill(api, {
      payments: [
        { amountCents: 11_900, method: 'online', provider: 'paypal', reference: '8L01', paidOn: '2026-05-02' },
      ],
    });
    const file = 'Datum,Name,Brutto,Gebühr,Transaktionscode,Rechnungsnummer\n02.05.2026,E,"119,00","-3,31",8L01,WC-7';
    for (const _ of [1, 2]) await upload(api, file);
    expect(await verdictsOf(api)).toEqual(['matched recorded']);
    bodyOf(await api.patch('/v1/settings', { datev: { adviserNumber: 1001, clientNumber: 1 } }));
    const { text } = await api.get('/v1/exports/datev?from=2026-05-01&to=2026-05-31&content=payments');
    expect(text.match(/^(3,31|119,00);/gm).sort()).toEqual(['119,00;', '3,31;']);
  });

  test('a transfer that came before its invoice is booked with the next upload', async () => {
    const api = await newTenant();
    const file = csv(transfer(11_900, 'RE-2026-1'));
    await upload(api, file);
    const invoice = await bill(api);
    await upload(api, file);
    expect(await openCentsOf(api, invoice)).toEqual([0]);
    expect(await mattersOf(api, 'bankTransaction')).toEqual([]);
  });
});

test('by hand: match, unmatch, ignore and dismiss', async () => {
  const api = await newTenant();
  const invoices = [await bill(api), await bill(api)];
  const file = csv(transfer(15_000, 'RE-2026-1'), transfer(700, 'Zinsen'));
  await upload(api, file);
  const [sum, interest] = await transactionsOf(api);
  const allocations = [
    { invoiceId: invoices[0].id, amountCents: 11_900 },
    { invoiceId: 'RE-2026-2', amountCents: 3100 },
  ];
  for (const wrong of [
    [{ invoiceId: 'RE-2026-1', amountCents: 15_001 }],
    [{ invoiceId: 'RE-2026-1', amountCents: -1 }],
    [allocations[1], allocations[1]],
  ]) {
    bodyOf(await act(api, sum, 'match', { allocations: wrong }), 422);
  }
  bodyOf(await act(await newTenant(), sum, 'match', { allocations }), 404);
  const answers = await Promise.all(
    [1, 2].map(() => api.post(`/v1/bank-transactions/${sum.id}/match`, { allocations })),
  );
  expect(answers.map(({ body }) => body.status)).toEqual(['matched', 'matched']);
  expect(await openCentsOf(api, ...invoices)).toEqual([0, 8800]);
  bodyOf(await act(api, sum, 'match', { allocations: [allocations[1]] }), 409);
  bodyOf(await act(api, sum, 'ignore'), 409);

  const [entry, ...more] = await mattersOf(api, 'bankTransaction');
  expect([entry.subject.transactionId, more]).toEqual([interest.id, []]);
  bodyOf(await api.post(`/v1/attention/${entry.id}/dismiss`));
  await Promise.all([1, 2].map(() => act(api, sum, 'unmatch')));
  await upload(api, file);
  expect(await verdictsOf(api)).toEqual(['unmatched undone', 'ignored byHand']);
  expect(await openCentsOf(api, ...invoices)).toEqual([11_900, 11_900]);
  const { data, nextCursor } = bodyOf(await api.get('/v1/bank-transactions?limit=1'));
  expect([...data, ...bodyOf(await api.get(`/v1/bank-transactions?cursor=${nextCursor}`)).data]).toMatchObject([
    { id: interest.id },
    { id: sum.id },
  ]);
});
