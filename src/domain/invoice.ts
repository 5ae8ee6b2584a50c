import type { Day, Period } from './calendar.js';
import type { Address, Recipient, Seller } from './party.js';

// Amounts named `…Cents` are whole minor units of the document's currency. Quantities, percentages and exchange
// rates are JSON numbers of at most 15 digits: they only carry a decimal, and are never multiplied as floats.

export const DOCUMENT_TYPES = ['invoice', 'cancellation', 'creditNote'] as const;
export const LANGUAGES = ['de', 'en'] as const;
export const VAT_CATEGORIES = ['S', 'Z', 'K', 'AE', 'G', 'O', 'E'] as const;
export const PAYMENT_METHODS = ['card', 'transfer', 'directDebit', 'online', 'cash', 'voucher'] as const;
export const TAX_CASES = [
  'domestic',
  'oss',
  'zeroRated',
  'intraEuGoods',
  'euService',
  'domesticReverseCharge',
  'export',
  'notTaxable',
  'smallBusiness',
  'exempt',
] as const;

export type DocumentType = (typeof DOCUMENT_TYPES)[number];
export type Language = (typeof LANGUAGES)[number];
export type VatCategory = (typeof VAT_CATEGORIES)[number];
export type PaymentMethod = (typeof PAYMENT_METHODS)[number];
export type TaxCase = (typeof TAX_CASES)[number];

export interface TaxTreatment {
  taxCase: TaxCase;
  vatCategory: VatCategory;
  vatRatePercent: number;
}

export interface Line extends TaxTreatment {
  name: string;
  description?: string;
  sku?: string;
  quantity: number;
  unitCode: string;
  /** As priced (gross where `pricesIncludeVat`), per `priceBaseQuantity`. */
  unitPriceCents: number;
  /** Absent for 1. */
  priceBaseQuantity?: number;
  discountPercent?: number;
  /** As priced; present whenever the line has a discount, also one given in percent. */
  discountCents?: number;
  servicePeriod?: Period;
  /** After the line's own discount. */
  netCents: number;
  /** Gross prices only: the line's amount after its own discount. */
  grossCents?: number;
  /** The XML's net price in major units per `priceBaseQuantity`, where it differs from `unitPriceCents`. */
  netUnitPrice?: string;
  /** Gross prices only: the net part of `discountCents`. */
  netDiscountCents?: number;
}

/** The share of a discount or charge that falls on one rate. */
export interface AdjustmentPart extends TaxTreatment {
  amountCents: number;
  netCents: number;
}

/** A discount or charge on the whole document. `amountCents` is as priced. */
export interface Adjustment {
  reason: string;
  percent?: number;
  /** As requested; `parts` says what applies. */
  vatCategory?: VatCategory;
  vatRatePercent?: number;
  amountCents: number;
  netCents: number;
  parts: AdjustmentPart[];
}

export interface VatGroup extends TaxTreatment {
  netCents: number;
  vatCents: number;
  /** The seller's own words; tax case `exempt` only. */
  exemptionReason?: string;
  /** Foreign currency only. */
  netEurCents?: number;
  vatEurCents?: number;
}

export interface Totals {
  netCents: number;
  vatCents: number;
  grossCents: number;
  paidCents: number;
  /** Below zero only on a replacement that costs less than was paid. */
  dueCents: number;
  /** Foreign currency only. */
  vatEurCents?: number;
}

/** Money received before the document was issued. */
export interface Prepayment {
  amountCents: number;
  method: PaymentMethod;
  paidOn: Day;
  reference?: string;
}

export interface CashDiscount {
  days: number;
  percent: number;
}

export interface DocumentReference {
  /** Absent for an invoice from the seller's earlier tool. */
  id?: string;
  number: string;
  issueDate: Day;
}

/** A returned quantity of the invoice's line, or a share (1 for all) of its charge. Indexes are from 0. */
export type CreditedQuantity = { quantity: number } & ({ line: number } | { charge: number });

/** How a credit note came about. Later ones continue its two running totals. */
export interface Credited {
  quantities: CreditedQuantity[];
  /** The part of its VAT breakdown that was credited by amount. The rest was credited by quantity. */
  byAmount: VatGroup[];
}

/** A priced and checked document that has no number yet. Corrections carry positive amounts. */
export interface Draft {
  type: DocumentType;
  series: string;
  issueDate: Day;
  /** Exactly one of `deliveryDate` and `servicePeriod` is present. */
  deliveryDate?: Day;
  servicePeriod?: Period;
  sandbox: boolean;
  language: Language;
  /** Present when the request asked for an XRechnung. */
  format?: 'xrechnung';
  currency: string;
  /** Units per EUR; foreign currency only. */
  exchangeRate?: number;
  seller: Seller;
  recipient: Recipient;
  shipTo?: Address;
  buyerReference?: string;
  orderReference?: string;
  note?: string;
  metadata?: Record<string, string>;
  corrects?: DocumentReference;
  /** Why a correction was issued. */
  reason?: string;
  /** Credit notes on one of our own invoices only. */
  credited?: Credited;
  replaces?: DocumentReference;
  pricesIncludeVat: boolean;
  lines: Line[];
  discounts: Adjustment[];
  charges: Adjustment[];
  vatBreakdown: VatGroup[];
  totals: Totals;
  payments: Prepayment[];
  /** Without a due date or a cash discount the terms read "as agreed". */
  dueDate?: Day;
  cashDiscount?: CashDiscount;
}

/** A finalized document, exactly as it is stored and hashed. */
export interface Invoice extends Draft {
  id: string;
  status: 'finalized';
  number: string;
  position: number;
  /** The counter behind `number`; `year` is 0 in a series that never restarts. */
  counter: { year: number; value: number };
  source: 'api' | 'stripe';
  idempotencyKey: string;
  createdAt: string;
}
