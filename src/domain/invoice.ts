import type { Day, Period } from './calendar.js';
import type { AdjustmentParticulars, LineParticulars, Particulars } from './particulars.js';
import type { Address, Recipient, Seller } from './party.js';

// Amounts named `…Cents` are whole minor units of the document's currency. Quantities, percentages and exchange
// rates are JSON numbers of at most 15 digits: they only carry a decimal, and are never multiplied as floats.

export const DOCUMENT_TYPES = ['invoice', 'downPayment', 'cancellation', 'creditNote'] as const;
export const LANGUAGES = ['de', 'en'] as const;
export const VAT_CATEGORIES = ['S', 'Z', 'K', 'AE', 'G', 'O', 'E'] as const;
export const PAYMENT_METHODS = ['card', 'transfer', 'directDebit', 'online', 'cash', 'voucher', 'balance'] as const;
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
  'voucher',
  'passThrough',
  'margin',
] as const;
export const SUPPLIES = ['goods', 'services', 'digital'] as const;
export const MARGIN_KINDS = ['used', 'art', 'antiques'] as const;

export type DocumentType = (typeof DOCUMENT_TYPES)[number];
export type Language = (typeof LANGUAGES)[number];
export type VatCategory = (typeof VAT_CATEGORIES)[number];
export type PaymentMethod = (typeof PAYMENT_METHODS)[number];
export type TaxCase = (typeof TAX_CASES)[number];
export type Supply = (typeof SUPPLIES)[number];
export type MarginKind = (typeof MARGIN_KINDS)[number];

export interface TaxTreatment {
  taxCase: TaxCase;
  vatCategory: VatCategory;
  vatRatePercent: number;
}

export interface Line extends TaxTreatment, LineParticulars {
  name: string;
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
  /** As requested; the tax case and the rate say what applies. */
  vatClass?: string;
  /** Present where the request or the settings said it. */
  supply?: Supply;
  /** Tax case `margin` only: what the seller paid, per `priceBaseQuantity`. No file for the buyer may show it. */
  purchasePriceCents?: number;
  marginKind?: MarginKind;
  /** On a line that deducts a down payment: that document's number. */
  deducts?: string;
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
export interface Adjustment extends AdjustmentParticulars {
  percent?: number;
  /** As requested; `parts` says what applies. */
  vatClass?: string;
  vatCategory?: VatCategory;
  vatRatePercent?: number;
  taxCase?: TaxCase;
  amountCents: number;
  netCents: number;
  parts: AdjustmentPart[];
}

/** One tax case at one rate. Several cases can share category E, which EN 16931 shows as one: see `breakdownOf`. */
export interface VatGroup extends TaxTreatment {
  netCents: number;
  vatCents: number;
  /** The seller's own words; tax case `exempt` only. */
  exemptionReason?: string;
  /** Tax case `margin` only: the sum of the items' margins, each at least 0. It includes 19% VAT. */
  marginCents?: number;
  marginKinds?: MarginKind[];
  /** Foreign currency only. */
  netEurCents?: number;
  vatEurCents?: number;
}

export interface Totals {
  netCents: number;
  vatCents: number;
  grossCents: number;
  paidCents: number;
  /** Below zero where the seller owes money back. */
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
  /** Who moved the money, such as `paypal`. */
  provider?: string;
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
  /** Absent for an invoice. */
  type?: 'downPayment';
}

/** What a final invoice deducts of one down payment. */
export interface Deduction extends DocumentReference {
  id: string;
  /** The day on which the last of it was received. */
  paidOn: Day;
  /** Positive: the down payment less its credit notes. */
  vatBreakdown: VatGroup[];
}

/** A returned quantity of the invoice's line, or a share (1 for all) of its charge. Indexes are from 0. */
export type CreditedQuantity = { quantity: number } & ({ line: number } | { charge: number });

/** How a credit note came about. Later ones continue its two running totals. */
export interface Credited {
  quantities: CreditedQuantity[];
  /** The part of its VAT breakdown that was credited by amount. The rest was credited by quantity. */
  byAmount: VatGroup[];
  /** The amounts that were credited on lines under the margin scheme. */
  marginLines?: { line: number; grossCents: number }[];
}

/** A priced and checked document that has no number yet. Corrections carry positive amounts. */
export interface Draft extends Particulars {
  type: DocumentType;
  series: string;
  issueDate: Day;
  /** One or both are present, except on a down payment whose date of supply is not yet agreed. */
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
  corrects?: DocumentReference;
  /** Why a correction was issued. */
  reason?: string;
  /** Credit notes on one of our own invoices only. */
  credited?: Credited;
  replaces?: DocumentReference;
  /** On a final invoice and its cancellation. `vatBreakdown` and `totals` are what remains after these. */
  deducts?: Deduction[];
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
  /** The seller pays VAT as money comes in, which invoices must say from 2028. */
  cashBasis?: true;
}

/** A finalized document, exactly as it is stored and hashed. */
export interface Invoice extends Draft {
  id: string;
  status: 'finalized';
  number: string;
  position: number;
  /** The counter behind `number`; `year` is 0 in a series that never restarts. */
  counter: { year: number; value: number };
  /** `api`, or the name of the source that issued it. */
  source: string;
  idempotencyKey: string;
  createdAt: string;
}
