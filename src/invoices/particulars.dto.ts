import { IsOptional, MaxLength } from 'class-validator';
import type { AdjustmentParticulars, LineParticulars, Particulars } from '../domain/particulars.js';
import { Field } from '../http/input/field.js';
import { metadata } from '../http/input/nested-forms.js';
import { multilineText, reference, text } from '../http/input/text-forms.js';
import { KeyedDto } from '../idempotency/key.js';

export class ParticularsDto extends KeyedDto implements Particulars {
  @Field(reference, 'The Leitweg-ID, for authorities.') @IsOptional() @MaxLength(100) buyerReference?: string;
  @Field(reference) @IsOptional() @MaxLength(100) orderReference?: string;
  @Field(multilineText) @IsOptional() @MaxLength(4000) note?: string;
  @Field(metadata) @IsOptional() metadata?: Record<string, string>;
}

export class LineParticularsDto implements LineParticulars {
  @Field(multilineText) @IsOptional() @MaxLength(2000) description?: string;
  @Field(reference) @IsOptional() @MaxLength(100) sku?: string;
}

export class AdjustmentParticularsDto implements AdjustmentParticulars {
  @Field(text) @MaxLength(200) reason!: string;
}
