import type { NewPayment } from '../../domain/account.js';
import { narrowPayments, pagesOf } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { inPositions, onPage } from '../selection/selection.js';
import { column, mapPages, type Table } from '../tables/table.js';
import { CONVERSION, inEur, type Conversion } from './conversion.js';

interface BookedPayment extends NewPayment, Conversion {
  number: string;
  recipientName: string | null;
}

function toRow(payment: BookedPayment) {
  const { bookedOn, paidOn, number, recipientName, method, reference, carriedOver, currency } = payment;
  const cents = inEur(payment.amountCents, payment);
  return {
    bookedOn,
    paidOn,
    number,
    recipientName,
    method,
    reference,
    carriedOver,
    amountCents: method === 'writeOff' ? 0 : cents,
    writtenOffCents: method === 'writeOff' ? cents : 0,
    currency,
    foreignAmountCents: currency === 'EUR' ? null : payment.amountCents,
  };
}

/** Payments, refunds and write-offs by the day they were booked on. The positions select their documents. */
export async function paymentsReport({ database, selection, head }: Scope): Promise<Table<ReturnType<typeof toRow>>> {
  const payments = pagesOf<BookedPayment>(
    database,
    await narrowPayments(database, selection, head.paymentPosition),
    (statement, page) => `
      SELECT booked_on AS "bookedOn", paid_on AS "paidOn", method, reference, carried_over AS "carriedOver",
        amount_cents AS "amountCents", i.number, i.recipient_name AS "recipientName", ${CONVERSION}
      FROM payments p, LATERAL (SELECT * FROM invoices WHERE id = p.invoice_id OFFSET 0) i
      WHERE ${onPage(statement, page, 'p', 'booked_on')} AND ${inPositions(statement, selection, 'i')}
      ORDER BY p.position`,
  );
  return {
    title: 'Zahlungen',
    columns: [
      column('bookedOn', 'Buchungsdatum', 'date'),
      column('paidOn', 'Zahlungsdatum', 'date'),
      column('number', 'Belegnummer'),
      column('recipientName', 'Empfänger'),
      column('method', 'Zahlungsart'),
      column('reference', 'Referenz'),
      column('carriedOver', 'Umbuchung', 'boolean'),
      column('amountCents', 'Betrag EUR', 'cents'),
      column('writtenOffCents', 'Ausgebucht EUR', 'cents'),
      column('currency', 'Währung'),
      column('foreignAmountCents', 'Betrag Fremdwährung', 'foreignCents'),
    ],
    totals: ['amountCents', 'writtenOffCents'],
    pages: mapPages(payments, toRow),
  };
}
