// The whole story against a fake Stripe and a fake shop on loopback, in a throwaway database. Run it with `npm run demo`.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatDecimal } from '../../dist/src/domain/money.js';
import { checkout } from '../../dist/test/stripe/fake/flows.js';
import { FakeWooCommerce } from './fake/woocommerce.js';
import { sellThroughStripe, startWorld } from './harness.js';

const REPEATS = 3;
const euros = (cents) => `${formatDecimal(cents, 'EUR')} EUR`;
const folder = mkdtempSync(join(tmpdir(), 'einmal-demo-'));

async function sendEventsAndShowDocuments(seller) {
  const { shop, stripe } = seller;
  const events = [
    ...shop.takeEvents().map((it) => [`WooCommerce  ${it.headers['x-wc-webhook-topic']}`, () => seller.deliver(it)]),
    ...stripe.account.takeEvents().map((it) => [`Stripe       ${it.type}`, () => stripe.deliver(it)]),
  ];
  console.log(`Each of these events is sent ${REPEATS} times, all at once:`);
  for (const [name] of events) console.log(`  ${name}`);
  await Promise.all(events.flatMap(([, send]) => Array.from({ length: REPEATS }, send)));
  await seller.idle();
  console.log('The ledger now holds:');
  for (const { id, type, number, totals } of await seller.api.all('/v1/invoices')) {
    const file = join(folder, `${number}.pdf`);
    writeFileSync(file, (await seller.api.get(`/v1/invoices/${id}/pdf`)).bytes);
    console.log(`  ${number}  ${type.padEnd(10)}  ${euros(totals.grossCents).padStart(10)}  ${file}`);
  }
}

console.log('Starting einmal, a fake Stripe and a fake WooCommerce…');
const world = await startWorld({ embedded: true });
try {
  const seller = await world.open(FakeWooCommerce, { stripe: {}, tenant: { mode: 'sandbox' } });
  const { total, payment } = checkout(seller.stripe.account, {
    lines: [
      { name: 'Jahreslizenz', unitAmount: 9999, discount: 1000, tax: { percent: 19, inclusive: true } },
      { name: 'Handbuch', unitAmount: 1490, quantity: 2, tax: { percent: 7, inclusive: true } },
    ],
  });
  console.log(`\nErika pays ${euros(total)} through Stripe Checkout.`);
  await sendEventsAndShowDocuments(seller);
  console.log(`\nShe gets ${euros(payment.refund(2000).amount)} back.`);
  await sendEventsAndShowDocuments(seller);

  const { shop } = seller;
  const sale = sellThroughStripe(seller, {
    lines: [
      { name: 'Pfanne', cents: 3999, discount: 400, rate: 19 },
      { name: 'Kochbuch', cents: 1499, quantity: 2, rate: 7 },
    ],
  });
  console.log(`\nShe orders for ${euros(shop.totalOf(sale.order))} in the shop. Both the shop and Stripe report it.`);
  await sendEventsAndShowDocuments(seller);
  const refund = sale.payment.refund(shop.refund(sale.order, { line: 1 }));
  console.log(`\nShe returns a book, for ${euros(refund.amount)}.`);
  await sendEventsAndShowDocuments(seller);
} finally {
  await world.stop();
}
