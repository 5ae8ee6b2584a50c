import { camt, csv, transfer, zip } from '../test/payments/files.js';
import { bodyOf, createTenant } from '../test/support/api.js';
import { sql } from '../test/support/postgres.js';
import { allAnswered, load, poster } from './support/load.js';
import { STORED, withMillion } from './support/million.js';
import { figure, heading, memoryOf, ms, timed, whole } from './support/report.js';
import { saleJson } from './support/sales.js';

const COUNT = 100_000;
const isCamt = process.env.BENCH_FORMAT === 'camt';

const OPEN = `
  SELECT number, gross_cents AS cents, recipient_name AS name FROM invoices JOIN invoice_states USING (tenant_id, position)
  WHERE tenant_id = $1 AND status = 'open' AND open_cents = gross_cents ORDER BY random() LIMIT ${COUNT * 0.9}`;

const TEXTS = [
  (number) => number,
  (number) => `Rechnung ${number} vom 12.03.2026 Kd-Nr. 48213`,
  (number) => `Rg.-Nr. ${number.replaceAll('-', ' ')}`,
  (number) => `${number.slice(0, -2)} ${number.slice(-2)}`,
];

/** Nine in ten pay an open invoice, in no order. The rest are expenses, and money that fits nothing. */
function transfersFor(invoices) {
  const run = Date.now();
  return Array.from({ length: COUNT }, (_, index) => {
    const day = `2026-12-${String(1 + (index % 28)).padStart(2, '0')}`;
    const iban = `DE${String(run + index).padStart(20, '0')}`;
    const { number, cents, name } = invoices[index] ?? {};
    if (number) return transfer(Number(cents), TEXTS[index % 4](number), { day, name, iban });
    return transfer((index % 2 ? 1 : -1) * (500 + (index % 40_000)), `Vorgang ${index}`, {
      day,
      name: 'Fremde AG',
      iban,
    });
  });
}

heading(`A bank statement of ${whole(COUNT)} transactions, against ${whole(STORED)} invoices`);
await withMillion(async ({ api, service, databaseUrl }) => {
  const invoices = await sql(databaseUrl, OPEN, [api.tenantId]);
  const transfers = transfersFor(invoices);
  const file = isCamt ? await zip({ 'statement.xml': camt(transfers) }) : csv(transfers);
  const post = poster('/v1/invoices', (await createTenant(service.url)).apiKey);
  const upload = () => timed(async () => bodyOf(await api.post('/v1/bank-statements', file)));

  let isDone = false;
  const importing = upload().finally(() => (isDone = true));
  const next = () => (isDone ? undefined : post(saleJson()));
  const { p99 } = allAnswered(await load({ url: service.url, connections: 1, seconds: 120, next }), 201);
  const { result, time } = await importing;
  const { peak } = memoryOf(service.pid);
  const again = await upload();

  const isRight = result.imported === COUNT && result.matched >= 0.99 * invoices.length;
  const seconds = (took) => `${(took / 1000).toFixed(1)} s`;
  const shown = `${seconds(time)}, ${whole(result.matched)} of ${whole(invoices.length)} booked`;
  figure(`import and match, ${isCamt ? 'camt in a ZIP' : 'CSV'}`, shown, 'under 30 s', isRight && time < 30_000);
  figure('  peak memory', `${whole(peak)} MB`, 'under 512 MB', peak < 512);
  figure("  another tenant's p99", ms(p99), 'under 250 ms', p99 < 250);
  const repeated = `${seconds(again.time)}, peak memory ${whole(memoryOf(service.pid).peak)} MB`;
  figure('the same file again, right after', repeated, 'nothing new', again.result.imported === 0);
});
