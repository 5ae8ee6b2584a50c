import { IsOptional, MaxLength, Min } from 'class-validator';
import type { Day } from '../../domain/calendar.js';
import { REMOVABLE_FIELDS } from '../../domain/corrections/correction-request.js';
import type {
  CancellationRequest,
  CreditItemRequest,
  CreditRequest,
  ExternalCreditRequest,
  RemovableField,
  ReplacementRequest,
} from '../../domain/corrections/correction-request.js';
import { PAYMENT_METHODS, type PaymentMethod } from '../../domain/invoice.js';
import { day } from '../../http/input/day-form.js';
import { Field, planOf, type Dto } from '../../http/input/field.js';
import { list, object, set } from '../../http/input/nested-forms.js';
import { cents, decimal, integer } from '../../http/input/number-forms.js';
import { choice, lowerCase, multilineText, reference } from '../../http/input/text-forms.js';
import { KeyedDto, keyForm } from '../../idempotency/key.js';
import { InvoiceDto, MAX_LINES, type LineDto } from '../invoice.dto.js';
import { RecipientDto } from '../party.dto.js';

const MAX_REASON = 1000;

export class RefundDto {
  @Field(choice(PAYMENT_METHODS), { example: 'card' }) method!: PaymentMethod;
  @Field(reference, "A provider's id of the refund is recorded once.") @IsOptional() @MaxLength(100) reference?: string;
  @Field(lowerCase, 'Who moved the money, such as `paypal`.') @IsOptional() @MaxLength(40) provider?: string;
}

export class CancellationDto extends KeyedDto implements CancellationRequest {
  @Field(multilineText, 'Printed on the document.') @IsOptional() @MaxLength(MAX_REASON) reason?: string;
  @Field(day, 'Today, unless given.') @IsOptional() issueDate?: Day;
  @Field(lowerCase, { default: 'correction' }) @MaxLength(40) series?: string;
  @Field(object(RefundDto), 'Records the money that is paid back with it.') @IsOptional() refund?: RefundDto;
}

export class CreditItemDto implements CreditItemRequest {
  @Field(integer, "An index into the invoice's lines, from 0.") @IsOptional() @Min(0) line?: number;
  @Field(reference, 'In place of `line`.') @IsOptional() @MaxLength(100) sku?: string;
  @Field(integer, "An index into the invoice's charges, from 0.") @IsOptional() @Min(0) charge?: number;
  @Field(decimal(6), 'For a charge, 1 is all of it, and the default.') @IsOptional() quantity?: number;
  @Field(cents, 'Instead of a quantity.') @IsOptional() grossCents?: number;
}

export class CreditNoteDto extends CancellationDto implements CreditRequest {
  @Field(cents, { example: 1190, description: 'Spread over the rates. Either this or `items`.' })
  @IsOptional()
  grossCents?: number;
  @Field(list(object(CreditItemDto), MAX_LINES)) @IsOptional() items?: CreditItemDto[];
  @Field(cents, 'Refuse the credit note if its total is not this.') @IsOptional() expectedGrossCents?: number;
  @Field(set(keyForm, 20), "Other keys of the same refund, such as its provider's id.")
  @IsOptional()
  aliasKeys?: string[];
}

export class CorrectedInvoiceDto {
  @Field(reference, { example: '2025-0815' }) @MaxLength(100) number!: string;
  @Field(day, { example: '2025-12-01' }) issueDate!: Day;
}

export class ExternalCreditDto extends InvoiceDto implements ExternalCreditRequest {
  @Field(object(CorrectedInvoiceDto), "The earlier tool's invoice.") corrects!: CorrectedInvoiceDto;
  @Field(multilineText, 'Printed on the document.') @IsOptional() @MaxLength(MAX_REASON) reason?: string;
  @Field(lowerCase, { default: 'correction' }) declare series?: string;
}

/** A field of `dto` that has no default on a replacement: left out, it stays as it was. */
function Unchanged(dto: Dto): PropertyDecorator {
  return (target, name) => {
    Field(planOf(dto).get(String(name))!.form, 'Unchanged, unless given.')(target, name);
    IsOptional()(target, name);
  };
}

export class RecipientChangesDto extends RecipientDto {
  @Unchanged(RecipientDto) declare country?: string;
}

export class ReplacementDto extends InvoiceDto implements ReplacementRequest {
  @Field(object(RecipientChangesDto), 'Only the fields that change.') declare recipient?: RecipientChangesDto;
  @Unchanged(InvoiceDto) declare type?: InvoiceDto['type'];
  @Unchanged(InvoiceDto) declare series?: string;
  @Unchanged(InvoiceDto) declare format?: InvoiceDto['format'];
  @Unchanged(InvoiceDto) declare pricesIncludeVat?: boolean;
  @Unchanged(InvoiceDto) declare lines: LineDto[];
  @Unchanged(InvoiceDto) declare currency?: string;
  @Field(multilineText, 'Printed on the cancellation.') @IsOptional() @MaxLength(MAX_REASON) reason?: string;
  @Field(set(choice(REMOVABLE_FIELDS), 20), 'Fields to take away.') @IsOptional() remove?: RemovableField[];
}
