import { IsOptional, Matches, Min } from 'class-validator';
import type { Day } from '../domain/calendar.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { decimal, integer } from '../http/input/number-forms.js';
import { choice, flag, identifier, lowerCase, reference } from '../http/input/text-forms.js';
import { TAX_CASES } from '../domain/invoice.js';
import { VAT_BASES, type Basis } from '../domain/tax/counting/taxable.js';

const FORMATS = ['json', 'csv', 'xlsx'] as const;
const IsHash = () => Matches(/^[0-9a-f]{64}$/, { message: 'Must be 64 hexadecimal digits.' });

export class RangeQuery {
  @Field(day, 'The first day, inclusive.') @IsOptional() from?: Day;
  @Field(day, 'The last day, inclusive.') @IsOptional() to?: Day;
  @Field(integer, 'Only documents after this position.') @IsOptional() @Min(0) afterPosition?: number;
  @Field(integer, 'Only documents up to this position.') @IsOptional() @Min(0) throughPosition?: number;
}

export class ReportQuery extends RangeQuery {
  @Field(choice(FORMATS), { default: 'json' }) format?: (typeof FORMATS)[number];
  @Field(integer, 'JSON only: lists at most this many rows. `count` and `totals` still cover all.')
  @IsOptional()
  @Min(0)
  limit?: number;
}

export class TaxReportQuery extends ReportQuery {
  @Field(choice(VAT_BASES), 'Default: the setting `vatBasis`.') @IsOptional() basis?: Basis;
}

/** Each field keeps only the rows that have this value. */
export class VatDetailsQuery extends TaxReportQuery {
  @Field(choice([...TAX_CASES, 'overstated'])) @IsOptional() taxCase?: string;
  @Field(decimal(2)) @IsOptional() vatRatePercent?: number;
  @Field(identifier, '`DE`, except for OSS.') @IsOptional() country?: string;
  @Field(identifier, 'Of the EC sales list.') @IsOptional() vatId?: string;
  @Field(reference, 'The Kennzahl.') @IsOptional() returnLine?: string;
}

export class OpenItemsQuery extends ReportQuery {
  @Field(day, 'The day at whose end the items were open. Default: today.') @IsOptional() asOf?: Day;
}

export class DatevDocumentsQuery extends RangeQuery {
  @Field(integer, 'The number of a recorded export, to get exactly its documents again.')
  @IsOptional()
  @Min(1)
  export?: number;
}

export const DATEV_CONTENTS = ['sales', 'payments'] as const;
export type DatevContent = (typeof DATEV_CONTENTS)[number];

const IsContent = () =>
  Field(choice(DATEV_CONTENTS), { default: 'sales', description: '`sales` is revenue and VAT, `payments` the money.' });

export class DatevPendingQuery extends RangeQuery {
  @IsContent() content?: DatevContent;
}

export class DatevQuery extends DatevDocumentsQuery {
  @IsContent() content?: DatevContent;
  @Field(flag, { default: false, description: 'Leave out what a recorded export has handed out.' }) onlyNew?: boolean;
}

/** A range is accepted, as everywhere here, but a chain is always checked whole. */
export class VerifyQuery extends RangeQuery {
  @Field(integer, 'Of an earlier head.') @IsOptional() @Min(0) position?: number;
  @Field(lowerCase, 'Of an earlier head.') @IsOptional() @IsHash() hash?: string;
  @Field(integer, 'Of an earlier head.') @IsOptional() @Min(0) paymentPosition?: number;
  @Field(lowerCase, 'Of an earlier head.') @IsOptional() @IsHash() paymentHash?: string;
}
