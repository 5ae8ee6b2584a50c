import { IsOptional, Max, Min } from 'class-validator';
import { Field } from '../http/input/field.js';
import { integer } from '../http/input/number-forms.js';
import { choice } from '../http/input/text-forms.js';

export class DatevSettingsDto {
  @Field(integer) @IsOptional() @Min(1001) @Max(9_999_999) adviserNumber?: number;
  @Field(integer) @IsOptional() @Min(1) @Max(99_999) clientNumber?: number;
  @Field(choice(['SKR03', 'SKR04']), { default: 'SKR03' }) chart?: 'SKR03' | 'SKR04';
}
