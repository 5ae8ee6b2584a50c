import { ArrayMinSize, IsOptional, IsPositive, Max, MaxLength, Min, ValidateIf } from 'class-validator';
import type { Day, Period } from '../domain/calendar.js';
import { CURRENCY_CODES, UNIT_CODES } from '../domain/codes.js';
import type { AdjustmentRequest, InvoiceRequest, LineRequest, PrepaymentRequest } from '../domain/invoice-request.js';
import { MARGIN_KINDS, PAYMENT_METHODS, SUPPLIES, TAX_CASES, VAT_CATEGORIES } from '../domain/invoice.js';
import type { CashDiscount, MarginKind, PaymentMethod, Supply, TaxCase, VatCategory } from '../domain/invoice.js';
import { LANGUAGE_CHOICES, type LanguageChoice } from '../domain/language.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { list, object, set } from '../http/input/nested-forms.js';
import { cents, decimal, integer } from '../http/input/number-forms.js';
import { choice, code, flag, lowerCase, reference, text } from '../http/input/text-forms.js';
import { keyForm } from '../idempotency/key.js';
import { className } from '../tenants/vat-settings.dto.js';
import { AdjustmentParticularsDto, LineParticularsDto, ParticularsDto } from './particulars.dto.js';
import { AddressDto, RecipientDto } from './party.dto.js';

export const MAX_LINES = 1000;

const VAT_CLASS = '`standard`, `reduced`, or a name from the setting `vatClasses`. In place of category and rate.';

const unitCode = code(
  UNIT_CODES,
  'a unit code of UN/ECE Recommendation 20, such as C62 (one), H87 (piece) or HUR (hour)',
);
const currency = code(CURRENCY_CODES, 'a currency code of ISO 4217, such as EUR');

export class PeriodDto implements Period {
  @Field(day) from!: Day;
  @Field(day, 'The last day of the period.') to!: Day;
}

export class LineDto extends LineParticularsDto implements LineRequest {
  @Field(text, { example: 'Jahreslizenz' }) @MaxLength(200) name!: string;
  @Field(decimal(6), { example: 1, description: 'May be negative.' }) quantity!: number;
  @Field(unitCode, { default: 'C62' }) unitCode?: string;
  @Field(cents, { example: 5000, description: 'Per `priceBaseQuantity`.' }) @Min(0) unitPriceCents!: number;
  @Field(decimal(6), { default: 1 }) @IsPositive() priceBaseQuantity?: number;
  @Field(cents, { default: 0 }) @Min(0) discountCents?: number;
  @Field(decimal(6), { default: 0 }) @Min(0) @Max(100) discountPercent?: number;
  @Field(object(PeriodDto)) @IsOptional() servicePeriod?: Period;
  @Field(className, VAT_CLASS) @IsOptional() vatClass?: string;
  @Field(choice(SUPPLIES), 'The setting `supplies`, unless given.') @IsOptional() supply?: Supply;

  @Field(choice(VAT_CATEGORIES), { example: 'S', description: 'Required, unless `vatClass` or `taxCase` is given.' })
  @ValidateIf((line: LineDto) => !line.vatClass && !line.taxCase)
  vatCategory?: VatCategory;

  @Field(decimal(2), { example: 19, default: 0, description: 'Required for category S.' }) vatRatePercent?: number;
  @Field(choice(TAX_CASES), 'Derived, unless given.') @IsOptional() taxCase?: TaxCase;
  @Field(text, 'Required for the tax case `exempt`.') @IsOptional() @MaxLength(500) exemptionReason?: string;
  @Field(cents, 'Required for the tax case `margin`. Never printed.') @IsOptional() @Min(0) purchasePriceCents?: number;
  @Field(choice(MARGIN_KINDS), { default: 'used' }) marginKind?: MarginKind;
}

