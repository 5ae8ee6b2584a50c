import { ArrayMinSize, IsOptional, Matches, Max, MaxLength, Min } from 'class-validator';
import type { Day } from '../domain/calendar.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { list, object } from '../http/input/nested-forms.js';
import { cents, decimal, integer } from '../http/input/number-forms.js';
import { flag, multilineText } from '../http/input/text-forms.js';

export const DEFAULT_PAY_WITHIN_DAYS = 7;

export class ReminderLevelDto {
  @Field(integer, { example: 7, description: 'From the due date for the first level, else from the reminder before.' })
  @Min(1)
  @Max(365)
  afterDays!: number;

  @Field(integer, { default: DEFAULT_PAY_WITHIN_DAYS }) @Min(1) @Max(90) payWithinDays?: number;

  @Field(cents, { default: 0, description: 'Print and postage. Charged only once the buyer is in default.' })
  @Min(0)
  @Max(1000)
  feeCents?: number;

  @Field(flag, { default: false, description: 'Ask for default interest (§ 288 BGB).' }) interest?: boolean;
  @Field(flag, { default: false, description: 'Ask a business for 40 EUR (§ 288 Abs. 5 BGB).' }) flatFee?: boolean;
  @Field(multilineText, 'In place of the opening words.') @IsOptional() @MaxLength(2000) text?: string;
}

export class BaseRateDto {
  @Field(day, { example: '2027-01-01' })
  @Matches(/-0[17]-01$/, { message: 'Must be 1 January or 1 July, when the base rate changes.' })
  from!: Day;

  @Field(decimal(2)) @Min(-5) @Max(20) percent!: number;
}

export class ReminderSettingsDto {
  @Field(flag, { default: false, description: 'Mail the reminders that are due.' }) automatic?: boolean;

  @Field(list(object(ReminderLevelDto), 5), 'Three, after 7, 14 and 14 days, unless given.')
  @IsOptional()
  @ArrayMinSize(1, { message: 'Needs a level.' })
  levels?: ReminderLevelDto[];

  @Field(list(object(BaseRateDto), 100), "The Bundesbank's base rate (§ 247 BGB), each for one half-year.")
  @IsOptional()
  baseRates?: BaseRateDto[];
}
