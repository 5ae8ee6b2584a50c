import { IsBIC, IsEmail, IsIBAN, IsOptional, Matches, MaxLength } from 'class-validator';
import { Field } from '../http/input/field.js';
import { list, object } from '../http/input/nested-forms.js';
import { country, creditorId, vatId } from '../http/input/party-forms.js';
import * as form from '../http/input/text-forms.js';
import { ElectronicAddressDto, IdentifierDto, identifierScheme } from './identifier.dto.js';

export class BankAccountDto {
  @Field(form.identifier) @IsIBAN() iban!: string;
  @Field(form.identifier) @IsOptional() @IsBIC() bic?: string;
  @Field(form.text) @IsOptional() @MaxLength(200) accountName?: string;
}

export class PayeeDto {
  @Field(form.text) @MaxLength(200) name!: string;
  @Field(form.reference) @IsOptional() @MaxLength(100) id?: string;
}

export class TaxRepresentativeDto {
  @Field(form.text) @MaxLength(200) name!: string;
  @Field(vatId) vatId!: string;
  @Field(form.text) @IsOptional() @MaxLength(100) street?: string;
  @Field(form.postcode) @IsOptional() @MaxLength(20) postcode?: string;
  @Field(form.text) @IsOptional() @MaxLength(100) city?: string;
  @Field(country) country!: string;
}

export class SellerDto {
  @Field(form.text, { example: 'Beispiel GmbH' }) @MaxLength(200) name!: string;
  @Field(form.text, { example: 'Musterweg 1' }) @MaxLength(100) street!: string;
  @Field(form.text) @IsOptional() @MaxLength(100) street2?: string;
  @Field(form.text) @IsOptional() @MaxLength(100) street3?: string;
  @Field(form.postcode, { example: '10115' }) @MaxLength(20) postcode!: string;
  @Field(form.text, { example: 'Berlin' }) @MaxLength(100) city!: string;
  @Field(form.text) @IsOptional() @MaxLength(100) region?: string;
  @Field(country, { default: 'DE' }) country?: string;
  @Field(vatId, { example: 'DE123456789' }) @IsOptional() vatId?: string;
  @Field(form.reference) @IsOptional() @MaxLength(30) taxNumber?: string;
  @Field(form.text) @IsOptional() @IsEmail() email?: string;
  @Field(form.text) @IsOptional() @MaxLength(40) phone?: string;
  @Field(form.text) @IsOptional() @MaxLength(200) contactName?: string;
  @Field(form.identifier) @IsOptional() @IsIBAN() iban?: string;
  @Field(form.identifier) @IsOptional() @IsBIC() bic?: string;
  @Field(form.text, 'The holder, as the bank knows it.') @IsOptional() @MaxLength(200) accountName?: string;
  @Field(list(object(BankAccountDto), 3)) @IsOptional() otherAccounts?: BankAccountDto[];
  @Field(creditorId, 'For SEPA direct debits.') @IsOptional() creditorId?: string;
  @Field(object(PayeeDto), "Who is paid in the seller's place, such as a factor.") @IsOptional() payee?: PayeeDto;
  @Field(form.text) @IsOptional() @MaxLength(200) tradingName?: string;
  @Field(form.reference, 'In the commercial register.') @IsOptional() @MaxLength(100) registrationNumber?: string;
  @Field(identifierScheme, 'The register of `registrationNumber`.') @IsOptional() registrationScheme?: string;
  @Field(list(object(IdentifierDto), 5), 'Such as a GLN.') @IsOptional() identifiers?: IdentifierDto[];
  @Field(object(ElectronicAddressDto), '`email`, unless given.') @IsOptional() electronicAddress?: ElectronicAddressDto;
  @Field(object(TaxRepresentativeDto)) @IsOptional() taxRepresentative?: TaxRepresentativeDto;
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
