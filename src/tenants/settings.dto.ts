import { IsEmail, IsOptional, Matches, Max, MaxLength, Min } from 'class-validator';
import { SUPPLIES, type Supply } from '../domain/invoice.js';
import { LANGUAGE_CHOICES, type LanguageChoice } from '../domain/language.js';
import { VAT_BASES } from '../domain/tax/counting/taxable.js';
import { Field } from '../http/input/field.js';
import { object } from '../http/input/nested-forms.js';
import { integer } from '../http/input/number-forms.js';
import * as form from '../http/input/text-forms.js';
import { DatevSettingsDto } from './datev-settings.dto.js';
import { ReminderSettingsDto } from './reminder-settings.dto.js';
import { SellerDto } from './seller.dto.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';
import { vatClasses, vatRates } from './vat-settings.dto.js';

export class EmailSettingsDto {
  @Field(form.secret, 'Such as smtps://user:password@mail.example.com:465. It is never read back.')
  @MaxLength(1000)
  @Matches(/^smtps?:\/\/\S+$/i, { message: 'Must begin with smtp:// or smtps://, and hold no space.' })
  smtpUrl!: string;

  @Field(form.text) @MaxLength(300) @IsEmail({ allow_display_name: true }) from!: string;
  @Field(form.text) @IsOptional() @IsEmail() bcc?: string;
  @Field(form.flag, { default: false, description: 'Mail every new document to its recipient.' }) automatic?: boolean;
}

export class SettingsDto {
  @Field(object(SellerDto)) seller!: SellerDto;
  @Field(form.timeZone, { default: DEFAULT_SETTINGS.timeZone }) timeZone?: string;
  @Field(integer, { example: 14 }) @IsOptional() @Min(0) @Max(365) paymentTermsDays?: number;
  @Field(form.choice(LANGUAGE_CHOICES), { default: DEFAULT_SETTINGS.language }) language?: LanguageChoice;
  @Field(form.choice(VAT_BASES), { default: DEFAULT_SETTINGS.vatBasis }) vatBasis?: Settings['vatBasis'];
  @Field(form.choice(SUPPLIES), 'What a line supplies, unless it says so itself.') @IsOptional() supplies?: Supply;
  @Field(vatClasses, 'By name and country: a rate, `standard` or `reduced`.')
  @IsOptional()
  vatClasses?: Settings['vatClasses'];
  @Field(vatRates, 'Rows that add to or override the table of rates.') @IsOptional() vatRates?: Settings['vatRates'];
  @Field(object(ReminderSettingsDto)) @IsOptional() reminders?: ReminderSettingsDto;
  @Field(object(DatevSettingsDto)) @IsOptional() datev?: DatevSettingsDto;
  @Field(object(EmailSettingsDto)) @IsOptional() email?: EmailSettingsDto;
}
