import type { Columns } from '../../database/statement.js';
import type { Day } from '../../domain/calendar.js';
import type { Invoice, VatGroup } from '../../domain/invoice.js';
import { destinationOf, supplyDateOf } from '../../domain/supply.js';
import type { Changes } from './changes.js';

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

const TAXES = { name: 'invoice_taxes', columns: TAX_COLUMNS };

export function writeTaxRows({ issued, insert }: Changes): void {
  insert(
    TAXES,
    issued.flatMap(({ invoice }) => taxRowsOf(invoice)),
  );
}
