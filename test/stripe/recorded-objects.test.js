import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { breakdownOf, outcomeOf } from './outcome.js';

const FOLDER = new URL('../../../shared/stripe-fixtures/', import.meta.url);

function recorded(number) {
  const name = readdirSync(FOLDER).find((file) => file.startsWith(number));
  const json = JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8'));
  return json.object === 'event' ? json.data.object : json;
}

const saleOf = (parts) => ({ intents: [], sessionLines: [], refunds: [], disputes: [], ...parts });

function billed(invoice, { taxRates = {}, payments } = {}) {
  const paid = { id: 'inpay_1', status: 'paid', amount_paid: invoice.amount_paid, payment: {} };
  payments ??= [{ ...paid, status_transitions: invoice.status_transitions }];
  return saleOf({ billing: { invoice, lines: invoice.lines.data, payments, taxRates, creditNotes: [] } });
}

/** Older recordings hold each line's tax in `tax_amounts`. This moves it to where today's API has it. */
function inTodaysShape(invoice) {
  const taxRates = {};
  for (const line of invoice.lines.data) {
    line.taxes = line.tax_amounts.map(({ inclusive, tax_rate: rate, ...tax }) => {
      taxRates[rate.id] = rate;
      const behavior = inclusive ? 'inclusive' : 'exclusive';
      return { ...tax, tax_behavior: behavior, tax_rate_details: { tax_rate: rate.id } };
    });
  }
  return billed(invoice, { taxRates });
}

const ADDRESS = { street: '1 Main Street', postcode: '10001', city: 'New York', country: 'US', name: 'Erika Muster' };
const SUPPLEMENT = { recipient: ADDRESS, defaultVat: { vatCategory: 'O' }, exchangeRate: 1.15 };

describe.skipIf(!existsSync(FOLDER))('objects recorded from Stripe', () => {
  test('01, 05: a session waits for its invoice', () => {
    expect(outcomeOf(saleOf({ session: recorded('01') }))).toBe('SOURCE_INCOMPLETE');
    expect(outcomeOf(saleOf({ session: recorded('05') }))).toBe('SOURCE_INCOMPLETE');
  });

  test('02: a total of 0 is skipped', () => {
    expect(outcomeOf(billed(recorded('02')))).toBe('ZERO_TOTAL');
  });

  test("06: an invoice's payment is not bare", () => {
    const intent = { ...recorded('06'), currency: 'eur', latest_charge: recorded('09').latest_charge };
    expect(outcomeOf(saleOf({ intents: [intent] }))).toBe('SOURCE_INCOMPLETE');
  });

  test('07, 08: a proration needs VAT data, a rate and an address, and then comes to its total', () => {
    const sale = billed(recorded('08'), { payments: recorded('07').data });
    const { defaultVat, exchangeRate } = SUPPLEMENT;
    expect(outcomeOf(billed(recorded('08'), { payments: [] }))).toBe('SOURCE_INCOMPLETE');
    expect(outcomeOf(sale)).toBe('VAT_UNKNOWN');
    expect(outcomeOf(sale, { defaultVat })).toBe('EXCHANGE_RATE_MISSING');
    expect(outcomeOf(sale, { supplement: { defaultVat, exchangeRate } })).toBe('ADDRESS_MISSING');
    expect(outcomeOf(sale, { supplement: SUPPLEMENT })).toMatchObject({
      totals: { grossCents: 22_500, dueCents: 0 },
      lines: [
        { quantity: -1, unitPriceCents: 2500, servicePeriod: { from: '2025-11-10', to: '2025-12-09' } },
        { quantity: 1, unitPriceCents: 25_000, servicePeriod: { from: '2025-11-10', to: '2026-11-09' } },
      ],
    });
  });

  test('09: a bare payment waits for its balance transaction, and then needs VAT data', () => {
    const intent = recorded('09');
    const sale = saleOf({ intents: [intent] });
    expect(outcomeOf(sale)).toBe('SOURCE_INCOMPLETE');
    intent.latest_charge.balance_transaction = { currency: 'usd', exchange_rate: null };
    expect(outcomeOf(sale)).toBe('VAT_UNKNOWN');
    expect(outcomeOf(sale, { supplement: SUPPLEMENT }).totals).toMatchObject({ grossCents: 3000, dueCents: 0 });
  });

  test('12: stacked discounts add up, and US sales tax is not German VAT', () => {
    const taxRates = { txr_1REBcPKXBGcbgpbZad52Yd7V: { country: 'US', percentage: 7.95 } };
    expect(outcomeOf(billed(recorded('12'), { taxRates }))).toBe('FOREIGN_TAX');
  });

  test('13: tax rounded per line still gives the total that was paid', () => {
    const draft = outcomeOf(inTodaysShape(recorded('13')));
    expect(breakdownOf(draft)).toEqual(['oss 21: 1045 + 220']);
  });

  test('14: inclusive tax', () => {
    const invoice = recorded('14');
    expect(outcomeOf(inTodaysShape(invoice))).toBe('INVOICE_REFUSED'); // A business cannot be charged through OSS.
    expect(breakdownOf(outcomeOf(inTodaysShape({ ...invoice, customer_tax_ids: [] })))).toEqual([
      'oss 21: 8264 + 1736',
    ]);
  });

  test('15: reverse charge outside the EU keeps its net amount, and ignores the nominal rate', () => {
    expect(breakdownOf(outcomeOf(inTodaysShape(recorded('15'))))).toEqual(['notTaxable 0: 10000 + 0']);
  });
});
