import { IsEmail, IsOptional, MaxLength } from 'class-validator';
import { Field } from '../http/input/field.js';
import { country, vatId } from '../http/input/party-forms.js';
import { postcode, reference, text } from '../http/input/text-forms.js';

export class AddressDto {
  @Field(text, { example: 'Erika Muster' }) @IsOptional() @MaxLength(200) name?: string;
  @Field(text, { example: 'Heidestraße 17' }) @IsOptional() @MaxLength(100) street?: string;
  @Field(text) @IsOptional() @MaxLength(100) street2?: string;
  @Field(postcode, { example: '51147' }) @IsOptional() @MaxLength(20) postcode?: string;
  @Field(text, { example: 'Köln' }) @IsOptional() @MaxLength(100) city?: string;
  @Field(country, { default: 'DE' }) country?: string;
}

export class RecipientDto extends AddressDto {
  @Field(text) @IsOptional() @IsEmail() email?: string;
  @Field(vatId) @IsOptional() vatId?: string;
  @Field(reference) @IsOptional() @MaxLength(64) customerNumber?: string;
}
