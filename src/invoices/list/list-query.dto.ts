import { IsOptional, MaxLength, Min } from 'class-validator';
import { PAYMENT_STATUSES, type PaymentStatus } from '../../domain/account.js';
import type { Day } from '../../domain/calendar.js';
import { DOCUMENT_TYPES, type DocumentType } from '../../domain/invoice.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { cents, integer } from '../../http/input/number-forms.js';
import { choice, lowerCase, text } from '../../http/input/text-forms.js';
import { PageQuery } from '../../http/page.js';

export class InvoiceListQuery extends PageQuery {
  @Field(choice(['asc', 'desc']), { default: 'asc', description: 'By position.' }) order?: 'asc' | 'desc';
  @Field(integer, 'Only later documents. None is ever missed.') @IsOptional() @Min(0) afterPosition?: number;
  @Field(day, 'The first issue date.') @IsOptional() from?: Day;
  @Field(day, 'The last issue date.') @IsOptional() to?: Day;
  @Field(choice(DOCUMENT_TYPES)) @IsOptional() type?: DocumentType;
  @Field(lowerCase) @IsOptional() @MaxLength(40) series?: string;
  @Field(choice(PAYMENT_STATUSES)) @IsOptional() paymentStatus?: PaymentStatus;
  @Field(text) @IsOptional() @MaxLength(64) customerNumber?: string;
  @Field(cents) @IsOptional() grossCents?: number;

  @Field(text, 'Part of a number, key, recipient, order or payment reference; or a whole alias or later reference.')
  @IsOptional()
  @MaxLength(255)
  q?: string;
}
