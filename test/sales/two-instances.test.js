import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sum } from '../domain/model.js';
import { bodyOf, createTenant, eventually, line, sale } from '../support/api.js';
import { postgresBin, sql, startPostgres } from '../support/postgres.js';
import { startService } from '../support/service.js';

describe.skipIf(!postgresBin)('on two instances', () => {
  let cluster;
  let databaseUrl;
  let services = [];

  beforeAll(async () => {
    cluster = await startPostgres();
    databaseUrl = await cluster.createDatabase();
    services = await Promise.all([startService({ databaseUrl }), startService({ databaseUrl })]);
  });

  afterAll(async () => {
    await Promise.all(services.map((service) => service.kill()));
    await cluster?.stop();
  });

  test.each([
    ['by amount', () => ({ grossCents: 1999 })],
    ['by quantity', () => ({ items: [{ line: 0, quantity: 1 }] })],
    ['of both kinds', (at) => (at % 4 < 2 ? { grossCents: 1999 } : { items: [{ line: 0, quantity: 1 }] })],
  ])('twenty racing credit notes %s take the invoice exactly once', async (_, requestAt) => {
    const api = await createTenant(services[0].url);
    const invoice = await api.issue({ pricesIncludeVat: true, lines: [line({ quantity: 7, unitPriceCents: 1999 })] });
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, at) =>
        api
          .at(services[at % 2].url)
          .post(`/v1/invoices/${invoice.id}/credit-notes`, { idempotencyKey: at, ...requestAt(at) }),
      ),
    );
    const notes = answers.filter(({ status }) => status === 201).map(({ body }) => body);
    expect(answers.filter(({ body }) => body.code === 'EXCEEDS_INVOICE')).toHaveLength(13);
    expect(notes.map(({ counter }) => counter.value).sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
    for (const field of ['netCents', 'vatCents']) {
      expect(sum(notes.map(({ totals }) => totals[field]))).toBe(invoice.totals[field]);
    }
  });

  test('of twenty racing final invoices, one deducts a down payment', async () => {
    const api = await createTenant(services[0].url);
    const { id } = await api.issue({ type: 'downPayment', payments: [{ amountCents: 5950, method: 'card' }] });
    const post = (_, at) => api.at(services[at % 2].url).post('/v1/invoices', sale({ deducts: [id] }));
    const answers = await Promise.all(Array.from({ length: 20 }, post));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(19).fill(422)]);
  });

  test('a replacement is whole or absent after a crash', async () => {
    const api = await createTenant(services[0].url);
    const doomed = api.at(services[1].url);
    const paid = () => api.issue({ payments: [{ amountCents: 5950, method: 'card' }] });
    const [finished, interrupted] = [await paid(), await paid()];
    const replace = (client, { id }) =>
      client.post(`/v1/invoices/${id}/replacement`, { idempotencyKey: 'r', issueDate: '2026-05-09', note: 'Neu' });
    const stateOf = async ({ id }) => bodyOf(await api.get(`/v1/invoices/${id}`)).state;
    bodyOf(await replace(doomed, finished), 201);

    // Moving the payments comes last in a replacement. It waits for this lock until its instance and its session are dead.
    const blocker = new pg.Client(databaseUrl);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK TABLE payments IN SHARE MODE');
    const lost = replace(doomed, interrupted).catch(() => 'no answer');
    const waiting = "SELECT pid FROM pg_locks WHERE relation = 'payments'::regclass AND NOT granted";
    await eventually(async () => (await sql(databaseUrl, waiting)).length > 0);
    await services[1].kill();
    await blocker.query(`SELECT pg_terminate_backend(pid, 10000) FROM (${waiting}) AS waiting`);
    await blocker.end();
    expect(await lost).toBe('no answer');

    expect(await stateOf(finished)).toMatchObject({
      openCents: 0,
      corrections: [{}],
      replacedBy: { number: 'RE-2026-3' },
    });
    expect(await stateOf(interrupted)).toMatchObject({ paymentStatus: 'paid', corrections: [], payments: [{}] });
    const replacement = bodyOf(await replace(api, interrupted), 201);
    expect(replacement.number).toBe('RE-2026-4');
    expect((await stateOf(interrupted)).corrections).toMatchObject([{ number: 'RK-2026-2' }]);
    expect(await stateOf(replacement)).toMatchObject({ paymentStatus: 'paid', openCents: 0 });
  });
});
