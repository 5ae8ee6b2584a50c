import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { bodyOf, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { newTenant, shared } from '../support/shared-service.js';

const NAMES = ['Erika Muster', 'Jürgen MÜLLER', 'Łódź 100% GmbH', 'O_Brien \\ Söhne', '山田 😀'];
const positions = (documents) => documents.map(({ position }) => position);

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
  paymentStatus: (document, value) => document.state.paymentStatus === value,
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
  paymentStatus: ['open', 'overdue', 'paid', 'cancelled'],
  customerNumber: ['K7', 'K0', 'k7'],
  grossCents: [1190, 5950, 0],
  q: ['müller', 'ŁÓDŹ', '%', '_b', '\\', '😀', 'RE-2026-25', 'key-25', 'ref54', 'b-9', 'e', 'nowhere', "'"],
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
    documents = await api.all('/v1/invoices');
    // Searches should cover both the blocks and the documents after them. On the embedded database, time has to do.
    const blocks = () => sql(shared.databaseUrl, 'SELECT FROM search_blocks WHERE tenant_id = $1', [api.tenantId]);
    const since = Date.now();
    await eventually(async () => (shared.databaseUrl ? (await blocks()).length === 2 : Date.now() > since + 2500));
  });

  test('holds every document in order, a hundred a page, each as it is read alone', async () => {
    expect(positions(documents)).toEqual(Array.from({ length: 602 }, (_, index) => index + 1));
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

  test.each([
    ['Kontoauszug 12', 5],
    ['pi_Later', 6],
  ])('finds the later payment %s', async (q, position) => {
    expect(await pageThrough({ q }, 10)).toEqual([position]);
    expect(await pageThrough({ q, type: 'invoice', series: 'invoice' }, 10)).toEqual([position]);
  });

  test.each(['limit=0', 'limit=1001', 'cursor=x', 'from=05/02/2026', 'status=open', 'type=a&type=b'])(
    'refuses %s by name',
    async (query) => {
      expect(bodyOf(await api.get(`/v1/invoices?${query}`), 400).errors[0].path).toBe(query.split('=')[0]);
    },
  );
});
