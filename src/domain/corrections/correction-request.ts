import type { Day } from '../calendar.js';
import type { InvoiceRequest } from '../invoice-request.js';
import { REMOVABLE_PARTICULARS } from '../particulars.js';

export interface CancellationRequest {
  reason?: string;
  issueDate?: Day;
  series?: string;
}

/** One of `line`, `sku` and `charge` (from 0), and one of `quantity` and `grossCents`. A charge alone is all of it. */
export interface CreditItemRequest {
  line?: number;
  sku?: string;
  charge?: number;
  quantity?: number;
  grossCents?: number;
}

/** Either `grossCents` or `items`. */
export interface CreditRequest extends CancellationRequest {
  grossCents?: number;
  items?: CreditItemRequest[];
  expectedGrossCents?: number;
}

/** The fields that change. `recipient` is changed field by field, every other one as a whole. */
export interface ReplacementRequest extends Partial<InvoiceRequest> {
  reason?: string;
  /** Fields of the old invoice that the new one is not to have. */
  remove?: RemovableField[];
}

export const REMOVABLE_FIELDS = [...REMOVABLE_PARTICULARS, 'shipTo', 'cashDiscount', 'deducts'] as const;

export type RemovableField = (typeof REMOVABLE_FIELDS)[number];

/** A credit note for an invoice from the seller's earlier tool. */
export interface ExternalCreditRequest extends InvoiceRequest {
  corrects: { number: string; issueDate: Day };
  reason?: string;
}
