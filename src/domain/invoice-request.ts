import type { Day, Period } from './calendar.js';
import type { CashDiscount, Language, PaymentMethod, TaxCase, VatCategory } from './invoice.js';
import type { Address, Recipient, Seller } from './party.js';

// Requests after cleaning: every value has its type, size and code list checked, and no default is filled in.

export interface LineRequest {
  name: string;
  description?: string;
  sku?: string;
  quantity: number;
  unitCode?: string;
  unitPriceCents: number;
  priceBaseQuantity?: number;
  discountCents?: number;
  discountPercent?: number;
  servicePeriod?: Period;
  vatCategory: VatCategory;
  vatRatePercent?: number;
  taxCase?: TaxCase;
  exemptionReason?: string;
}

export interface AdjustmentRequest {
  reason: string;
  amountCents?: number;
  percent?: number;
  vatCategory?: VatCategory;
  vatRatePercent?: number;
}

export interface PrepaymentRequest {
  amountCents: number;
  method: PaymentMethod;
  paidOn?: Day;
  reference?: string;
}

export interface InvoiceRequest {
  issueDate?: Day;
  deliveryDate?: Day;
  servicePeriod?: Period;
  recipient?: Partial<Recipient>;
  shipTo?: Partial<Address>;
  buyerReference?: string;
  orderReference?: string;
  note?: string;
  language?: Language;
  series?: string;
  format?: 'zugferd' | 'xrechnung';
  metadata?: Record<string, string>;
  pricesIncludeVat?: boolean;
  lines: LineRequest[];
  discounts?: AdjustmentRequest[];
  charges?: AdjustmentRequest[];
  payments?: PrepaymentRequest[];
  dueDate?: Day;
  cashDiscount?: CashDiscount;
  currency?: string;
  exchangeRate?: number;
  expectedGrossCents?: number;
}

/** All that drafting takes from the clock and from the tenant's settings. */
export interface DraftContext {
  today: Day;
  seller: Seller;
  sandbox: boolean;
  language: Language;
  paymentTermsDays?: number;
}
