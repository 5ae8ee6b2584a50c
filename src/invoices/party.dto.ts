import { IsEmail, IsOptional, MaxLength } from 'class-validator';
import type { Recipient } from '../domain/party.js';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { country, taxId } from '../http/input/party-forms.js';
import { flag, postcode, reference, text } from '../http/input/text-forms.js';
import { ElectronicAddressDto, identifierScheme } from '../tenants/identifier.dto.js';

export class AddressDto {
  @Field(text, { example: 'Erika Muster' }) @IsOptional() @MaxLength(200) name?: string;
  @Field(text, { example: 'Heidestraße 17' }) @IsOptional() @MaxLength(100) street?: string;
  @Field(text) @IsOptional() @MaxLength(100) street2?: string;
  @Field(text) @IsOptional() @MaxLength(100) street3?: string;
  @Field(postcode, { example: '51147' }) @IsOptional() @MaxLength(20) postcode?: string;
  @Field(text, { example: 'Köln' }) @IsOptional() @MaxLength(100) city?: string;
  @Field(text, 'A state, province or prefecture.') @IsOptional() @MaxLength(100) region?: string;
  @Field(country, { default: 'DE' }) country?: string;
}

export class ContactDto {
  @Field(text) @IsOptional() @MaxLength(200) name?: string;
  @Field(text) @IsOptional() @MaxLength(40) phone?: string;
  @Field(text) @IsOptional() @IsEmail() email?: string;
}

export class RecipientDto extends AddressDto implements Partial<Recipient> {
  @Field(text) @IsOptional() @IsEmail() email?: string;
  @Field(taxId, 'Outside the EU, any tax number.') @IsOptional() vatId?: string;
  @Field(reference) @IsOptional() @MaxLength(64) customerNumber?: string;
  @Field(flag, 'True with a VAT ID, else false unless sent.') @IsOptional() business?: boolean;
  @Field(text) @IsOptional() @MaxLength(200) tradingName?: string;
  @Field(reference, 'In the commercial register.') @IsOptional() @MaxLength(100) registrationNumber?: string;
  @Field(identifierScheme, 'The register of `registrationNumber`.') @IsOptional() registrationScheme?: string;
  @Field(object(ElectronicAddressDto), '`email`, unless given.') @IsOptional() electronicAddress?: ElectronicAddressDto;
  @Field(object(ContactDto)) @IsOptional() contact?: ContactDto;
}
