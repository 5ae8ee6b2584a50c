import { isoInstant, type Columns } from '../../database/statement.js';
import type { NewPayment, Payment } from '../../domain/account.js';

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
  provider: ['text', ({ payment }) => payment.provider],
  reason: ['text', ({ payment }) => payment.reason],
  hash: ['text', ({ hash }) => hash],
};

/** A row of `payments` as the JSON of a `Payment`, with nulls for what it lacks. */
export const PAYMENT_JSON = `json_build_object('id', id, 'invoiceId', invoice_id, 'position', position,
  'amountCents', amount_cents, 'method', method, 'paidOn', paid_on, 'bookedOn', booked_on, 'reference', reference,
  'provider', provider, 'reason', reason, 'carriedOver', carried_over, 'createdAt', ${isoInstant('created_at')})`;

/** Takes only what is stored, in the order that it is read back in. */
export function stampedPayment(
  { amountCents, method, paidOn, bookedOn, reference, provider, reason, carriedOver }: NewPayment,
  { id, invoiceId, position, createdAt }: Omit<Payment, keyof NewPayment>,
): Payment {
  return {
    id,
    invoiceId,
    position,
    amountCents,
    method,
    paidOn,
    bookedOn,
    reference,
    provider,
    reason,
    carriedOver,
    createdAt,
  };
}
