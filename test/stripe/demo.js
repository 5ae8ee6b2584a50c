// The whole story against a fake Stripe on loopback, in a throwaway database. Run it with `npm run demo`.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatDecimal } from '../../dist/src/domain/money.js';
import { checkout } from '../../dist/test/stripe/fake/flows.js';
import { startWorld } from './harness.js';

const REPEATS = 3;
const euros = (cents) => `${formatDecimal(cents, 'EUR')} EUR`;
const folder = mkdtempSync(join(tmpdir(), 'einmal-demo-'));

async function sendEventsAndShowDocuments(seller) {
  const events = seller.account.takeEvents();
  console.log(`Stripe sends each of these events ${REPEATS} times, all at once:`);
  for (const { type } of events) console.log(`  ${type}`);
  await Promise.all(events.flatMap((event) => Array.from({ length: REPEATS }, () => seller.deliver(event))));
  await seller.idle();
  console.log('The ledger now holds:');
  for (const { id, type, number, totals } of await seller.api.all('/v1/invoices')) {
    const file = join(folder, `${number}.pdf`);
    writeFileSync(file, (await seller.api.get(`/v1/invoices/${id}/pdf`)).bytes);
    console.log(`  ${number}  ${type.padEnd(10)}  ${euros(totals.grossCents).padStart(10)}  ${file}`);
  }
}

console.log('Starting einmal and a fake Stripe…');
const world = await startWorld({ embedded: true });
try {
  const seller = await world.connect({}, { mode: 'sandbox' });
  const { total, payment } = checkout(seller.account, {
    lines: [
      { name: 'Jahreslizenz', unitAmount: 9999, discount: 1000, tax: { percent: 19, inclusive: true } },
      { name: 'Handbuch', unitAmount: 1490, quantity: 2, tax: { percent: 7, inclusive: true } },
    ],
  });
  console.log(`\nErika pays ${euros(total)} through Checkout.`);
  await sendEventsAndShowDocuments(seller);
  console.log(`\nShe gets ${euros(payment.refund(2000).amount)} back.`);
  await sendEventsAndShowDocuments(seller);
} finally {
  await world.stop();
}
