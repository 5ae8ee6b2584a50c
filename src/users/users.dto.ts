import { applyDecorators } from '@nestjs/common';
import { IsEmail, IsOptional, IsUUID, MaxLength, MinLength, ValidateIf } from 'class-validator';
import { ROLES, type Role } from '../http/endpoint.js';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { choice, lowerCase, secret, text } from '../http/input/text-forms.js';
import { SellerDto } from '../tenants/seller.dto.js';
import { MODES, type Tenant } from '../tenants/tenant.entity.js';

const Email = () => applyDecorators(Field(lowerCase, { example: 'buchhaltung@example.com' }), MaxLength(254));
const Secret = () => applyDecorators(Field(secret), MaxLength(200));
const NewPassword = () => applyDecorators(Secret(), MinLength(10));
const TenantChoice = () =>
  applyDecorators(
    Field(lowerCase, 'For a person in several tenants. The oldest, unless given.'),
    IsOptional(),
    IsUUID(),
  );
const WithoutKey = () => ValidateIf(({ apiKey }: SignInDto) => apiKey === undefined);

export class EmailDto {
  @Email() @IsEmail() email!: string;
}

export class RoleDto {
  @Field(choice(ROLES), { example: 'accountant' }) role!: Role;
}

export class NewUserDto extends RoleDto {
  @Email() @IsEmail() email!: string;
}

export class SignInDto {
  @Email() @WithoutKey() email?: string;
  @Secret() @WithoutKey() password?: string;
  @TenantChoice() tenantId?: string;
  @Field(secret, 'In place of the other fields.') @IsOptional() @MaxLength(200) apiKey?: string;
}

export class PasswordChangeDto {
  @Email() email!: string;
  @Secret() password!: string;
  @NewPassword() newPassword!: string;
  @TenantChoice() tenantId?: string;
}

export class TokenDto {
  @Field(secret, 'What follows `token=` in the link.') @MaxLength(500) token!: string;
}

export class AcceptanceDto extends TokenDto {
  @NewPassword() password!: string;
}

export class SetupDto extends AcceptanceDto {
  @Email() @IsEmail() email!: string;
  @Field(object(SellerDto)) seller!: SellerDto;
  @Field(choice(MODES), { default: 'live', description: 'It can never change.' }) mode?: Tenant['mode'];
  @Field(text, "The tenant's name. The seller's, unless given.") @IsOptional() @MaxLength(200) name?: string;
}
