import { IsOptional, IsPositive, MaxLength } from 'class-validator';
import type { Day } from '../../domain/calendar.js';
import { SUPPLIES, type Supply } from '../../domain/invoice.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { object } from '../../http/input/nested-forms.js';
import { decimal } from '../../http/input/number-forms.js';
import { choice, flag, text } from '../../http/input/text-forms.js';
import { PageQuery } from '../../http/page.js';
import { RecipientDto } from '../../invoices/party.dto.js';
import { VatDto } from '../connection/connection.dto.js';
import { SALE_STATUSES, type SaleStatus } from '../records/sale-record.entity.js';

export class SalesQuery extends PageQuery {
  @Field(choice(SALE_STATUSES)) @IsOptional() status?: SaleStatus;
}

export class RetryDto {
  @Field(object(RecipientDto), "These fields replace the source's.") @IsOptional() recipient?: RecipientDto;
  @Field(object(VatDto), 'For the lines on which the source charged no tax.') @IsOptional() defaultVat?: VatDto;
  @Field(choice(SUPPLIES), 'What was sold, of what is not shipped.') @IsOptional() supplies?: Supply;
  @Field(decimal(10), 'Units per EUR.') @IsOptional() @IsPositive() exchangeRate?: number;
  @Field(text, "The id or number of the sale's invoice.") @IsOptional() @MaxLength(100) invoiceId?: string;
  @Field(flag, { default: false, description: 'Issue the document though another looks like it.' })
  distinctSale?: boolean;
}

export class SyncDto {
  @Field(day, "The first day to look at. The connection's startsOn, unless given.") @IsOptional() from?: Day;
  @Field(day, 'The last such day. Today, unless given.') @IsOptional() to?: Day;
}
