import { Controller, Get, Post } from '@nestjs/common';
import { IsOptional, MaxLength } from 'class-validator';
import { dayIn, type Day } from '../domain/calendar.js';
import type { Region } from '../domain/tax/places.js';
import { RATED_PLACES, RATES_CHECKED_ON, ratesOn } from '../domain/tax/rates.js';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../http/endpoint.js';
import { day } from '../http/input/day-form.js';
import { Field } from '../http/input/field.js';
import { BodyInput, QueryInput } from '../http/input/input.js';
import { vatId } from '../http/input/party-forms.js';
import { text } from '../http/input/text-forms.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { checkOf, type VatIdCheck } from './bzst/vat-id-check.entity.js';
import { SELLER_VAT_ID_REJECTED, VatIdChecks, type Buyer } from './bzst/vat-id-checks.js';

class VatRatesQueryDto {
  @Field(day, 'The day of supply. Today, unless given.') @IsOptional() date?: Day;
}

class VatIdCheckDto implements Buyer {
  @Field(vatId, { example: 'ATU13585627' }) vatId!: string;
  @Field(text, 'With `city`, the BZSt also compares these.') @IsOptional() @MaxLength(200) name?: string;
  @Field(text) @IsOptional() @MaxLength(100) city?: string;
}

export interface VatRatesAnswer {
  date: Day;
  /** When the built-in table last agreed with the European Commission's database. */
  checkedOn: Day;
  data: { country: string; region?: Region; standard: number; reduced: number[] }[];
}

export interface VatIdCheckAnswer extends VatIdCheck {
  vatId: string;
}

@Controller('v1')
export class VatController {
  constructor(
    private readonly tenants: TenantsService,
    private readonly checks: VatIdChecks,
  ) {}

  @Get('vat-rates')
  @Endpoint({
    summary: "List the EU's VAT rates on a day, with the setting `vatRates` laid over them",
    access: ROLES,
    query: VatRatesQueryDto,
    answer: 'VatRatesAnswer',
  })
  async rates(@CurrentCaller() caller: Caller, @QueryInput() query: VatRatesQueryDto): Promise<VatRatesAnswer> {
    const { vatRates } = (await this.tenants.get(caller.tenantId)).settings;
    const date = query.date ?? dayIn(caller.timeZone, Date.now());
    const data = RATED_PLACES.flatMap((place) => {
      const rates = ratesOn(place, date, vatRates);
      return rates ? { ...place, ...rates } : [];
    });
    return { date, checkedOn: RATES_CHECKED_ON, data };
  }

  @Post('vat-id-checks')
  @Endpoint({
    summary: "Have the BZSt confirm a buyer's VAT ID now, as for a checkout",
    access: ISSUERS,
    body: VatIdCheckDto,
    repeatable: true,
    answer: 'VatIdCheckAnswer',
    problems: { 422: ['RULE_VIOLATION', SELLER_VAT_ID_REJECTED], 503: ['VAT_CHECK_UNAVAILABLE'] },
  })
  async check(@CurrentCaller() { tenantId }: Caller, @BodyInput() buyer: VatIdCheckDto): Promise<VatIdCheckAnswer> {
    return { vatId: buyer.vatId, ...checkOf(await this.checks.check(tenantId, buyer)) };
  }
}
