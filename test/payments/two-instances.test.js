import { describe, expect, test } from 'vitest';
import { setEmail, startMailServer } from '../delivery/receivers.js';
import { expectDocuments, useRig } from '../faults/rig.js';
import { bodyOf, eventually, line, RECIPIENT } from '../support/api.js';
import { issueMany } from '../support/buffers.js';
import { postgresBin } from '../support/postgres.js';
import { csv, transfer } from './files.js';
import { bill, mattersOf, openCentsOf, today, transactionsOf, upload } from './shop.js';

const OPTIONS = { env: { ALLOW_PRIVATE_TARGETS: 'true' } };
const invoice = { recipient: RECIPIENT, lines: [line()] };
const monthsAgo = (months) => today().with({ day: 1 }).subtract({ months }).toString();

/** Holds up the first transaction that writes to one of these tables for a tenant, after it has written its rows. */
const HANDLES = ['payments', 'invoices', 'reminders']
  .map(
    (table) => `CREATE CONSTRAINT TRIGGER wait_to_commit AFTER INSERT ON ${table} DEFERRABLE INITIALLY DEFERRED
      FOR EACH ROW EXECUTE FUNCTION wait_for_test()`,
  )
  .join(';');

describe.skipIf(!postgresBin)('with two instances (needs a PostgreSQL server)', () => {
  const rig = useRig(OPTIONS, OPTIONS);

  test('an upload, a schedule and automatic reminders take effect once, through a kill -9', async () => {
    const { site } = rig;
    const [doomed, survivor] = site.instances;
    const smtp = await startMailServer();
    const [banking, scheduling, reminding] = [await site.newTenant(), await site.newTenant(), await site.newTenant()];
    await site.sql(HANDLES);
    await issueMany(banking[0], 600, () => ({ lines: [line()] }));
    const file = csv(
      Array.from({ length: 600 }, (_, index) => transfer(5950, `RE-2026-${index + 1}`, { name: `Kunde ${index}` })),
    );
    bodyOf(await scheduling[0].put('/v1/schedules/miete', { every: 'month', startsOn: monthsAgo(-2), invoice }));
    await setEmail(reminding[0], smtp.url, { automatic: false });
    for (const name of ['a', 'b', 'c']) {
      await bill(reminding[0], {
        dueDate: '2026-05-16',
        recipient: { ...RECIPIENT, name, email: `${name}@example.com` },
      });
    }

    // Only the instance that will be killed gets to the work, and stops in the middle of it.
    process.kill(survivor.pid, 'SIGSTOP');
    const stalls = await Promise.all([banking, scheduling, reminding].map(([api]) => site.stall(api)));
    await site.sql('UPDATE schedules SET starts_on = $1, run_at = now()', [monthsAgo(2)]);
    bodyOf(await reminding[0].patch('/v1/settings', { reminders: { automatic: true } }));
    const cutOff = banking[0].post('/v1/bank-statements', file).catch(() => 'cut off');
    await Promise.all(stalls.map((stall) => stall.reached())).finally(() => process.kill(survivor.pid, 'SIGCONT'));
    const uploads = [1, 2].map(() => upload(banking[1], file));
    await doomed.kill();
    await Promise.all(stalls.map((stall) => stall.release()));
    const [revived] = await site.start(OPTIONS);
    uploads.push(upload(banking[0].at(revived.url), file));

    expect(await cutOff).toBe('cut off');
    expect(await Promise.all(uploads)).toMatchObject(Array(3).fill({ transactions: 600, imported: 0 }));
    expect((await transactionsOf(banking[1])).map(({ status }) => status)).toEqual(Array(600).fill('matched'));
    const paid = 'SELECT count(*)::int, count(DISTINCT invoice_id)::int AS invoices FROM payments';
    expect(await site.sql(paid)).toEqual([{ count: 600, invoices: 600 }]);
    await expectDocuments(banking[1], 600);

    await eventually(async () => bodyOf(await scheduling[1].get('/v1/schedules/miete')).invoicedThrough);
    const periods = (await scheduling[1].all('/v1/invoices')).map(({ servicePeriod }) => servicePeriod.from);
    expect(periods).toEqual([2, 1, 0].map(monthsAgo));

    await eventually(async () => (await reminding[1].all('/v1/operations?status=succeeded')).length >= 3);
    expect(await site.sql('SELECT level FROM reminders')).toEqual(Array(3).fill({ level: 1 }));
    expect(smtp.mails.map(({ recipients }) => recipients[0]).sort()).toEqual([
      'a@example.com',
      'b@example.com',
      'c@example.com',
    ]);
    expect(smtp.mails[0]).toMatchObject({
      subject: expect.stringMatching(/^Zahlungserinnerung zur Rechnung RE-2026-\d$/),
      attachments: [{ mimeType: 'application/pdf' }],
    });
  }, 120_000);

  test('two instances that get a new file at once import it once', async () => {
    const apis = await rig.site.newTenant(rig.site.instances.slice(1));
    await issueMany(apis[0], 1500, () => ({ lines: [line()] }));
    const file = csv(
      Array.from({ length: 1500 }, (_, index) =>
        transfer(5950, `RE-2026-${index + 1}`, { day: `2026-05-1${index % 10}` }),
      ),
    );
    const [one, other] = await Promise.all(apis.map((api) => upload(api, file)));
    expect([one.imported + other.imported, one.matched + other.matched]).toEqual([1500, 1500]);
    expect(await rig.site.sql('SELECT count(*)::int FROM payments WHERE tenant_id = $1', [apis[0].tenantId])).toEqual([
      { count: 1500 },
    ]);
  });

  test('a stored payout is found at the bank by its amount and day', async () => {
    const [api] = await rig.site.newTenant(rig.site.instances.slice(1));
    const sale = await bill(api);
    await rig.site.sql(
      `INSERT INTO balance_entries (tenant_id, position, provider, id, kind, booked_on, currency, amount_cents, fee_cents, reference, arrives_on)
       VALUES ($1, 1, 'paypal', 'txn_1', 'payout', '2026-05-05', 'EUR', -11900, 0, 'po_1', '2026-05-07')`,
      [api.tenantId],
    );
    await upload(api, csv(transfer(11_900, 'PAYPAL RE-2026-1', { name: 'Beispiel GmbH' })));
    expect(await transactionsOf(api)).toMatchObject([{ status: 'matched', reason: 'payout', payoutId: 'po_1' }]);
    expect(await openCentsOf(api, sale)).toEqual([11_900]);
  });

  test('after a restore, a period that may have had its invoice waits for a person', async () => {
    const [api] = await rig.site.newTenant(rig.site.instances.slice(1));
    const hold = { cause: 'restore', since: `${monthsAgo(1)}T12:00:00Z` };
    await rig.site.sql('UPDATE tenants SET hold = $2 WHERE id = $1', [api.tenantId, hold]);
    bodyOf(await api.patch('/v1/settings', { paymentTermsDays: 14 }));
    bodyOf(await api.put('/v1/schedules/miete', { every: 'month', startsOn: monthsAgo(2), invoice }));
    await expectDocuments(api, 0);
    bodyOf(await api.post(`/v1/tenants/${api.tenantId}/resume`, { lastNumbers: [] }));
    await eventually(async () => (await mattersOf(api, 'schedulePeriodHeld')).length === 2);
    await expectDocuments(api, 1);
    for (const _ of [1, 2]) bodyOf(await api.post(`/v1/schedules/miete/periods/${monthsAgo(0)}`));
    await expectDocuments(api, 2);
    expect(await mattersOf(api, 'schedulePeriodHeld')).toMatchObject([{ subject: { from: monthsAgo(1) } }]);
  });
});
