import { IsOptional, Max, MaxLength, Min } from 'class-validator';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { integer } from '../http/input/number-forms.js';
import { choice, text } from '../http/input/text-forms.js';
import { SellerDto } from './seller.dto.js';
import { MODES, type Tenant } from './tenant.entity.js';

export class NewTenantDto {
  @Field(text, { example: 'Beispiel Shop' }) @MaxLength(200) name!: string;
  @Field(choice(MODES), { example: 'live', description: 'It can never change.' }) mode!: Tenant['mode'];
  @Field(object(SellerDto)) seller!: SellerDto;
}

export class TenantLimitsDto {
  @Field(integer, { example: 100, description: 'Per instance. `null` lifts the limit.' })
  @IsOptional()
  @Min(1)
  @Max(1_000_000)
  requestsPerSecond?: number;
}

export class AdminKeyDto {
  @Field(text, { default: 'admin' }) @MaxLength(100) name?: string;
  @Field(choice(['admin']), { default: 'admin' }) role?: 'admin';
}
