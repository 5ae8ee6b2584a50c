import type { Day } from './calendar.js';
import type { Identifier } from './party.js';

// The fields that only pass through from a request to its document. No amount and no tax depends on them.

/** A correction repeats these, so that the buyer can file it with the invoice. */
const REFERENCES = [
  'buyerReference',
  'orderReference',
  'salesOrderReference',
  'contractReference',
  'projectReference',
  'tenderReference',
  'despatchReference',
  'receiptReference',
  'objectReference',
  'accountingReference',
  'supplierNumber',
  'deliveryLocation',
] as const;
const REPEATED = [...REFERENCES, 'exemptionCode', 'vatCurrency', 'metadata'] as const;
const NOT_REPEATED = [
  'note',
  'notes',
  'precedingInvoice',
  'taxPointDate',
  'paymentTerms',
  'paymentReference',
  'paymentMeans',
  'directDebit',
  'attachments',
] as const;
const ALL = [...REPEATED, ...NOT_REPEATED];

/** UNTDID 4451. */
export const NOTE_SUBJECTS = [
  'AAI',
  'AAB',
  'AAC',
  'AAK',
  'ABL',
  'ACB',
  'ADU',
  'CUS',
  'DEL',
  'PMD',
  'PMT',
  'REG',
  'SUR',
  'TXD',
] as const;
export const MEANS_OF_PAYMENT = ['transfer', 'card', 'online', 'cash'] as const;

export interface Note {
  subject: (typeof NOTE_SUBJECTS)[number];
  text: string;
}

/** How the buyer is to pay. */
export interface PaymentMeans {
  method?: (typeof MEANS_OF_PAYMENT)[number];
  text?: string;
  cardLastDigits?: string;
  cardHolder?: string;
}

export interface DirectDebit {
  mandateId: string;
  signedOn: Day;
  iban: string;
}

/** A file that is stored by its hash, or the `url` of one. */
export interface Attachment {
  id?: string;
  description?: string;
  fileName?: string;
  mediaType?: string;
  sha256?: string;
  sizeBytes?: number;
  url?: string;
}

export interface Particulars {
  buyerReference?: string;
  orderReference?: string;
  salesOrderReference?: string;
  contractReference?: string;
  projectReference?: string;
  tenderReference?: string;
  despatchReference?: string;
  receiptReference?: string;
  objectReference?: string;
  accountingReference?: string;
  supplierNumber?: string;
  deliveryLocation?: string;
  /** The VATEX code of the lines with the tax case `exempt`. */
  exemptionCode?: string;
  /** A second currency that the VAT of an invoice in EUR is stated in. `exchangeRate` is its units per EUR. */
  vatCurrency?: { currency: string; exchangeRate: number };
  metadata?: Record<string, string>;
  note?: string;
  notes?: Note[];
  precedingInvoice?: { number: string; issueDate?: Day };
  taxPointDate?: Day;
  paymentTerms?: string;
  paymentReference?: string;
  paymentMeans?: PaymentMeans;
  directDebit?: DirectDebit;
  attachments?: Attachment[];
}

export interface LineParticulars {
  id?: string;
  description?: string;
  note?: string;
  sku?: string;
  buyerSku?: string;
  gtin?: string;
  orderLine?: string;
  objectReference?: string;
  accountingReference?: string;
  classifications?: Required<Identifier>[];
  attributes?: { name: string; value: string }[];
  /** The price before a rebate that `unitPriceCents` already allows for. */
  listPriceCents?: number;
}

export interface AdjustmentParticulars {
  reason: string;
  /** UNTDID 5189 on a discount, 7161 on a charge. */
  reasonCode?: string;
  /** What its `amountCents` is a percentage of. */
  baseCents?: number;
}

const OF_LINE = [
  'id',
  'description',
  'note',
  'sku',
  'buyerSku',
  'gtin',
  'orderLine',
  'objectReference',
  'accountingReference',
  'classifications',
  'attributes',
  'listPriceCents',
] as const;

/** What a replacement's `remove` can take away. */
export const REMOVABLE_PARTICULARS = [
  'recipient.street',
  'recipient.street2',
  'recipient.street3',
  'recipient.postcode',
  'recipient.city',
  'recipient.region',
  'recipient.email',
  'recipient.vatId',
  'recipient.customerNumber',
  'recipient.tradingName',
  'recipient.registrationNumber',
  'recipient.registrationScheme',
  'recipient.electronicAddress',
  'recipient.contact',
  ...ALL,
] as const;

/** Leaves out what is absent or an empty list, which keeps an ordinary document small. */
function picked<Source, Field extends keyof Source>(source: Source, fields: readonly Field[]): Pick<Source, Field> {
  const result = {} as Pick<Source, Field>;
  for (const field of fields) {
    const value = source[field];
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) result[field] = value;
  }
  return result;
}

/** From a request to its draft, and from an invoice to the request of its replacement. */
export function particularsOf(source: Particulars): Particulars {
  return picked(source, ALL);
}

/** What a cancellation or a credit note repeats of its invoice. */
export function particularsOfCorrection(invoice: Particulars): Particulars {
  return picked(invoice, REPEATED);
}

/** From a request to its line, and from there to the line of a credit note. */
export function lineParticularsOf(line: LineParticulars): LineParticulars {
  return picked(line, OF_LINE);
}

export function adjustmentParticularsOf(adjustment: AdjustmentParticulars): AdjustmentParticulars {
  return picked(adjustment, ['reason', 'reasonCode', 'baseCents']);
}
