import { IsOptional, Max, Min } from 'class-validator';
import type { Day } from '../domain/calendar.js';
import { EU_COUNTRIES } from '../domain/codes.js';
import { REGIONS, type Region } from '../domain/tax/places.js';
import { STANDARD_CLASSES, type OwnRates, type VatClass } from '../domain/tax/vat-settings.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { mergePatch } from '../http/input/merge-patch.js';
import { list, object } from '../http/input/nested-forms.js';
import { decimal } from '../http/input/number-forms.js';
import { isAbsent, isRecord, type Form } from '../http/input/reading.js';
import { choice, code, lowerCase } from '../http/input/text-forms.js';

const MAX_CLASSES = 100;

const vatCountry = code(new Set([...EU_COUNTRIES, 'XI']), 'an EU state, such as AT, or XI for Northern Ireland');

const twoDecimals = decimal(2);
const rate: Form<number> = {
  read(value, reading) {
    const percent = twoDecimals.read(value, reading);
    if (percent === undefined || percent === 0 || (percent >= 0.5 && percent < 100)) return percent;
    return reading.refuse('Must be a rate in percent, such as 19, or 0.');
  },
  schema: { type: 'number' },
};

export class OwnRatesDto implements OwnRates {
  @Field(vatCountry, { example: 'EE' }) country!: string;
  @Field(choice(REGIONS), 'A part of the country that has rates of its own.') @IsOptional() region?: Region;
  @Field(day, { example: '2027-07-01', description: 'The first day of supply that it holds for.' }) from!: Day;
  @Field(rate, 'Unchanged, unless given.') @IsOptional() @Min(1) @Max(99) standard?: number;
  @Field(list(rate, 10), 'All reduced rates. Unchanged, unless given.') @IsOptional() reduced?: number[];
}

export const vatRates = list(object(OwnRatesDto), 200);

/** An object whose names are the user's own. A later spelling of a name is a patch to the earlier one. */
function dictionary<Value>(name: Form<string>, entry: Form<Value>, limit: number): Form<Record<string, Value>> {
  return {
    read(value, reading) {
      if (!isRecord(value)) return reading.refuse('Must be a JSON object.');
      if (Object.keys(value).length > limit) return reading.refuse(`Is over the limit of ${limit} entries.`);
      const entries = new Map<string, Value>();
      for (const [given, content] of Object.entries(value)) {
        reading.path.push(given.slice(0, 100).toWellFormed());
        const key = name.read(given, reading);
        const cleaned = isAbsent(content)
          ? undefined
          : entry.read(mergePatch(key && entries.get(key), content), reading);
        if (key && cleaned !== undefined) entries.set(key, cleaned);
        else if (key) entries.delete(key);
        reading.path.pop();
      }
      return Object.fromEntries(entries);
    },
    schema: { type: 'object', additionalProperties: entry.schema },
  };
}

export const className: Form<string> = {
  read(value, reading) {
    const name = lowerCase.read(value, reading);
    if (name === undefined || /^[\p{L}\p{N}][\p{L}\p{N} _.-]{0,39}$/u.test(name)) return name;
    return reading.refuse('A class is named by up to 40 letters, digits, spaces, dots and dashes.');
  },
  schema: { type: 'string', maxLength: 40 },
};

const rateOrClass: Form<VatClass[string]> = {
  read: (value, reading) =>
    STANDARD_CLASSES.find((name) => name === String(value).trim().toLowerCase()) ?? rate.read(value, reading),
  schema: { oneOf: [rate.schema, { type: 'string', enum: STANDARD_CLASSES }] },
};

export const vatClasses = dictionary(className, dictionary(vatCountry, rateOrClass, 50), MAX_CLASSES);
