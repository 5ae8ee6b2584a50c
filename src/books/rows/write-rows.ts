import type { Changes } from './changes.js';
import { INVOICE_COLUMNS } from './invoice-rows.js';
import { PAYMENT_COLUMNS } from './payment-rows.js';
import { writeStateRows } from './state-rows.js';
import { writeTaxRows } from './tax-rows.js';

const INVOICES = { name: 'invoices', columns: INVOICE_COLUMNS };
const PAYMENTS = { name: 'payments', columns: PAYMENT_COLUMNS };

/** Turns a book's changes into the rows of every table that follows from documents and payments. */
export function writeRows(changes: Changes): void {
  changes.insert(INVOICES, changes.issued);
  changes.insert(PAYMENTS, changes.payments);
  writeTaxRows(changes);
  writeStateRows(changes);
}
