import { ArrayMinSize, IsOptional, Matches, Max, MaxLength, Min } from 'class-validator';
import type { Day } from '../../domain/calendar.js';
import { TAX_CASES, VAT_CATEGORIES, type TaxCase, type VatCategory } from '../../domain/invoice.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { list, object } from '../../http/input/nested-forms.js';
import { decimal, integer } from '../../http/input/number-forms.js';
import { choice, secret, text } from '../../http/input/text-forms.js';
import { faulty } from '../../http/problem.js';
import type { Vat } from '../mapping/vat.js';

export const DEFAULTS = { supplies: 'services', graceSeconds: 600 } as const;

export class VatDto {
  @Field(choice(VAT_CATEGORIES), { default: 'S' }) vatCategory?: VatCategory;
  @Field(decimal(2), { example: 19 }) @IsOptional() @Min(0) @Max(27) vatRatePercent?: number;
  @Field(choice(TAX_CASES)) @IsOptional() taxCase?: TaxCase;
  @Field(text) @IsOptional() @MaxLength(500) exemptionReason?: string;
}

export class ConnectionDto {
  @Field(secret, 'A restricted key that may read. Required the first time; left out later, it stays.')
  @IsOptional()
  @Matches(/^[rs]k_[\x21-\x7e]{1,500}$/, { message: 'Must be a restricted key (rk_…) or a secret key (sk_…).' })
  apiKey?: string;

  @Field(list(secret, 5), 'Two while one is being rolled. Required the first time; left out later, they stay.')
  @IsOptional()
  @ArrayMinSize(1, { message: 'Needs a secret.' })
  webhookSecrets?: string[];

  @Field(choice(['stripe', 'shop']), 'The side that decides what is invoiced.') issuer!: 'stripe' | 'shop';
  @Field(day, 'Nothing paid earlier is invoiced. The day of connecting, unless given.') @IsOptional() startsOn?: Day;
  @Field(object(VatDto), 'For sales without tax data.') @IsOptional() defaultVat?: VatDto;
  @Field(choice(['services', 'goods']), { default: DEFAULTS.supplies }) supplies?: 'services' | 'goods';

  @Field(integer, { default: DEFAULTS.graceSeconds, description: 'How long a payment waits before it counts as bare.' })
  @Min(0)
  @Max(86_400)
  graceSeconds?: number;
}

export function checkedVat(given: VatDto | undefined): Vat | undefined {
  if (!given) return undefined;
  const vat = { ...given, vatCategory: given.vatCategory ?? 'S' };
  if ((vat.vatCategory === 'S') === (vat.vatRatePercent ?? 0) > 0) return vat;
  const message =
    'Category "S" needs a rate above 0. A sale without VAT needs the category that says why, and no rate.';
  throw faulty(422, 'RULE_VIOLATION', [{ path: 'defaultVat.vatRatePercent', message }]);
}
