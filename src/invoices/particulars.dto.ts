import { IsIBAN, IsOptional, IsPositive, Matches, Max, MaxLength, Min } from 'class-validator';
import { MAX_ATTACHMENTS } from '../domain/attachment-rules.js';
import type { Day } from '../domain/calendar.js';
import { CURRENCY_CODES } from '../domain/codes.js';
import { MEANS_OF_PAYMENT, NOTE_SUBJECTS } from '../domain/particulars.js';
import type { AdjustmentParticulars, LineParticulars, Note, Particulars, PaymentMeans } from '../domain/particulars.js';
import { CLASSIFICATION_SCHEMES, EXEMPTION_CODES } from '../domain/scheme-codes.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { list, metadata, object } from '../http/input/nested-forms.js';
import { cents, decimal } from '../http/input/number-forms.js';
import { choice, code, derived, identifier, multilineText, reference, text } from '../http/input/text-forms.js';
import { KeyedDto } from '../idempotency/key.js';
import { AttachmentDto } from './attachment.dto.js';

const digits = derived((value) => value.replace(/[\s-]/g, ''), reference);
const upperCase = derived((value) => value.toUpperCase(), reference);
const exemptionCode = code(EXEMPTION_CODES, 'a VATEX code for an article, such as VATEX-EU-132-1I');

/** An optional number or short text that names something. */
function Reference(description?: string): PropertyDecorator {
  return (target, name) => {
    for (const decorate of [Field(reference, description), IsOptional(), MaxLength(100)]) decorate(target, name);
  };
}

export class NoteDto implements Note {
  @Field(choice(NOTE_SUBJECTS), 'A code of UNTDID 4451.') subject!: Note['subject'];
  @Field(multilineText) @MaxLength(4000) text!: string;
}

export class PrecedingInvoiceDto {
  @Field(reference) @MaxLength(100) number!: string;
  @Field(day) @IsOptional() issueDate?: Day;
}

export class VatCurrencyDto {
  @Field(code(CURRENCY_CODES, 'a currency code of ISO 4217, such as GBP')) currency!: string;
  @Field(decimal(10), 'Units per EUR.') @IsPositive() @Max(100_000) exchangeRate!: number;
}

export class PaymentMeansDto implements PaymentMeans {
  @Field(choice(MEANS_OF_PAYMENT)) @IsOptional() method?: PaymentMeans['method'];
  @Field(text, 'Such as "PayPal".') @IsOptional() @MaxLength(200) text?: string;

  @Field(digits)
  @IsOptional()
  @Matches(/^\d{4,6}$/, { message: 'Must be the last 4 to 6 digits, never the whole number.' })
  cardLastDigits?: string;

  @Field(text) @IsOptional() @MaxLength(200) cardHolder?: string;
}

export class DirectDebitDto {
  @Field(reference)
  @Matches(/^[A-Za-z\d /?:().,'+-]{1,35}$/, { message: "Must be at most 35 of A-Z a-z 0-9 / ? : ( ) . , ' + -" })
  mandateId!: string;

  @Field(day, 'When the buyer signed the mandate.') signedOn!: Day;
  @Field(identifier, "The buyer's account.") @IsIBAN() iban!: string;
}

export class ParticularsDto extends KeyedDto implements Particulars {
  @Reference('The Leitweg-ID, for authorities.') buyerReference?: string;
  @Reference() orderReference?: string;
  @Field(multilineText) @IsOptional() @MaxLength(4000) note?: string;
  @Field(metadata) @IsOptional() metadata?: Record<string, string>;
  @Reference("The seller's own number of the order.") salesOrderReference?: string;
  @Reference() contractReference?: string;
  @Reference() projectReference?: string;
  @Reference('A tender or lot.') tenderReference?: string;
  @Reference('A delivery note.') despatchReference?: string;
  @Reference("The buyer's receipt of goods.") receiptReference?: string;
  @Reference('What is invoiced, such as a meter or a subscription.') objectReference?: string;
  @Reference("The buyer's cost centre or account.") accountingReference?: string;
  @Reference("The seller's number at the buyer.") supplierNumber?: string;
  @Reference('The identifier of the place of delivery.') deliveryLocation?: string;
  @Field(list(object(NoteDto), 10), 'Notes on a subject.') @IsOptional() notes?: NoteDto[];

  @Field(object(PrecedingInvoiceDto), 'An earlier invoice that this one refers to. It stays as it is.')
  @IsOptional()
  precedingInvoice?: PrecedingInvoiceDto;

  @Field(day, 'For buyers who ask for it. It must be the date of supply.') @IsOptional() taxPointDate?: Day;
  @Field(exemptionCode, 'For the lines with the tax case `exempt`.') @IsOptional() exemptionCode?: string;
  @Field(object(VatCurrencyDto), 'States the VAT in a second currency.') @IsOptional() vatCurrency?: VatCurrencyDto;
  @Field(multilineText, 'Your own words on when to pay.') @IsOptional() @MaxLength(1000) paymentTerms?: string;

  @Field(reference, 'What the buyer is to write on a transfer. The number, unless given.')
  @IsOptional()
  @MaxLength(140)
  paymentReference?: string;

  @Field(object(PaymentMeansDto), 'By transfer, unless given.') @IsOptional() paymentMeans?: PaymentMeansDto;
  @Field(object(DirectDebitDto), 'Needs `seller.creditorId`.') @IsOptional() directDebit?: DirectDebitDto;
  @Field(list(object(AttachmentDto), MAX_ATTACHMENTS)) @IsOptional() attachments?: AttachmentDto[];
}

export class ClassificationDto {
  @Field(code(CLASSIFICATION_SCHEMES, 'a code of UNTDID 7143, such as HS (customs) or STI (CPV)')) scheme!: string;
  @Field(reference) @MaxLength(100) id!: string;
}

export class AttributeDto {
  @Field(text) @MaxLength(100) name!: string;
  @Field(reference) @MaxLength(200) value!: string;
}

export class LineParticularsDto implements LineParticulars {
  @Field(multilineText) @IsOptional() @MaxLength(2000) description?: string;
  @Reference() sku?: string;
  @Reference('Its position from 1, unless given.') id?: string;
  @Field(multilineText) @IsOptional() @MaxLength(1000) note?: string;
  @Reference("The buyer's article number.") buyerSku?: string;

  @Field(digits, 'A GTIN, EAN or ISBN-13.')
  @IsOptional()
  @Matches(/^(\d{8}|\d{12,14})$/, { message: 'Must have 8, 12, 13 or 14 digits.' })
  gtin?: string;

  @Reference("The line of the buyer's order.") orderLine?: string;
  @Reference('What the line is for, such as a meter.') objectReference?: string;
  @Reference("The buyer's cost centre or account.") accountingReference?: string;
  @Field(list(object(ClassificationDto), 5)) @IsOptional() classifications?: ClassificationDto[];
  @Field(list(object(AttributeDto), 20), 'Such as colour and size.') @IsOptional() attributes?: AttributeDto[];
  @Field(cents, 'Before a rebate that `unitPriceCents` allows for.') @IsOptional() @Min(0) listPriceCents?: number;
}

export class AdjustmentParticularsDto implements AdjustmentParticulars {
  @Field(text) @MaxLength(200) reason!: string;
  @Field(upperCase, 'UNTDID 5189 on a discount, 7161 on a charge.') @IsOptional() @MaxLength(3) reasonCode?: string;
  @Field(cents, 'What `amountCents` is a percentage of.') @IsOptional() @Min(0) baseCents?: number;
}
