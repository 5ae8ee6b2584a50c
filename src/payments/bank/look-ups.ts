import type { LookUp } from '../../database/look-up.js';
import type { Day } from '../../domain/calendar.js';
import { withGross } from '../../invoices/list/indexes.js';
import type { BankRow } from './bank-transaction.entity.js';

export interface FoundInvoice {
  /** For a correction, that of the invoice which it corrects. */
  id: string;
  isCorrection: boolean;
  grossCents: number;
  recipientName: string | null;
  orderReference: string | null;
}

const INVOICE = `coalesce(corrects_id, id) AS id, corrects_number IS NOT NULL AS "isCorrection",
  gross_cents AS "grossCents", recipient_name AS "recipientName", order_reference AS "orderReference"`;

export const BY_NUMBER: LookUp<string, FoundInvoice> = {
  columns: { number: ['text', (number) => number] },
  sql: `SELECT ${INVOICE} FROM invoices
    WHERE uuid_send(tenant_id) = uuid_send(wanted.tenant_id) AND number = wanted.number COLLATE "C" LIMIT 1`,
};

/** A buyer may be given the same reference for every invoice. */
export const BY_PAYMENT_REFERENCE: LookUp<string, FoundInvoice> = {
  columns: { reference: ['text', (reference) => reference] },
  sql: `SELECT invoice.* FROM (
      SELECT position FROM payment_references WHERE tenant_id = wanted.tenant_id AND reference = wanted.reference COLLATE "C"
      ORDER BY position DESC LIMIT (SELECT 12)) AS named,
    LATERAL (SELECT ${INVOICE} FROM invoices WHERE tenant_id = wanted.tenant_id AND position = named.position LIMIT 1) AS invoice`,
};

/** A shop records a provider's payment under the provider's id. */
export const BY_RECORDED_PAYMENT: LookUp<string, FoundInvoice> = {
  columns: { reference: ['text', (reference) => reference] },
  sql: `SELECT invoice.* FROM (
      SELECT invoice_id FROM payments
      WHERE reference = wanted.reference COLLATE "C" AND (tenant_id = wanted.tenant_id) IS TRUE LIMIT (SELECT 12)) AS paid,
    LATERAL (SELECT ${INVOICE} FROM invoices WHERE id = paid.invoice_id LIMIT 1) AS invoice`,
};

export const NEWEST_BY_TOTAL: LookUp<number, FoundInvoice> = {
  columns: { cents: ['bigint', (cents) => cents] },
  sql: `SELECT ${INVOICE} FROM invoices WHERE ${withGross('wanted.tenant_id', 'wanted.cents')}
    ORDER BY position DESC LIMIT (SELECT 100)`,
};

export interface FoundDebit {
  id: string;
  invoiceId: string;
  amountCents: number;
}

const DEBIT = 'id, invoice_id AS "invoiceId", amount_cents AS "amountCents"';

export const DEBIT_BY_ID: LookUp<string, FoundDebit> = {
  columns: { id: ['uuid', (id) => id] },
  sql: `SELECT ${DEBIT} FROM debits WHERE id = wanted.id AND (tenant_id = wanted.tenant_id) IS TRUE`,
};

/** A run is credited on its day, or a few days later if the file reached the bank late. */
export const RUNS_BEFORE: LookUp<Day, { id: string; sumCents: number; pendingCents: number }> = {
  columns: { day: ['date', (day) => day] },
  sql: `SELECT * FROM (
      SELECT id, sum_cents AS "sumCents",
        (SELECT sum(amount_cents) FROM debits WHERE run_id = run.id AND status = 'pending') AS "pendingCents"
      FROM debit_runs AS run WHERE uuid_send(tenant_id) = uuid_send(wanted.tenant_id)
        AND collect_on BETWEEN wanted.day - 14 AND wanted.day + 1 ORDER BY collect_on OFFSET 0) AS near
    WHERE "pendingCents" > 0`,
};

export const PENDING_DEBITS: LookUp<string, FoundDebit> = {
  columns: { id: ['uuid', (id) => id] },
  sql: `SELECT ${DEBIT} FROM debits WHERE run_id = wanted.id AND status = 'pending'`,
};

export const PAYOUT: LookUp<BankRow, { id: string }> = {
  columns: {
    cents: ['bigint', (row) => -row.amountCents],
    day: ['date', (row) => row.bookedOn],
    currency: ['text', (row) => row.currency],
  },
  sql: `SELECT coalesce(reference, id) AS id FROM balance_entries
    WHERE kind = 'payout' AND amount_cents = wanted.cents AND tenant_id = wanted.tenant_id
      AND arrives_on BETWEEN wanted.day - 7 AND wanted.day + 7 AND currency = wanted.currency
    ORDER BY abs(arrives_on - wanted.day) LIMIT 1`,
};
