import type { Invoice } from '../domain/invoice.js';

export interface Warning {
  code:
    | 'POSSIBLE_DUPLICATE'
    | 'OSS_THRESHOLD_NEAR'
    | 'OSS_THRESHOLD_EXCEEDED'
    | 'SMALL_BUSINESS_LIMIT_NEAR'
    | 'SMALL_BUSINESS_LIMIT'
    | 'VAT_ID_CHECK_DIGIT'
    | 'UNUSUAL_VAT_RATE';
  /** `POSSIBLE_DUPLICATE` only: the invoice that it looks like. */
  invoiceNumber?: string;
  /** All others. */
  detail?: string;
}

export interface IssuedInvoice extends Invoice {
  warnings: Warning[];
}

/** A document as its row holds it. `document` is the hashed JSON text of an `IssuedInvoice`. */
export interface StoredText {
  document: string;
  hash: string;
}

/** The JSON that callers see. It is cut from the stored text, so that it is the same on every day and release. */
export function invoiceJson(text: StoredText): string {
  return `${unclosedJson(text)}}`;
}

/** The same without its last brace, so that fields can be added without copying it. */
export function unclosedJson({ document, hash }: StoredText): string {
  return `${document.slice(0, -1)},"hash":"${hash}"`;
}
