import { IsOptional, MaxLength } from 'class-validator';
import type { Identifier } from '../domain/party.js';
import { ADDRESS_SCHEMES, IDENTIFIER_SCHEMES } from '../domain/scheme-codes.js';
import { Field } from '../http/input/field.js';
import { code, reference } from '../http/input/text-forms.js';

export const identifierScheme = code(IDENTIFIER_SCHEMES, 'a code of ISO 6523, such as 0088 (GLN) or 0060 (D-U-N-S)');
const addressScheme = code(ADDRESS_SCHEMES, 'an EAS code, such as 0204 (Leitweg-ID), 9930 (VAT ID) or EM (e-mail)');

export class IdentifierDto implements Identifier {
  @Field(identifierScheme) @IsOptional() scheme?: string;
  @Field(reference) @MaxLength(100) id!: string;
}

export class ElectronicAddressDto implements Identifier {
  @Field(addressScheme) scheme!: string;
  @Field(reference) @MaxLength(254) id!: string;
}
