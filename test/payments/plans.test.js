import { describe, test } from 'vitest';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { expectSameReading, PROBED_DAY, usePlanRig } from '../support/buffers.js';
import { postgresBin } from '../support/postgres.js';
import { csv, transfer } from './files.js';
import { bill, CREDITOR, inDays, keyed, MANDATE, upload } from './shop.js';

const collectOn = inDays(10);
const SCHEDULE = {
  every: 'month',
  startsOn: '2026-05-01',
  endsOn: '2026-05-31',
  invoice: { recipient: RECIPIENT, lines: [line()] },
};

/** A sale for each invoice beyond a position, of the invoice's day. */
const ADD_SALES = `
  WITH added AS (
    INSERT INTO sales (id, tenant_id, source, key, status, findings, decisions, sold_on, currency, total_cents,
      reversed_cents, invoice_id, created_at, observed_at)
    SELECT id, tenant_id, 'stripe', 'pi_' || position, 'invoiced', '[]', '{}', issue_date, 'EUR', gross_cents, 0, id, now(), now()
    FROM invoices WHERE tenant_id = $1 AND position > $2 RETURNING *)
  INSERT INTO sale_objects (object_id, tenant_id, source, sale_id) SELECT key, tenant_id, source, id FROM added`;

/** What sets a copy of a row apart from it. */
const COPIES = {
  bank_transactions: `'id', gen_random_uuid(), 'fingerprint', gen_random_uuid(), 'status', 'unmatched'`,
  reminders: `'id', gen_random_uuid(), 'invoice_id', gen_random_uuid()`,
  schedules: `'name', gen_random_uuid()`,
  debit_runs: `'id', gen_random_uuid()`,
  debits: `'id', gen_random_uuid(), 'run_id', gen_random_uuid(), 'invoice_id', gen_random_uuid()`,
};

describe.skipIf(!postgresBin)('sales, bank transactions, reminders, schedules and debit runs', () => {
  const rig = usePlanRig();

  async function addCopies({ tenantId }, count) {
    for (const [table, fields] of Object.entries(COPIES)) {
      await rig.sql(
        `INSERT INTO ${table} SELECT copy.*
         FROM (SELECT it FROM ${table} it WHERE tenant_id = $1 LIMIT 1) AS first, generate_series(1, $2::int) AS n,
           LATERAL jsonb_populate_record(first.it, jsonb_build_object('n', n, ${fields})) AS copy`,
        [tenantId, count],
      );
    }
  }

  async function probesFor(api) {
    const read = async (path) => bodyOf(await api.get(`/v1/${path}`));
    bodyOf(await api.patch('/v1/settings', { seller: CREDITOR }));
    const [reminded] = await Promise.all([1, 2].map((net) => bill(api, { dueDate: '2026-05-16' }, net * 7000)));
    const reminder = bodyOf(await keyed(api, `invoices/${reminded.id}/reminders`, { issueDate: '2026-05-25' }), 201);
    await bill(api, { directDebit: MANDATE });
    const run = bodyOf(await keyed(api, 'direct-debit-runs', { collectOn }), 201);
    await bill(api, { directDebit: MANDATE }, 20_000);
    bodyOf(await api.put('/v1/schedules/miete', SCHEDULE));
    await upload(api, csv(transfer(-1250, 'Porto', { name: 'Post' })));
    await rig.sql(ADD_SALES, [api.tenantId, 0]);
    await addCopies(api, 210);

    const paths = [
      'stripe/sales/pi_7',
      `stripe/sales/${reminded.id}`,
      'woocommerce/sales',
      `reports/stripe?from=${PROBED_DAY}&to=${PROBED_DAY}`,
      `bank-transactions/${(await read('bank-transactions')).data[0].id}`,
      'reminders/due',
      `invoices/${reminded.id}/reminders`,
      'schedules/miete',
      `direct-debit-runs/${run.id}`,
      `direct-debit-runs/collectable?collectOn=${collectOn}`,
    ];
    for (const list of ['stripe/sales', 'bank-transactions', 'schedules', 'direct-debit-runs']) {
      paths.push(`${list}?cursor=${(await read(list)).nextCursor}`);
    }
    const files = [`reminders/${reminder.id}/pdf`, `direct-debit-runs/${run.id}/xml`];
    return Object.fromEntries([...paths, ...files].map((path) => [path, () => read(path)]));
  }

  const grownBy = (index) => ({ issueDate: '2026-03-10', directDebit: index % 30 ? undefined : MANDATE });

  /** Those with a mandate are paid by transfer, so that no run ever takes them. */
  async function grown(api) {
    const mandated = await rig.sql(
      `SELECT number, gross_cents::int AS cents FROM debit_queue JOIN invoices USING (tenant_id, position)
       WHERE tenant_id = $1 AND issue_date = '2026-03-10'`,
      [api.tenantId],
    );
    await upload(api, csv(mandated.map(({ number, cents }) => transfer(cents, number))));
    const [{ count }] = await rig.sql('SELECT count(*) FROM sales WHERE tenant_id = $1', [api.tenantId]);
    await rig.sql(ADD_SALES, [api.tenantId, count]);
    await addCopies(api, 3000);
  }

  test.each([
    ['without statistics', false],
    ['with stale ones', true],
  ])('read no more as the tenant grows, %s', (_, stale) =>
    expectSameReading(rig, probesFor, { stale, grownBy, grown }),
  );
});
