import type { Columns } from '../../database/statement.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { supplyDateOf } from '../../domain/supply.js';
import type { StoredText } from '../stored-invoice.js';
import { folded, searchTextOf } from './search-text.js';

// How typed columns follow from a document. Issuing writes them by these tables, and verification compares by them.

/** What look-alikes have in common. */
export function recipientKeyOf({ recipient }: Draft): string | undefined {
  return recipient.name && folded(recipient.name);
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
export { folded };
