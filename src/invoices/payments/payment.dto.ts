import { IsOptional, MaxLength } from 'class-validator';
import { SETTLEMENT_METHODS, WRITE_OFF_REASONS, type NewPayment, type WriteOffReason } from '../../domain/account.js';
import type { Day } from '../../domain/calendar.js';
import type { PaymentRequest } from '../../domain/draft-payment.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { cents } from '../../http/input/number-forms.js';
import { choice, flag, lowerCase, reference } from '../../http/input/text-forms.js';
import { KeyedDto } from '../../idempotency/key.js';

export class PaymentDto extends KeyedDto implements PaymentRequest {
  @Field(cents, { example: 5950, description: 'Negative for money paid back.' }) amountCents!: number;
  @Field(choice(SETTLEMENT_METHODS), { example: 'transfer', description: '`writeOff` closes Skonto or a bad debt.' })
  method!: NewPayment['method'];
  @Field(day, 'Today, unless given.') @IsOptional() paidOn?: Day;
  @Field(reference, "A provider's id of it is recorded once.") @IsOptional() @MaxLength(100) reference?: string;
  @Field(lowerCase, 'Who moved the money, such as `paypal`.') @IsOptional() @MaxLength(40) provider?: string;
  @Field(choice(WRITE_OFF_REASONS), "Of a `writeOff`. Up to the invoice's Skonto `cashDiscount`, else `badDebt`.")
  @IsOptional()
  reason?: WriteOffReason;
  @Field(flag, { default: false, description: 'Record it though another invoice has this `reference`.' })
  distinctSale?: boolean;
}
