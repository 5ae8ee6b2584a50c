import { IsBIC, IsEmail, IsIBAN, IsOptional, Matches, MaxLength } from 'class-validator';
import { Field } from '../http/input/field.js';
import { country, vatId } from '../http/input/party-forms.js';
import * as form from '../http/input/text-forms.js';

export class SellerDto {
  @Field(form.text, { example: 'Beispiel GmbH' }) @MaxLength(200) name!: string;
  @Field(form.text, { example: 'Musterweg 1' }) @MaxLength(100) street!: string;
  @Field(form.text) @IsOptional() @MaxLength(100) street2?: string;
  @Field(form.postcode, { example: '10115' }) @MaxLength(20) postcode!: string;
  @Field(form.text, { example: 'Berlin' }) @MaxLength(100) city!: string;
  @Field(country, { default: 'DE' }) country?: string;
  @Field(vatId, { example: 'DE123456789' }) @IsOptional() vatId?: string;
  @Field(form.reference) @IsOptional() @MaxLength(30) taxNumber?: string;
  @Field(form.text) @IsOptional() @IsEmail() email?: string;
  @Field(form.text) @IsOptional() @MaxLength(40) phone?: string;
  @Field(form.text) @IsOptional() @MaxLength(200) contactName?: string;
  @Field(form.identifier) @IsOptional() @IsIBAN() iban?: string;
  @Field(form.identifier) @IsOptional() @IsBIC() bic?: string;
  @Field(form.multilineText) @IsOptional() @MaxLength(500) legalNotice?: string;
  @Field(form.flag, { default: false, description: 'Kleinunternehmer, § 19 UStG.' }) smallBusiness?: boolean;
  @Field(form.flag, { default: false, description: 'Takes part in the One Stop Shop.' }) oss?: boolean;

  @Field(form.derived((color) => color.replace(/^#?/, '#').toUpperCase()))
  @IsOptional()
  @Matches(/^#[0-9A-F]{6}$/, { message: 'Must be a colour such as #1F4E79.' })
  accentColor?: string;

  @Field(form.secret, 'A PNG or JPEG as a data URL. Answers name it by `logoSha256`.')
  @IsOptional()
  @Matches(/^data:image\/(png|jpe?g);base64,/i, { message: 'Must be a data URL: data:image/png;base64,…' })
  logo?: string;

  @Field(form.lowerCase, 'A logo that was stored earlier.') @IsOptional() @MaxLength(64) logoSha256?: string;
}
