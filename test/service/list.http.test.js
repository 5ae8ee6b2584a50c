import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { bodyOf, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { newTenant, shared } from '../support/shared-service.js';

const NAMES = ['Erika Muster', 'Jürgen MÜLLER', 'Łódź 100% GmbH', 'O_Brien \\ Söhne', '山田 😀'];
const positions = (documents) => documents.map(({ position }) => position);

/** Searches should cover both the blocks and the documents after them. On the embedded database, time has to do. */
function blocksOf({ tenantId }, count) {
  const blocks = () => sql(shared.databaseUrl, 'SELECT FROM search_blocks WHERE tenant_id = $1', [tenantId]);
  const since = Date.now();
  return eventually(async () => (shared.databaseUrl ? (await blocks()).length === count : Date.now() > since + 2500));
}

function saleNumber(index) {
  const issueDate = `2026-0${1 + (index % 97 === 0 ? 0 : Math.floor(index / 100))}-1${index % 7}`;
  return sale({
    idempotencyKey: `Key-${index}`,
    issueDate,
    series: index % 50 === 7 ? 'shop' : undefined,
    recipient: { ...RECIPIENT, name: NAMES[index % 61] ?? `Kunde ${index}`, customerNumber: `K${index % 40}` },
    orderReference: `B-${index * 37}`,
    lines: [line({ unitPriceCents: 1000 * (1 + (index % 9)) })],
    dueDate: [undefined, issueDate, '2099-01-01'][index % 3],
    payments: index % 9 === 0 ? [{ amountCents: 1190, method: 'card', reference: `pi_Ref${index}` }] : undefined,
  });
}

/** What each filter means, judged on the documents themselves. */
const MEANS = {
  afterPosition: (document, value) => document.position > value,
  from: (document, value) => document.issueDate >= value,
  to: (document, value) => document.issueDate <= value,
  type: (document, value) => document.type === value,
  series: (document, value) => document.series === value,
  paymentStatus: ({ type, state: { paymentStatus, openCents } }, value) =>
    type === 'invoice' && ({ unpaid: openCents > 0, refundOwed: openCents < 0 }[value] ?? paymentStatus === value),
  customerNumber: (document, value) => document.recipient.customerNumber === value,
  grossCents: (document, value) => document.totals.grossCents === value,
  q: ({ number, idempotencyKey, recipient, orderReference, payments }, value) =>
    [number, idempotencyKey, recipient.name, recipient.customerNumber, orderReference, payments[0]?.reference].some(
      (field) => field?.toLowerCase().includes(value.toLowerCase()),
    ),
};

const VALUES = {
  afterPosition: [0, 255, 256, 512, 590, 9999],
  from: ['2026-01-01', '2026-03-13', '2026-06-16', '2027-01-01'],
  to: ['2025-01-01', '2026-01-16', '2026-04-12'],
  type: ['invoice', 'cancellation', 'creditNote'],
  series: ['invoice', 'shop', 'correction', 'none'],
  paymentStatus: ['open', 'overdue', 'paid', 'cancelled', 'unpaid', 'refundOwed', 'writtenOff'],
  customerNumber: ['K7', 'K0', 'k7'],
  grossCents: [1190, 5950, 0],
  q: ['müller', 'ŁÓDŹ', '%', '_b', '\\', '😀', 'RE-2026-25', 'key-25', 'ref54', 'b-9', 're-', 'nowhere', "'"],
};

describe('the list', () => {
  let api, documents;

  async function pageThrough(query, limit) {
    const found = [];
    for (let cursor = ''; cursor !== null;) {
      const page = bodyOf(await api.get(`/v1/invoices?${new URLSearchParams({ ...query, limit, cursor })}`));
      expect(page.nextCursor === null ? page.data.length <= limit : page.data.length === limit).toBe(true);
      found.push(...page.data);
      cursor = page.nextCursor;
    }
    return positions(found);
  }

  function expected(query) {
    const passes = (document) => Object.entries(query).every(([name, value]) => MEANS[name](document, value));
    return positions(documents.filter(passes));
  }

  beforeAll(async () => {
    api = await newTenant();
    bodyOf(await api.put('/v1/series/shop', { pattern: 'S-{N}' }));
    await api.post('/v1/invoices/batch', { invoices: Array.from({ length: 600 }, (_, index) => saleNumber(index)) });
    const act = async (number, route, fields) =>
      bodyOf(await api.post(`/v1/invoices/RE-2026-${number}/${route}`, { idempotencyKey: '#', ...fields }), 201);
    await act(2, 'cancellation');
    await act(3, 'credit-notes', { grossCents: 1190 });
    await act(5, 'payments', { amountCents: 5950, method: 'transfer', reference: 'Kontoauszug 12' });
    await act(6, 'payments', { amountCents: 1, method: 'card', reference: 'pi_Later' });
    await act(7, 'payments', { amountCents: 8330, method: 'writeOff' });
    // These came paid.
    await act(9, 'cancellation');
    await act(18, 'credit-notes', { grossCents: 100 });
    await act(27, 'payments', { amountCents: -1190, method: 'card' });
    documents = await api.all('/v1/invoices');
    await blocksOf(api, 2);
  });

  test('holds every document in order, a hundred a page, each as it is read alone', async () => {
    expect(positions(documents)).toEqual(Array.from({ length: 604 }, (_, index) => index + 1));
    expect(bodyOf(await api.get('/v1/invoices')).data).toEqual(documents.slice(0, 100));
    expect(bodyOf(await api.get('/v1/invoices/RE-2026-3'))).toEqual(documents[2]);
    expect(bodyOf(await (await newTenant()).get('/v1/invoices?order=desc'))).toEqual({ data: [], nextCursor: null });
  });

  test.each(Object.keys(VALUES))('filters by %s, in both directions', async (name) => {
    for (const value of VALUES[name]) {
      const query = { [name]: value };
      expect(await pageThrough(query, 250), value).toEqual(expected(query));
      expect(await pageThrough({ ...query, order: 'desc' }, 256), value).toEqual(expected(query).reverse());
    }
  });

  test('combines filters', async () => {
    const names = fc.uniqueArray(fc.constantFrom(...Object.keys(VALUES)), { minLength: 2, maxLength: 3 });
    const queries = names.chain((chosen) =>
      fc.record(Object.fromEntries(chosen.map((name) => [name, fc.constantFrom(...VALUES[name])]))),
    );
    for (const [query, order] of await fc.sample(fc.tuple(queries, fc.constantFrom('asc', 'desc')), {
      seed: 3,
      numRuns: 80,
    })) {
      const wanted = order === 'asc' ? expected(query) : expected(query).reverse();
      const limit = Math.max(2, Math.ceil(wanted.length / 4));
      expect(await pageThrough({ ...query, order }, limit), JSON.stringify(query)).toEqual(wanted);
    }
  });

  test('orders unpaid invoices by due date, counts them and sums what is open', async () => {
    const dueOf = (position) => documents[position - 1].dueDate ?? '9999';
    for (const paymentStatus of ['unpaid', 'open', 'overdue', 'refundOwed']) {
      for (const more of [{}, { customerNumber: 'K7' }, { from: '2026-03-13', q: 'kunde' }]) {
        const query = { paymentStatus, ...more };
        const wanted = expected(query).sort((one, other) => dueOf(one).localeCompare(dueOf(other)));
        const openCents = wanted.reduce((sum, position) => sum + documents[position - 1].state.openCents, 0);
        expect(bodyOf(await api.get(`/v1/invoice-totals?${new URLSearchParams(query)}`))).toEqual({
          count: wanted.length,
          complete: true,
          sums: wanted.length > 0 ? [{ currency: 'EUR', count: wanted.length, openCents }] : [],
        });
        if (paymentStatus === 'refundOwed') continue;
        const limit = Math.max(2, Math.ceil(wanted.length / 3));
        expect(await pageThrough({ ...query, orderBy: 'dueDate' }, limit)).toEqual(wanted);
        expect(await pageThrough({ ...query, orderBy: 'dueDate', order: 'desc' }, limit)).toEqual(wanted.reverse());
      }
    }
    expect(expected({ paymentStatus: 'refundOwed' })).toEqual([10, 19]);
    expect(expected({ paymentStatus: 'writtenOff' })).toEqual([7]);
  });

  test('the overview agrees with the journal and with the list', async () => {
    const { revenue, ...owed } = bodyOf(await api.get('/v1/overview?year=2026'));
    const journal = bodyOf(await api.get('/v1/reports/journal?from=2026-03-01&to=2026-03-31'));
    expect(revenue.months[2]).toEqual({ month: '2026-03', documents: 99, netCents: journal.totals.netCents });
    expect(revenue.months[11]).toEqual({ month: '2026-12', documents: 0, netCents: 0 });
    for (const paymentStatus of ['unpaid', 'overdue', 'refundOwed']) {
      expect(bodyOf(await api.get(`/v1/invoice-totals?paymentStatus=${paymentStatus}`))).toMatchObject(
        owed[paymentStatus],
      );
    }
  });

  test.each([
    ['Kontoauszug 12', 5],
    ['pi_Later', 6],
  ])('finds the later payment %s', async (q, position) => {
    expect(await pageThrough({ q }, 10)).toEqual([position]);
    expect(await pageThrough({ q, type: 'invoice', series: 'invoice' }, 10)).toEqual([position]);
  });

  test.each([
    'limit=0',
    'limit=1001',
    'cursor=x',
    'from=05/02/2026',
    'status=open',
    'type=a&type=b',
    'orderBy=dueDate',
    'cursor=2026-02-30_1&orderBy=dueDate&paymentStatus=open',
  ])('refuses %s by name', async (query) => {
    expect(bodyOf(await api.get(`/v1/invoices?${query}`), 400).errors[0].path).toBe(query.split('=')[0]);
  });
});

describe('a search as people type it', () => {
  const to = (name) => ({ recipient: { ...RECIPIENT, name } });
  const costing = (unitPriceCents, fields) => ({ lines: [line({ unitPriceCents })], ...fields });
  const SALES = [
    { ...to('Erika Muster'), orderReference: '1001' },
    costing(103_745, to('Jürgen Müller')),
    costing(10_000, to('Hans Weiß')),
    costing(777, { ...to('Anke Mueller-Weiss'), orderReference: '#2002' }),
    costing(778, to('René O’Brien, Øresund')),
    costing(5000, { ...to('Kaito Mori'), currency: 'JPY', exchangeRate: 160 }),
  ];
  let api;

  // Each sale stands once in a finished block, and once after it.
  beforeAll(async () => {
    api = await newTenant();
    const between = Array.from({ length: 250 }, () => costing(1, to('X')));
    const keyOf = (index) => `k-${index.toString(2).replaceAll('0', 'x').replaceAll('1', 'y')}`;
    const invoices = [...SALES, ...between, ...SALES].map((fields, at) =>
      sale({ ...fields, idempotencyKey: keyOf(at) }),
    );
    bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    await blocksOf(api, 1);
  });

  test.each([
    [['59,50', '59.50', '59,5', '59,50 €', '€59.50', 'EUR 59,50', '-59,50', 'Muster 59,50 Euro'], [1]],
    [['#1001', '1001', 'Muster Erika', 'Muster, Erika', ' erika  MUSTER ', '"Erika Muster"', '#1001 muster'], [1]],
    [['1.234,57', '1,234.57', '1234,57', 'Juergen', 'Jurgen Muller', 'mu\u0308ller jürgen'], [2]],
    [
      ['Mueller', 'Müller', 'MÜLLER'],
      [2, 4],
    ],
    [
      ['Weiss', 'Weiß'],
      [3, 4],
    ],
    [['119,00', '119,-', 'hans 119'], [3]],
    [['#2002', '2002', 'weiß müller'], [4]],
    [["rene o'brien", 'Oresund René'], [5]],
    [['5950', '5.950'], [6]],
    [['Muster 119,00', '59,51', 'Erika Müller', '€', '#'.repeat(255)], []],
  ])('%j', async (searches, found) => {
    for (const q of searches) {
      const all = await api.all(`/v1/invoices?${new URLSearchParams({ q })}`);
      expect(positions(all), q).toEqual([...found, ...found.map((position) => position + 256)]);
    }
  });

  test('suggests each earlier recipient and line once, in its newest form', async () => {
    const recipient = { ...RECIPIENT, name: 'Jürgen Müller', street: 'Neue Straße 2' };
    await api.issue({ recipient, lines: [line({ unitPriceCents: 6000 }), line({ name: 'Wartung für Öfen' })] });
    const suggested = async (path) => bodyOf(await api.get(`/v1/suggestions/${path}`)).data;
    expect(await suggested('recipients?q=muell')).toMatchObject([recipient, { name: 'Anke Mueller-Weiss' }]);
    expect(await suggested('recipients?q=RE-2026')).toEqual([]);
    expect(await suggested('recipients')).toHaveLength(7);
    expect(await suggested('lines?q=oefen wart')).toMatchObject([{ name: 'Wartung für Öfen', vatRatePercent: 19 }]);
    expect(await suggested('lines?q=lizenz')).toMatchObject([{ unitPriceCents: 6000, currency: 'EUR' }]);
  });
});
