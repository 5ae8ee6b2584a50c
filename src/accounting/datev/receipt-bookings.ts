import type { Day } from '../../domain/calendar.js';
import { byBookingDay } from '../selection/days.js';
import { invoiceWith, rowsAt } from '../selection/selected-rows.js';
import type { BookingSource } from './booking-source.js';

interface Receipt {
  day: Day;
  cents: number;
  currency: string;
  number: string;
  recipientName: string | null;
}

/** Default interest and reminder fees that came with a transfer. They bear no VAT and are on no debtor's account. */
export const RECEIPT_SOURCE: BookingSource = {
  chain: 'reminder_receipts',
  index: byBookingDay('reminder_receipts'),
  async *bookings({ database, tenant, chart, inEur }, runs) {
    if (chart.settings.bankPayments === false) return;
    const pages = rowsAt<Receipt>(
      database,
      tenant.id,
      runs,
      (from) => `
        SELECT booked_on AS day, fee_cents + interest_cents AS cents, r.currency, number, recipient_name AS "recipientName"
        FROM ${from('reminder_receipts')} r, ${invoiceWith('r.invoice_id')} ORDER BY r.position`,
    );
    const accounts = { account: chart.account('bank'), contraAccount: chart.account('interest') };
    for await (const rows of pages) {
      const page = [];
      for (const { day, cents, currency, number, recipientName } of rows) {
        const eurCents = await inEur(cents, currency, day);
        const text = `Verzugszinsen ${recipientName ?? 'Endkunde'}`;
        if (eurCents !== 0) page.push([{ day, eurCents, ...accounts, number, text }]);
      }
      yield page;
    }
  },
};