export class AdjustmentDto extends AdjustmentParticularsDto implements AdjustmentRequest {
  @Field(cents, 'Either this or `percent`.') @IsOptional() @Min(0) amountCents?: number;
  @Field(decimal(6)) @IsOptional() @Min(0) @Max(100) percent?: number;
  @Field(className, VAT_CLASS) @IsOptional() vatClass?: string;
  @Field(choice(TAX_CASES), 'Derived, unless given.') @IsOptional() taxCase?: TaxCase;
  @Field(choice(VAT_CATEGORIES)) @IsOptional() vatCategory?: VatCategory;
  @Field(decimal(2), 'Without a rate it is spread over those of the lines.') @IsOptional() vatRatePercent?: number;
}

export class PrepaymentDto implements PrepaymentRequest {
  @Field(cents) @Min(0) amountCents!: number;
  @Field(choice(PAYMENT_METHODS)) method!: PaymentMethod;
  @Field(day) @IsOptional() paidOn?: Day;
  @Field(reference, "A provider's id of the payment also counts as an alias key.")
  @IsOptional()
  @MaxLength(100)
  reference?: string;
  @Field(lowerCase, 'Who moved the money, such as `paypal`.') @IsOptional() @MaxLength(40) provider?: string;
}

export class CashDiscountDto implements CashDiscount {
  @Field(integer) @Min(0) @Max(365) days!: number;
  @Field(decimal(2)) @IsPositive() @Max(100) percent!: number;
}

export class InvoiceDto extends ParticularsDto implements InvoiceRequest {
  @Field(choice(['invoice', 'downPayment']), { default: 'invoice' }) type?: 'invoice' | 'downPayment';
  @Field(list(reference, 50), 'Ids or numbers of down payments.')
  @IsOptional()
  @MaxLength(100, { each: true })
  deducts?: string[];
  @Field(day, { example: '2026-05-02', description: 'Today, unless given.' }) @IsOptional() issueDate?: Day;
  @Field(day, 'The issue date, unless this or `servicePeriod` is given.') @IsOptional() deliveryDate?: Day;
  @Field(object(PeriodDto)) @IsOptional() servicePeriod?: Period;
  @Field(object(RecipientDto), 'Optional only up to 250 EUR.') @IsOptional() recipient?: RecipientDto;
  @Field(object(AddressDto)) @IsOptional() shipTo?: AddressDto;
  @Field(choice(LANGUAGE_CHOICES), "The tenant's, unless given.") @IsOptional() language?: LanguageChoice;
  @Field(lowerCase, { default: 'invoice' }) @MaxLength(40) series?: string;
  @Field(choice(['zugferd', 'xrechnung']), { default: 'zugferd' }) format?: 'zugferd' | 'xrechnung';
  @Field(flag, { default: false }) pricesIncludeVat?: boolean;
  @Field(list(object(LineDto), MAX_LINES)) @ArrayMinSize(1, { message: 'Needs a line.' }) lines!: LineDto[];
  @Field(list(object(AdjustmentDto), 50)) @IsOptional() discounts?: AdjustmentDto[];
  @Field(list(object(AdjustmentDto), 50), 'Shipping and other fees.') @IsOptional() charges?: AdjustmentDto[];
  @Field(list(object(PrepaymentDto), 50), 'Money already received.') @IsOptional() payments?: PrepaymentDto[];
  @Field(day, "By the tenant's terms, unless given.") @IsOptional() dueDate?: Day;
  @Field(object(CashDiscountDto), 'Skonto.') @IsOptional() cashDiscount?: CashDiscount;
  @Field(currency, { default: 'EUR' }) currency?: string;
  @Field(decimal(10), "Units per EUR. The ECB's, unless given.") @IsOptional() @IsPositive() exchangeRate?: number;
  @Field(cents, 'Refuse the invoice if its total is not this.') @IsOptional() expectedGrossCents?: number;
  @Field(set(keyForm, 20), 'Other keys of the same sale.') @IsOptional() aliasKeys?: string[];
  @Field(flag, { default: false, description: 'Issue it though it looks like, or shares a payment with, another.' })
  distinctSale?: boolean;
}
