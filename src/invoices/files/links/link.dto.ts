import { IsOptional } from 'class-validator';
import { day } from '../../../http/input/day-form.js';
import { Field } from '../../../http/input/field.js';
import type { Form } from '../../../http/input/reading.js';

/** A time with its offset, or a day, which lasts to its end in the tenant's time zone. */
const expiry: Form<string> = {
  read(value, reading) {
    const date = day.read(value, reading);
    if (!date) return undefined;
    const written = String(value).trim();
    const end = written.includes(':')
      ? Date.parse(
          written
            .toUpperCase()
            .replace(/ (?=\d)/, 'T')
            .replace(' ', '')
            .replace(/[+-]\d\d$/, '$&:00'),
        )
      : Temporal.PlainDate.from(date).add({ days: 1 }).toZonedDateTime(reading.timeZone).epochMilliseconds;
    return end > Date.now() ? new Date(end).toISOString() : reading.refuse('It is in the past.');
  },
  schema: { type: 'string', format: 'date-time' },
};

export class LinkDto {
  @Field(expiry, 'A time, or the last day on which it works. Never, unless given.') @IsOptional() expiresAt?: string;
}
