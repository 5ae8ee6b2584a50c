import { describe, expect, test } from 'vitest';
import { apiAt, bodyOf, createTenant, eventually, line, RECIPIENT } from '../support/api.js';
import { issueMany, PROBED_DAY, usePlanRig } from '../support/buffers.js';
import { postgresBin } from '../support/postgres.js';

const BLOCK = 256;

/** All of one price, and of a few customers and days: every index then has far more matches than a page. */
const saleAt = (index, issueDate) => ({
  issueDate,
  dueDate: index % 2 ? issueDate : undefined,
  recipient: { ...RECIPIENT, name: `Kunde ${index}`, customerNumber: `K${index % 3}` },
  lines: [line()],
  payments: index % 5 ? undefined : [{ amountCents: 5950, method: 'card' }],
});

const FILTERS = [
  '',
  `from=${PROBED_DAY}&to=${PROBED_DAY}`,
  'from=2026-01-01',
  'type=invoice',
  'type=creditNote',
  'series=invoice',
  'series=correction',
  ...['unpaid', 'open', 'overdue', 'paid', 'cancelled', 'refundOwed'].map((status) => `paymentStatus=${status}`),
  'paymentStatus=overdue&orderBy=dueDate',
  'customerNumber=K1',
  'customerNumber=nobody',
  'grossCents=5950',
  'grossCents=1',
  'q=kunde',
  'afterPosition=100&customerNumber=K2&paymentStatus=unpaid',
];

const PATHS = [
  ...FILTERS.map((filter, at) => `/v1/invoices?limit=20&order=${at % 2 ? 'asc' : 'desc'}&${filter}`),
  '/v1/invoice-totals?paymentStatus=refundOwed',
  '/v1/session',
  '/v1/audit-log',
];

describe.skipIf(!postgresBin)('no list page reads more as the tenant grows', () => {
  const rig = usePlanRig();

  test.each(['without statistics', 'with stale statistics'])('%s', async (state) => {
    if (state.includes('stale')) await rig.sql('ANALYZE');
    const { apiKey, tenantId } = await createTenant(rig.service.url);
    const api = apiAt(rig.service.url, apiKey);
    // Both sizes leave the same number of documents after the last block, since those are read one by one.
    async function readingAfter(count, blocks, dayAt) {
      await issueMany(api, count, (index) => saleAt(index, dayAt(index)));
      const indexed = () => rig.sql('SELECT FROM search_blocks WHERE tenant_id = $1', [tenantId]);
      await eventually(async () => (await indexed()).length === blocks);
      const buffers = [];
      for (const path of PATHS) buffers.push(await rig.buffersOf(async () => bodyOf(await api.get(path))));
      return buffers;
    }
    const before = await readingAfter(2 * BLOCK + 10, 2, () => PROBED_DAY);
    const after = await readingAfter(12 * BLOCK, 14, (index) => (index < 1500 ? '2026-03-10' : '2026-07-10'));
    const growing = PATHS.map((path, at) => [path, before[at], after[at]]).filter(([, was, is]) => is > 1.5 * was + 20);
    expect(growing).toEqual([]);
  });
});
