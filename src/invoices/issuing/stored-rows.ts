import type { Columns } from '../../database/statement.js';
import type { Payment } from '../../domain/account.js';
import type { Day } from '../../domain/calendar.js';
import type { Draft, Invoice, VatGroup } from '../../domain/invoice.js';
import { destinationOf, supplyDateOf } from '../../domain/supply.js';
import type { StoredText } from '../stored-invoice.js';

// How typed columns follow from a document. Issuing writes them by these tables, and verification compares by them.

/** Text as it is compared. A card holder's name often comes in capitals, and a pasted one with odd spaces. */
export function folded(text: string): string {
  return text.toLowerCase().replace(/\p{Zs}{2,}|[^\P{Zs} ]/gu, ' ');
}

/** What look-alikes have in common. */
export function recipientKeyOf({ recipient }: Draft): string | undefined {
  return recipient.name && folded(recipient.name);
}

/** What `q` searches. No field holds a tab, so no match can span two of them. */
function searchTextOf({ number, idempotencyKey, recipient, orderReference, payments }: Invoice): string {
  const fields = [number, idempotencyKey, recipient.name, recipient.email, recipient.customerNumber, orderReference];
  for (const { reference } of payments) if (reference !== idempotencyKey) fields.push(reference);
  return folded(fields.join('\t'));
}

export const INVOICE_COLUMNS: Columns<StoredText & { invoice: Invoice }> = {
  position: ['bigint', ({ invoice }) => invoice.position],
  id: ['uuid', ({ invoice }) => invoice.id],
  counter_value: ['bigint', ({ invoice }) => invoice.counter.value],
  net_cents: ['bigint', ({ invoice }) => invoice.totals.netCents],
  vat_cents: ['bigint', ({ invoice }) => invoice.totals.vatCents],
  gross_cents: ['bigint', ({ invoice }) => invoice.totals.grossCents],
  created_at: ['timestamptz', ({ invoice }) => invoice.createdAt],
  issue_date: ['date', ({ invoice }) => invoice.issueDate],
  supply_date: ['date', ({ invoice }) => supplyDateOf(invoice)],
  due_date: ['date', ({ invoice }) => invoice.dueDate],
  counter_year: ['integer', ({ invoice }) => invoice.counter.year],
  exchange_rate: ['numeric', ({ invoice }) => invoice.exchangeRate],
  corrects_id: ['uuid', ({ invoice }) => invoice.corrects?.id],
  replaces_id: ['uuid', ({ invoice }) => invoice.replaces?.id],
  number: ['text', ({ invoice }) => invoice.number],
  type: ['text', ({ invoice }) => invoice.type],
  series: ['text', ({ invoice }) => invoice.series],
  source: ['text', ({ invoice }) => invoice.source],
  currency: ['text', ({ invoice }) => invoice.currency],
  recipient_name: ['text', ({ invoice }) => invoice.recipient.name],
  recipient_key: ['text', ({ invoice }) => recipientKeyOf(invoice)],
  recipient_vat_id: ['text', ({ invoice }) => invoice.recipient.vatId],
  customer_number: ['text', ({ invoice }) => invoice.recipient.customerNumber],
  order_reference: ['text', ({ invoice }) => invoice.orderReference],
  corrects_number: ['text', ({ invoice }) => invoice.corrects?.number],
  payment_method: ['text', ({ invoice }) => invoice.payments[0]?.method],
  payment_reference: ['text', ({ invoice }) => invoice.payments.find(({ reference }) => reference)?.reference],
  search_text: ['text', ({ invoice }) => searchTextOf(invoice)],
  hash: ['text', ({ hash }) => hash],
  document: ['text', ({ document }) => document],
};

export interface TaxRow {
  invoice: Invoice;
  group: VatGroup;
  index: number;
}

export function taxRowsOf(invoice: Invoice): TaxRow[] {
  return invoice.vatBreakdown.map((group, index) => ({ invoice, group, index }));
}

const signed = (invoice: Invoice, cents: number) => (invoice.type === 'invoice' ? cents : 0 - cents);

/** The earlier of supply date and issue date. A correction counts on its own issue date. */
function taxDateOf(invoice: Invoice): Day {
  const supplyDate = supplyDateOf(invoice);
  return invoice.type === 'invoice' && supplyDate < invoice.issueDate ? supplyDate : invoice.issueDate;
}

export const TAX_COLUMNS: Columns<TaxRow> = {
  position: ['bigint', ({ invoice }) => invoice.position],
  net_cents: ['bigint', ({ invoice, group }) => signed(invoice, group.netCents)],
  vat_cents: ['bigint', ({ invoice, group }) => signed(invoice, group.vatCents)],
  net_eur_cents: ['bigint', ({ invoice, group }) => signed(invoice, group.netEurCents ?? group.netCents)],
  vat_eur_cents: ['bigint', ({ invoice, group }) => signed(invoice, group.vatEurCents ?? group.vatCents)],
  issue_date: ['date', ({ invoice }) => invoice.issueDate],
  tax_date: ['date', ({ invoice }) => taxDateOf(invoice)],
  group_index: ['smallint', ({ index }) => index],
  tax_case: ['text', ({ group }) => group.taxCase],
  country: ['text', ({ invoice }) => destinationOf(invoice)],
  vat_rate_percent: ['numeric', ({ group }) => group.vatRatePercent],
};

export const PAYMENT_COLUMNS: Columns<{ payment: Payment; hash: string }> = {
  position: ['bigint', ({ payment }) => payment.position],
  id: ['uuid', ({ payment }) => payment.id],
  invoice_id: ['uuid', ({ payment }) => payment.invoiceId],
  amount_cents: ['bigint', ({ payment }) => payment.amountCents],
  created_at: ['timestamptz', ({ payment }) => payment.createdAt],
  paid_on: ['date', ({ payment }) => payment.paidOn],
  booked_on: ['date', ({ payment }) => payment.bookedOn],
  carried_over: ['boolean', ({ payment }) => payment.carriedOver],
  method: ['text', ({ payment }) => payment.method],
  reference: ['text', ({ payment }) => payment.reference],
  hash: ['text', ({ hash }) => hash],
};
