import type { Draft } from './invoice.js';

// The fields that only pass through from a request to its document. No amount and no tax depends on them.

export interface Particulars {
  buyerReference?: string;
  orderReference?: string;
  note?: string;
  metadata?: Record<string, string>;
}

export interface LineParticulars {
  description?: string;
  sku?: string;
}

export interface AdjustmentParticulars {
  reason: string;
}

/** What a replacement's `remove` can take away. */
export const REMOVABLE_PARTICULARS = [
  'recipient.street2',
  'recipient.email',
  'recipient.vatId',
  'recipient.customerNumber',
  'buyerReference',
  'orderReference',
  'note',
] as const;

/** From a request to its draft, and from an invoice to the request of its replacement. */
export function particularsOf({ buyerReference, orderReference, note, metadata }: Particulars): Particulars {
  return { buyerReference, orderReference, note, metadata };
}

/** What a cancellation or a credit note repeats of its invoice. */
export function particularsOfCorrection({ buyerReference, orderReference, metadata }: Draft): Particulars {
  return { buyerReference, orderReference, metadata };
}

/** From a request to its line, and from there to the line of a credit note. */
export function lineParticularsOf({ description, sku }: LineParticulars): LineParticulars {
  return { description, sku };
}

export function adjustmentParticularsOf({ reason }: AdjustmentParticulars): AdjustmentParticulars {
  return { reason };
}
