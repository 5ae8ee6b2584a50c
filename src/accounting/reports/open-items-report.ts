import type { Day } from '../../domain/calendar.js';
import type { Scope } from '../selection/scope.js';
import { documentPages } from '../selection/selected-rows.js';
import { column, mapPages, type Table } from '../tables/table.js';
import { CONVERSION, inEur, SIGNED_GROSS, type Conversion } from './conversion.js';

interface OpenAccount extends Conversion {
  position: number;
  number: string;
  issueDate: Day;
  dueDate: Day | null;
  daysOverdue: number;
  recipientName: string | null;
  customerNumber: string | null;
  creditedCents: number;
  openCents: number;
}

function toRow(account: OpenAccount) {
  const { position, number, issueDate, dueDate, daysOverdue, recipientName, customerNumber, currency } = account;
  const grossCents = account.grossEurCents;
  const creditedCents = inEur(account.creditedCents, account);
  const openCents = inEur(account.openCents, account);
  return {
    position,
    number,
    issueDate,
    dueDate,
    daysOverdue: account.openCents > 0 ? daysOverdue : 0,
    recipientName,
    customerNumber,
    grossCents,
    creditedCents,
    paidCents: grossCents - creditedCents - openCents,
    openCents,
    currency,
    foreignOpenCents: currency === 'EUR' ? null : account.openCents,
  };
}

/** What was unsettled at the end of a day. Below zero, the seller owes money back. */
export function openItemsReport({ database, selection, head }: Scope, asOf: Day): Table<ReturnType<typeof toRow>> {
  const issued = { ...selection, to: asOf < selection.to ? asOf : selection.to };
  const accounts = documentPages<OpenAccount>(database, issued, (from, statement) => {
    const day = statement.value(asOf, 'date');
    return `
      SELECT position, number, issue_date AS "issueDate", due_date AS "dueDate",
        greatest(${day} - due_date, 0) AS "daysOverdue", recipient_name AS "recipientName",
        customer_number AS "customerNumber", credited AS "creditedCents", open AS "openCents", ${CONVERSION}
      FROM ${from('invoices')} i,
        LATERAL (
          SELECT coalesce(sum(gross_cents), 0) AS credited FROM invoices WHERE corrects_id = i.id
            AND issue_date + 0 <= ${day} AND position + 0 <= ${statement.value(selection.throughPosition, 'bigint')}
        ) corrections,
        LATERAL (
          SELECT ${SIGNED_GROSS} - credited - coalesce(sum(amount_cents), 0) AS open FROM payments WHERE invoice_id = i.id
            AND booked_on <= ${day} AND position + 0 <= ${statement.value(head.paymentPosition, 'bigint')}
        ) payments
      WHERE corrects_id IS NULL AND open <> 0 ORDER BY position`;
  });
  return {
    title: 'Offene Posten',
    columns: [
      column('number', 'Belegnummer'),
      column('issueDate', 'Belegdatum', 'date'),
      column('dueDate', 'Fälligkeit', 'date'),
      column('daysOverdue', 'Tage überfällig', 'integer'),
      column('recipientName', 'Empfänger'),
      column('customerNumber', 'Kundennummer'),
      column('grossCents', 'Brutto EUR', 'cents'),
      column('creditedCents', 'Korrigiert EUR', 'cents'),
      column('paidCents', 'Ausgeglichen EUR', 'cents'),
      column('openCents', 'Offen EUR', 'cents'),
      column('currency', 'Währung'),
      column('foreignOpenCents', 'Offen Fremdwährung', 'foreignCents'),
    ],
    totals: ['grossCents', 'creditedCents', 'paidCents', 'openCents'],
    pages: mapPages(accounts, toRow),
  };
}
