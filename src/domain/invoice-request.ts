import type { Day, Period } from './calendar.js';
import type {
  AdjustmentPart,
  CashDiscount,
  MarginKind,
  PaymentMethod,
  Supply,
  TaxCase,
  VatCategory,
} from './invoice.js';
import type { LanguageChoice } from './language.js';
import type { AdjustmentParticulars, LineParticulars, Particulars } from './particulars.js';
import type { Address, Recipient, Seller } from './party.js';
import type { ReferenceRates } from './tax/exchange-rates.js';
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
  /** In place of category and rate. */
  vatClass?: string;
  supply?: Supply;
  vatCategory?: VatCategory;
  vatRatePercent?: number;
  taxCase?: TaxCase;
  exemptionReason?: string;
  purchasePriceCents?: number;
  marginKind?: MarginKind;
}

export interface AdjustmentRequest extends AdjustmentParticulars {
  amountCents?: number;
  percent?: number;
  vatClass?: string;
  vatCategory?: VatCategory;
  vatRatePercent?: number;
  taxCase?: TaxCase;
  /** Never a caller's: the shares that it had on the invoice that is being replaced. */
  keptParts?: AdjustmentPart[];
}

export interface PrepaymentRequest {
  amountCents: number;
  method: PaymentMethod;
  paidOn?: Day;
  reference?: string;
  provider?: string;
}

export interface InvoiceRequest extends Particulars {
  type?: 'invoice' | 'downPayment';
  /** Ids or numbers of down payments. */
  deducts?: string[];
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
  /** A replacement that changes nothing about the tax. The rules that the invoice was issued under still hold. */
  taxedBefore?: boolean;
  /** A replacement with the old lines, which no bound on a document's size may refuse. */
  keepsLines?: boolean;
  /** The rate of the invoice that is being replaced. */
  acceptedExchangeRate?: number;
  referenceRates?: ReferenceRates;
  cashBasis?: boolean;
}
