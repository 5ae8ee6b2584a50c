import { IsOptional, Matches, MaxLength } from 'class-validator';
import type { Day } from '../domain/calendar.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { choice, text } from '../http/input/text-forms.js';
import { InvoiceDto } from '../invoices/invoice.dto.js';
import { INTERVALS, type Interval } from './periods.js';

export class ScheduleNameDto {
  @Field(text) @MaxLength(100) @Matches(/^[^:/]+$/, { message: 'May hold no colon and no slash.' }) name!: string;
}

export class SchedulePeriodDto extends ScheduleNameDto {
  @Field(day) from!: Day;
}

export class ScheduleDto {
  @Field(choice(INTERVALS), { example: 'month' }) every!: Interval;
  @Field(day, { example: '2027-01-01', description: 'The first day of the first period.' }) startsOn!: Day;
  @Field(day, 'The last day on which a period may begin.') @IsOptional() endsOn?: Day;
  @Field(object(InvoiceDto), 'Without keys, dates and payments.') invoice!: InvoiceDto;
}
