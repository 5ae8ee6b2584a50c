import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { bodyOf, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { expectSameReading, PROBED_DAY, usePlanRig } from '../support/buffers.js';
import { postgresBin } from '../support/postgres.js';

/** One buyer, one price and one day, as a subscription's renewals have; each is paid, under a reference of its own. */
const alike = (index) => ({
  issueDate: PROBED_DAY,
  recipient: RECIPIENT,
  lines: [line()],
  payments: [{ amountCents: 100, method: 'card', reference: `pi_${index}` }],
});

describe.skipIf(!postgresBin)('writing and looking up read no more as the tenant grows', () => {
  const rig = usePlanRig();

  async function probesFor(api) {
    const request = sale({ idempotencyKey: 'known', lines: [line({ unitPriceCents: 1_000_000 })] });
    const { id, number } = bodyOf(await api.post('/v1/invoices', request, { 'x-correlation-id': 'sought' }), 201);
    const create = async (path, fields) =>
      bodyOf(await api.post(path, { idempotencyKey: randomUUID(), ...fields }), 201);
    const read = (path) => async () => bodyOf(await api.get(path));
    const newInvoice = async () => (await api.issue()).id;
    async function later() {
      const { operationId } = bodyOf(await api.post('/v1/invoices', sale(), { prefer: 'respond-async' }), 202);
      await eventually(async () => (await read(`/v1/operations/${operationId}`)()).status === 'succeeded');
    }
    await later();
    return {
      'a look-alike': () => api.issue(),
      'a new buyer': () => api.issue({ recipient: { ...RECIPIENT, name: randomUUID() } }),
      'a replay': async () => bodyOf(await api.post('/v1/invoices', request)),
      'a payment': async () =>
        create(`/v1/invoices/${await newInvoice()}/payments`, {
          amountCents: 1,
          method: 'card',
          reference: `pi_${Date.now()}x`,
        }),
      'a credit note': async () => create(`/v1/invoices/${await newInvoice()}/credit-notes`, { grossCents: 1 }),
      'a replacement': async () => create(`/v1/invoices/${await newInvoice()}/replacement`, { note: 'neu' }),
      'by id': read(`/v1/invoices/${id}`),
      'by number': read(`/v1/invoices/${number}`),
      'a key': read('/v1/idempotency-keys/known'),
      'a correlation id': read('/v1/idempotency-keys?correlationId=sought'),
      operations: read('/v1/operations?limit=1&status=succeeded'),
      'rare operations': read('/v1/operations?status=failed&kind=request'),
    };
  }

  /** Work that has ended, and a backlog that is not due yet, grow with the documents. */
  const withOperations = (stale) => ({
    stale,
    grownBy: alike,
    grown: ({ tenantId }) =>
      rig.sql(
        `INSERT INTO operations (id, tenant_id, kind, lane, status, payload, correlation_id, run_at)
         SELECT gen_random_uuid(), $1::uuid, 'request', $1, (ARRAY['queued', 'succeeded'])[1 + at % 2], '{}', 'c', now() + interval '1 day'
         FROM generate_series(1, 20000) AS at`,
        [tenantId],
      ),
  });

  /** The pages that one look for work reads. The 20,000 operations fill several hundred. */
  async function buffersOfClaim() {
    await rig.sql('SELECT pg_stat_statements_reset()');
    const claims = `SELECT ((shared_blks_hit + shared_blks_read) / calls)::int AS buffers FROM pg_stat_statements
      WHERE query LIKE 'UPDATE operations%SKIP LOCKED%'`;
    return (await eventually(async () => (await rig.sql(claims))[0])).buffers;
  }

  test.each([
    ['without statistics', false],
    ['with stale ones', true],
  ])('%s', async (_, stale) => {
    await expectSameReading(rig, probesFor, withOperations(stale));
    expect(await buffersOfClaim()).toBeLessThan(100);
  });
});
