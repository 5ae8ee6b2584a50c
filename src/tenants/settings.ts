import type { Day } from '../domain/calendar.js';
import type { DraftContext } from '../domain/invoice-request.js';
import type { LanguageChoice } from '../domain/language.js';
import type { Seller } from '../domain/party.js';
import type { Basis } from '../domain/tax/counting/taxable.js';
import { ReferenceRates } from '../domain/tax/exchange-rates.js';
import type { VatSettings } from '../domain/tax/vat-settings.js';
import type { DatevSettingsDto } from './datev-settings.dto.js';
import type { ReminderSettingsDto } from './reminder-settings.dto.js';

export interface EmailSettings {
  /** Sealed by the `SecretBox`, since it can hold a password. */
  sealedSmtpUrl: string;
  from: string;
  bcc?: string;
  automatic: boolean;
}

export interface Settings extends VatSettings {
  seller: Seller;
  timeZone: string;
  paymentTermsDays?: number;
  language: LanguageChoice;
  vatBasis: Basis;
  reminders?: ReminderSettingsDto;
  datev?: DatevSettingsDto;
  email?: EmailSettings;
}

/** The settings without their secrets. */
export interface SettingsAnswer extends Omit<Settings, 'email'> {
  email?: Omit<EmailSettings, 'sealedSmtpUrl'>;
}

export const DEFAULT_SETTINGS = { timeZone: 'Europe/Berlin', language: 'auto', vatBasis: 'supply' } as const;

export function withoutSecrets({ email, ...settings }: Settings): SettingsAnswer {
  return email ? { ...settings, email: { from: email.from, bcc: email.bcc, automatic: email.automatic } } : settings;
}

/** The same for every tenant. `ExchangeRates` keeps them filled, so that drafting never has to wait. */
export const ECB_RATES = new ReferenceRates();

export function draftContextOf({ mode, settings }: { mode: string; settings: Settings }, today: Day): DraftContext {
  const { seller, language, paymentTermsDays, supplies, vatClasses, vatRates } = settings;
  return {
    today,
    seller,
    sandbox: mode === 'sandbox',
    language,
    paymentTermsDays,
    supplies,
    vatClasses,
    vatRates,
    referenceRates: ECB_RATES,
    cashBasis: settings.vatBasis === 'payment',
  };
}
