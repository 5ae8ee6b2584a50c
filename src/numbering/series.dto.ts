import { IsOptional, Matches, Max, MaxLength, Min } from 'class-validator';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { integer } from '../http/input/number-forms.js';
import { derived, lowerCase } from '../http/input/text-forms.js';

export class SeriesNameDto {
  @Field(lowerCase)
  @Matches(/^[a-z0-9][a-z0-9_-]{0,39}$/, { message: 'Must be up to 40 letters, digits, hyphens and underscores.' })
  name!: string;
}

export class SeriesStartDto {
  @Field(integer, 'Needed if the pattern has a year.') @IsOptional() @Min(2000) @Max(2099) year?: number;
  @Field(integer) @Min(1) @Max(1e12) nextNumber!: number;
}

export class SeriesDto {
  @Field(derived((pattern) => pattern.replace(/\{[yn:\d]+\}/gi, (token) => token.toUpperCase())), {
    example: 'SHOP-{YY}-{N:5}',
  })
  @MaxLength(60)
  pattern!: string;

  @Field(object(SeriesStartDto), 'Where to go on after an earlier tool.') @IsOptional() start?: SeriesStartDto;
}
