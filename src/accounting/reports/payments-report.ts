import type { NewPayment } from '../../domain/account.js';
import { PAYMENTS } from '../selection/days.js';
import type { Scope } from '../selection/scope.js';
import { invoiceWith, selectedRows } from '../selection/selected-rows.js';
import { alongside, inPositions } from '../selection/selection.js';
import { METHOD_WORDS, WRITE_OFF_WORDS } from '../tables/german-words.js';
import { codeColumn, column, mapPages, type Table } from '../tables/table.js';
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
    provider: payment.provider,
    reason: payment.reason,
  };
}

/** Payments, refunds and write-offs by the day they were booked on. The positions select their documents. */
export function paymentsReport({ database, selection, head }: Scope): Table<ReturnType<typeof toRow>> {
  const payments = selectedRows<BookedPayment>(
    database,
    PAYMENTS,
    alongside(selection, head.paymentPosition),
    (from, statement) => `
      SELECT booked_on AS "bookedOn", paid_on AS "paidOn", method, reference, provider, reason,
        carried_over AS "carriedOver", amount_cents AS "amountCents", i.number, i.recipient_name AS "recipientName", ${CONVERSION}
      FROM ${from('payments')} p, ${invoiceWith('p.invoice_id')}
      WHERE ${inPositions(statement, selection, 'i')} ORDER BY p.position`,
  );
  return {
    title: 'Zahlungen',
    columns: [
      column('bookedOn', 'Buchungsdatum', 'date'),
      column('paidOn', 'Zahlungsdatum', 'date'),
      column('number', 'Belegnummer'),
      column('recipientName', 'Empfänger'),
      codeColumn('method', 'Zahlungsart', METHOD_WORDS),
      column('reference', 'Referenz'),
      column('carriedOver', 'Umbuchung', 'boolean'),
      column('amountCents', 'Betrag EUR', 'cents'),
      column('writtenOffCents', 'Ausgebucht EUR', 'cents'),
      column('currency', 'Währung'),
      column('foreignAmountCents', 'Betrag Fremdwährung', 'foreignCents'),
      column('provider', 'Zahlungsanbieter'),
      codeColumn('reason', 'Grund der Ausbuchung', WRITE_OFF_WORDS),
    ],
    totals: ['amountCents', 'writtenOffCents'],
    pages: mapPages(payments, toRow),
  };
}
