import { IsOptional, Max, MaxLength, Min } from 'class-validator';
import { PAYMENT_METHODS, type PaymentMethod } from '../domain/invoice.js';
import { Field, type Dto } from '../http/input/field.js';
import { list, object } from '../http/input/nested-forms.js';
import { integer } from '../http/input/number-forms.js';
import type { Form } from '../http/input/reading.js';
import { choice, flag, lowerCase, reference } from '../http/input/text-forms.js';
import { DATEV_ACCOUNTS, REVENUE_ACCOUNTS, type AccountKey, type RevenueAccountKey } from './datev-accounts.js';

function digits(most: number): Form<string> {
  const pattern = new RegExp(`^\\d{1,${most}}$`);
  return {
    read(value, reading) {
      const written = reference.read(value, reading)?.replaceAll(' ', '');
      return written === undefined || pattern.test(written) ? written : reading.refuse(`Must be 1 to ${most} digits.`);
    },
    schema: { type: 'string', pattern: pattern.source },
  };
}

/** `07-01`, `2026-07-01`, `1.7.`, `01.07.2026`, or the month alone. */
const dayOfYear: Form<string> = {
  read(value, reading) {
    const written = String(value).trim();
    const { month = '', day = '1' } =
      (
        /^(?:\d{4}-|--)?(?<month>\d\d)-(?<day>\d\d)$/.exec(written) ??
        /^(?<day>\d\d?)\. ?(?<month>\d\d?)(?:\. ?(?:\d{4})?)?$/.exec(written) ??
        /^(?<month>\d\d?)$/.exec(written)
      )?.groups ?? {};
    const monthAndDay = `${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    // 2001 had no 29 February, on which no year can always begin.
    const exists = new Date(`2001-${monthAndDay}`).getUTCDate() === Number(day);
    return exists ? monthAndDay : reading.refuse('Write the first day of the fiscal year as 07-01 or 01.07.');
  },
  schema: { type: 'string', pattern: '^\\d\\d-\\d\\d$' },
};

function declareOptional(dto: Dto, names: readonly string[], form: Form): void {
  for (const name of names) {
    Field(form)(dto.prototype, name);
    IsOptional()(dto.prototype, name);
  }
}

class DatevAccountsDto {}
declareOptional(DatevAccountsDto, ['debtor', ...PAYMENT_METHODS, ...Object.keys(DATEV_ACCOUNTS)], digits(9));

class DatevTaxKeysDto {}
declareOptional(DatevTaxKeysDto, Object.keys(REVENUE_ACCOUNTS), digits(4));

class ClearingAccountDto {
  @Field(lowerCase, { example: 'paypal' }) @MaxLength(50) provider!: string;
  @Field(digits(9), { example: '1203' }) account!: string;
}

export class DatevSettingsDto {
  @Field(integer) @IsOptional() @Min(1001) @Max(9_999_999) adviserNumber?: number;
  @Field(integer) @IsOptional() @Min(1) @Max(99_999) clientNumber?: number;
  @Field(choice(['SKR03', 'SKR04']), { default: 'SKR03' }) chart?: 'SKR03' | 'SKR04';
  @Field(dayOfYear, { default: '01-01', description: 'Month and day.' }) fiscalYearStart?: string;
  @Field(integer, { default: 4, description: 'Sachkontenlänge.' }) @Min(4) @Max(8) accountLength?: number;

  @Field(object(DatevAccountsDto), 'The debtor, a debtor by payment method, and general ledger accounts by purpose.')
  @IsOptional()
  accounts?: Partial<Record<'debtor' | PaymentMethod | AccountKey, string>>;

  @Field(object(DatevTaxKeysDto), 'BU-Schlüssel, for revenue accounts that do not apply their VAT by themselves.')
  @IsOptional()
  taxKeys?: Partial<Record<RevenueAccountKey, string>>;

  @Field(list(object(ClearingAccountDto), 50), 'An account of its own for a payment provider.')
  @IsOptional()
  clearingAccounts?: ClearingAccountDto[];

  @Field(choice(['collective', 'perCustomer']), 'Default: `collective`.')
  @IsOptional()
  debtors?: 'collective' | 'perCustomer';

  @Field(flag, "False leaves out the bank account's rows, for an adviser who imports the bank. Default: true.")
  @IsOptional()
  bankPayments?: boolean;

  @Field(choice(['exempt', 'reverseCharge']), "The VAT on a payment provider's fees. Default: `exempt`.")
  @IsOptional()
  providerFees?: 'exempt' | 'reverseCharge';
}
