import type { Day, Period } from './calendar.js';
import type { CashDiscount, PaymentMethod, TaxCase, VatCategory } from './invoice.js';
import type { LanguageChoice } from './language.js';
import type { AdjustmentParticulars, LineParticulars, Particulars } from './particulars.js';
import type { Address, Recipient, Seller } from './party.js';
import type { VatSettings } from './tax/vat-settings.js';

// Requests after cleaning: every value has its type, size and code list checked, and no default is filled in.

export interface LineRequest extends LineParticulars {
  name: string;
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

export interface AdjustmentRequest extends AdjustmentParticulars {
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
  provider?: string;
}

export interface InvoiceRequest extends Particulars {
  issueDate?: Day;
  deliveryDate?: Day;
  servicePeriod?: Period;
  recipient?: Partial<Recipient>;
  shipTo?: Partial<Address>;
  language?: LanguageChoice;
  series?: string;
  format?: 'zugferd' | 'xrechnung';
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
export interface DraftContext extends VatSettings {
  today: Day;
  seller: Seller;
  sandbox: boolean;
  language: LanguageChoice;
  paymentTermsDays?: number;
  /** The VAT has been charged already, so neither the table of rates nor a turnover limit may refuse it. */
  vatCharged?: boolean;
}
