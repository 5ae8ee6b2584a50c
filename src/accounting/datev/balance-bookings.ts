import { sumOf } from '../../domain/money.js';
import { monthOf } from '../../domain/tax/counting/periods.js';
import { isConnectedProvider } from '../../invoices/reference-forms.js';
import type { BalanceEntry } from '../../sales/balance/balance-entry.entity.js';
import type { AccountKey } from '../../tenants/datev-accounts.js';
import { CONVERSION, inEur, type Conversion } from '../reports/conversion.js';
import { byBookingDay } from '../selection/days.js';
import { invoiceWith, rowsAt } from '../selection/selected-rows.js';
import type { BookingContext, BookingSource } from './booking-source.js';
import type { Booking } from './extf-row.js';

type EntryRow = Pick<
  BalanceEntry,
  'id' | 'provider' | 'kind' | 'bookedOn' | 'amountCents' | 'feeCents' | 'currency'
> & {
  reference: string | null;
  /** The same money, as the invoices have it. */
  payments: (Conversion & { amountCents: number; number: string })[] | null;
};

/** Payments and refunds are booked from their invoices. A dispute waits on the interim account until it is decided. */
const CONTRA_ACCOUNTS: Partial<Record<EntryRow['kind'], [AccountKey, text: string]>> = {
  payout: ['transit', 'Auszahlung'],
  dispute: ['interim', 'Rückbuchung'],
  other: ['interim', 'Sonstiges'],
};

async function bookingsOf(entry: EntryRow, { chart, inEur: atEcbRate }: BookingContext): Promise<Booking[]> {
  const { provider, kind, bookedOn: day, currency, payments } = entry;
  const amountCents = await atEcbRate(entry.amountCents, currency, day);
  const feeCents = await atEcbRate(entry.feeCents, currency, day);
  const booking = (contra: AccountKey, text: string, eurCents: number, number = monthOf(day)): Booking => ({
    day,
    eurCents,
    account: chart.clearing(provider, isConnectedProvider(provider)),
    contraAccount: chart.account(contra),
    number,
    text: `${text} ${provider}`,
    reference: entry.reference ?? entry.id,
  });

  const fees = chart.settings.providerFees === 'reverseCharge' ? 'reverseChargeFees' : 'fees';
  const bookings = [booking(fees, 'Gebühr', (kind === 'fee' ? amountCents : 0) - feeCents)];
  const contra = CONTRA_ACCOUNTS[kind];
  if (contra) bookings.push(booking(...contra, amountCents, entry.reference ?? entry.id));
  if (payments?.some(({ exchangeRate }) => exchangeRate !== null)) {
    const gainCents = amountCents - sumOf(payments, (payment) => inEur(payment.amountCents, payment));
    bookings.push(
      booking(gainCents > 0 ? 'exchangeGain' : 'exchangeLoss', 'Kursdifferenz', gainCents, payments[0]!.number),
    );
  }
  return bookings.filter(({ eurCents }) => eurCents !== 0);
}

/** All else that moves a payment provider's clearing account: fees, payouts, disputes and exchange differences. */
export const BALANCE_SOURCE: BookingSource = {
  chain: 'balance_entries',
  index: byBookingDay('balance_entries'),
  async *bookings(context, runs) {
    const pages = rowsAt<EntryRow>(
      context.database,
      context.tenant.id,
      runs,
      (from) => `
        SELECT id, provider, kind, booked_on AS "bookedOn", amount_cents AS "amountCents", fee_cents AS "feeCents",
          currency, reference, (
            SELECT json_agg(paid) FROM (
              SELECT p.amount_cents AS "amountCents", i.number, ${CONVERSION}
              FROM payments p, ${invoiceWith('p.invoice_id')}
              WHERE p.reference = e.reference AND (p.tenant_id = e.tenant_id) IS TRUE AND NOT p.carried_over
                AND sign(p.amount_cents) = sign(e.amount_cents) AND e.kind IN ('payment', 'refund')) paid
          ) AS payments
        FROM ${from('balance_entries')} e ORDER BY position`,
    );
    for await (const rows of pages) {
      const page = [];
      for (const row of rows) page.push(await bookingsOf(row, context));
      yield page;
    }
  },
};
