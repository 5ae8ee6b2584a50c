import { IsOptional, Max, MaxLength, Min } from 'class-validator';
import type { Day } from '../../domain/calendar.js';
import { DOCUMENT_TYPES, type DocumentType } from '../../domain/invoice.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { cents, integer } from '../../http/input/number-forms.js';
import { choice, lowerCase, text } from '../../http/input/text-forms.js';
import { STATUS_FILTERS, type StatusFilter } from './status-filter.js';

export class InvoiceFilterQuery {
  @Field(integer, 'Only later documents. None is ever missed.') @IsOptional() @Min(0) afterPosition?: number;
  @Field(day, 'The first issue date.') @IsOptional() from?: Day;
  @Field(day, 'The last issue date.') @IsOptional() to?: Day;
  @Field(choice(DOCUMENT_TYPES)) @IsOptional() type?: DocumentType;
  @Field(lowerCase) @IsOptional() @MaxLength(40) series?: string;
  @Field(text) @IsOptional() @MaxLength(64) customerNumber?: string;
  @Field(cents) @IsOptional() grossCents?: number;

  @Field(choice(STATUS_FILTERS), 'Lists no corrections. `unpaid` is `open` or `overdue`.')
  @IsOptional()
  paymentStatus?: StatusFilter;

  @Field(
    text,
    'Words in any order, each a total (`59,50`) or part of a number, key, recipient, order or payment reference. ' +
      'Or a whole alias or later reference.',
  )
  @IsOptional()
  @MaxLength(255)
  q?: string;
}

export class InvoiceListQuery extends InvoiceFilterQuery {
  @Field(integer, { default: 100 }) @Min(1) @Max(1000) limit?: number;
  @Field(text, 'The `nextCursor` of the page before.') @IsOptional() @MaxLength(1400) cursor?: string;
  @Field(choice(['asc', 'desc']), { default: 'asc' }) order?: 'asc' | 'desc';

  @Field(choice(['position', 'dueDate']), { default: 'position', description: '`dueDate` is for unpaid invoices.' })
  orderBy?: 'position' | 'dueDate';
}

export class OverviewQuery {
  @Field(integer, 'This year, unless given.') @IsOptional() @Min(1900) @Max(9999) year?: number;
}

export class SuggestionQuery {
  @Field(text, 'Words or their parts, in any order.') @IsOptional() @MaxLength(255) q?: string;
}
