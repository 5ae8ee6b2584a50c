import type { NewPayment } from '../../domain/account.js';
import { providerOf, isConnectedProvider } from '../../invoices/reference-forms.js';
import type { AccountKey } from '../../tenants/datev-accounts.js';
import { CONVERSION, inEur, type Conversion } from '../reports/conversion.js';
import { joined, PAYMENTS, type Run } from '../selection/days.js';
import { invoiceWith, rowsAt } from '../selection/selected-rows.js';
import type { BookingContext, BookingSource, Count } from './booking-source.js';
import type { Chart } from './chart.js';
import type { DebtorRow } from './debtors.js';
import type { Booking } from './extf-row.js';

interface PaymentRow extends NewPayment, Conversion, DebtorRow {
  id: string;
  number: string;
  recipientName: string | null;
}

/** What decides whether a payment is booked, and where. */
type Way = Pick<NewPayment, 'method' | 'provider' | 'reference' | 'carriedOver'>;

/** Where no provider and no bank is involved. A `balance` is set off against something else, such as a dispute. */
const OWN_ACCOUNTS: Partial<Record<NewPayment['method'], AccountKey>> = {
  cash: 'cashBox',
  voucher: 'vouchers',
  balance: 'interim',
};

/** Nothing for a payment that this batch leaves out. */
function moneyAccountOf(payment: Way, chart: Chart): string | undefined {
  const { method, carriedOver } = payment;
  // The two halves move the open item to the replacement's number, and perhaps to another debtor.
  if (carriedOver) return chart.account('interim');
  if (method === 'writeOff') return undefined;
  const own = OWN_ACCOUNTS[method];
  if (own) return chart.account(own);
  const provider = providerOf(payment);
  if (provider || method === 'card' || method === 'online')
    return chart.clearing(provider, isConnectedProvider(provider));
  return chart.settings.bankPayments === false ? undefined : chart.account('bank');
}

function bookingsOf(payment: PaymentRow, debtor: string, chart: Chart): Booking[] {
  const { amountCents, currency, exchangeRate, carriedOver } = payment;
  const account = moneyAccountOf(payment, chart);
  if (!account) return [];
  const what = carriedOver ? 'Umbuchung' : amountCents < 0 ? 'Rückzahlung' : 'Zahlung';
  const booking = {
    day: payment.bookedOn,
    eurCents: inEur(amountCents, payment),
    account,
    contraAccount: debtor,
    number: payment.number,
    text: `${what} ${payment.recipientName ?? 'Endkunde'}`,
    documentId: payment.id,
    reference: payment.reference,
    foreign: exchangeRate === null ? undefined : { currency, exchangeRate, cents: amountCents },
  };
  return booking.eurCents === 0 ? [] : [booking];
}

/** A payment in EUR needs nothing of its invoice to be counted. Its reference matters only if the bank's are left out. */
async function summed({ database, tenant, chart }: BookingContext, runs: Run[]) {
  const pages = rowsAt<Way & Count & { foreignAt: number | null }>(
    database,
    tenant.id,
    runs,
    (from) => `
      SELECT method, provider, carried_over AS "carriedOver",
        ${chart.settings.bankPayments === false ? 'reference' : 'NULL'} AS reference,
        (SELECT p.position FROM invoices WHERE uuid_send(id) = uuid_send(p.invoice_id) AND exchange_rate IS NOT NULL)
          AS "foreignAt",
        count(*) AS bookings, sum(amount_cents) AS cents, max(abs(amount_cents)) AS largest
      FROM ${from('payments')} p WHERE amount_cents <> 0 GROUP BY 1, 2, 3, 4, 5`,
  );
  const [counts, foreign] = [[] as Count[], [] as Run[]];
  for await (const rows of pages) {
    for (const { foreignAt, bookings, cents, largest, ...way } of rows) {
      if (foreignAt) foreign.push([foreignAt, foreignAt]);
      else if (moneyAccountOf(way, chart)) counts.push({ bookings, cents, largest });
    }
  }
  return { counts, rest: joined(foreign) };
}

/** Payments and refunds, at their invoice's exchange rate, against its debtor. */
export const PAYMENT_SOURCE: BookingSource = {
  chain: 'payments',
  index: PAYMENTS,
  summed,
  async *bookings({ database, tenant, chart, debtorColumns, debtorsOf }, runs) {
    const pages = rowsAt<PaymentRow>(
      database,
      tenant.id,
      runs,
      (from) => `
        SELECT booked_on AS "bookedOn", amount_cents AS "amountCents", method, provider, reference,
          carried_over AS "carriedOver", i.id, i.number, i.recipient_name AS "recipientName", ${CONVERSION}, ${debtorColumns}
        FROM ${from('payments')} p, ${invoiceWith('p.invoice_id')} ORDER BY p.position`,
    );
    for await (const rows of pages) {
      const debtorOf = await debtorsOf(rows);
      yield rows.map((row) => bookingsOf(row, debtorOf(row), chart));
    }
  },
};
