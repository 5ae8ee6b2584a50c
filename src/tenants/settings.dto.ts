import { IsBIC, IsEmail, IsIBAN, IsOptional, Matches, Max, MaxLength, Min } from 'class-validator';
import { LANGUAGES, type Language } from '../domain/invoice.js';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { integer } from '../http/input/number-forms.js';
import { country, vatId } from '../http/input/party-forms.js';
import * as form from '../http/input/text-forms.js';
import { DatevSettingsDto } from './datev-settings.dto.js';
import { DEFAULT_SETTINGS, VAT_BASES, type Settings } from './settings.js';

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

export class EmailSettingsDto {
  @Field(form.secret, 'Such as smtps://user:password@mail.example.com:465. It is never read back.')
  @MaxLength(1000)
  @Matches(/^smtps?:\/\/\S+$/i, { message: 'Must begin with smtp:// or smtps://, and hold no space.' })
  smtpUrl!: string;

  @Field(form.text) @MaxLength(300) @IsEmail({ allow_display_name: true }) from!: string;
  @Field(form.text) @IsOptional() @IsEmail() bcc?: string;
  @Field(form.flag, { default: false, description: 'Mail every new document to its recipient.' }) automatic?: boolean;
}

export class SettingsDto {
  @Field(object(SellerDto)) seller!: SellerDto;
  @Field(form.timeZone, { default: DEFAULT_SETTINGS.timeZone }) timeZone?: string;
  @Field(integer, { example: 14 }) @IsOptional() @Min(0) @Max(365) paymentTermsDays?: number;
  @Field(form.choice(LANGUAGES), { default: DEFAULT_SETTINGS.language }) language?: Language;
  @Field(form.choice(VAT_BASES), { default: DEFAULT_SETTINGS.vatBasis }) vatBasis?: Settings['vatBasis'];
  @Field(object(DatevSettingsDto)) @IsOptional() datev?: DatevSettingsDto;
  @Field(object(EmailSettingsDto)) @IsOptional() email?: EmailSettingsDto;
}
