import { bodyOf } from '../test/support/api.js';
import { STORED, withMillion } from './support/million.js';
import { figure, heading, median, ms, whole } from './support/report.js';

const ROUNDS = 5;

async function medianOf(api, query, path = 'invoices') {
  const took = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    bodyOf(await api.get(`/v1/${path}?${new URLSearchParams(query)}`));
    took.push(performance.now() - start);
  }
  return median(took);
}

heading(`Lists of 100 among ${whole(STORED)} invoices: first page, last page, newest first`);
await withMillion(async ({ api }) => {
  const [some] = bodyOf(await api.get(`/v1/invoices?limit=1&afterPosition=${Math.floor(Math.random() * STORED)}`)).data;
  const queries = [
    {},
    { from: '2026-01-01', to: '2026-01-31' },
    { from: '2026-12-01' },
    { from: '2026-01-01', to: '2026-12-31' },
    { type: 'invoice' },
    { type: 'creditNote' },
    { series: 'invoice' },
    { series: 'shop' },
    ...['open', 'overdue', 'unpaid', 'paid', 'cancelled', 'refundOwed'].map((paymentStatus) => ({ paymentStatus })),
    { customerNumber: some.recipient.customerNumber },
    { grossCents: some.totals.grossCents },
    ...[some.number, some.idempotencyKey, some.orderReference, some.recipient.name].map((q) => ({ q })),
    ...['mueller', 'nowhere', 'xyz', '4711', '59,50', 'Müller Anna'].map((q) => ({ q })),
    { paymentStatus: 'overdue', from: '2026-11-01', to: '2026-11-30' },
    { q: 'schmidt', type: 'cancellation' },
  ];
  for (const query of queries) {
    const newest = bodyOf(await api.get(`/v1/invoices?${new URLSearchParams({ ...query, order: 'desc' })}`));
    const lastPage = { ...query, cursor: (newest.data.at(-1)?.position ?? 1) - 1 };
    const took = [];
    for (const page of [query, lastPage, { ...query, order: 'desc' }]) took.push(await medianOf(api, page));
    const name = Object.entries(query).map((filter) => filter.join('='));
    figure(name.join('&') || 'no filter', took.map(ms).join(', '), 'under 50 ms', Math.max(...took) < 50);
  }

  heading("What the console's screens ask for");
  for (const [path, query] of [
    ['overview', { year: 2026 }],
    ['invoices', { paymentStatus: 'overdue', orderBy: 'dueDate' }],
    ['invoices', { paymentStatus: 'unpaid', orderBy: 'dueDate', q: 'mueller' }],
    ['invoice-totals', { paymentStatus: 'unpaid' }],
    ['invoice-totals', { paymentStatus: 'overdue' }],
    ['invoice-totals', { paymentStatus: 'overdue', q: 'mueller' }],
    ['suggestions/recipients', { q: 'an' }],
    ['suggestions/recipients', { q: some.recipient.name }],
    ['suggestions/lines', { q: 'nowhere' }],
  ]) {
    const took = await medianOf(api, query, path);
    figure(`${path} ${Object.values(query).join(' ')}`, ms(took), 'under 300 ms', took < 300);
  }
});
