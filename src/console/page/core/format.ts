import type { Day } from '../../../domain/calendar.js';
import { minorUnitDigits } from '../../../domain/money.js';
import { t } from './language.js';

export const locale = () => t('de-DE', 'en-GB');

const formats = new Map<string, Intl.NumberFormat>();

export function decimal(value: number, options: Intl.NumberFormatOptions = { maximumFractionDigits: 6 }): string {
  const name = locale() + JSON.stringify(options);
  if (!formats.has(name)) formats.set(name, new Intl.NumberFormat(locale(), options));
  return formats.get(name)!.format(value + 0);
}

export function money(cents: number, currency = 'EUR'): string {
  const digits = minorUnitDigits(currency);
  return decimal(cents / 10 ** digits, { style: 'currency', currency, minimumFractionDigits: digits });
}

export const wholeEuros = (euros: number) =>
  decimal(euros, { style: 'currency', currency: 'EUR', maximumFractionDigits: 0 });

export const percent = (value: number) => decimal(value) + t('\u00a0%', '%');

/** `counted(3, ['Beleg', 'Belege'], ['document', 'documents'])` */
export function counted(count: number, de: [string, string], en: [string, string]): string {
  const form = count === 1 ? 0 : 1;
  return `${decimal(count)} ${t(de[form], en[form])}`;
}

export const documentCount = (count: number) => counted(count, ['Beleg', 'Belege'], ['document', 'documents']);
export const invoiceCount = (count: number) => counted(count, ['Rechnung', 'Rechnungen'], ['invoice', 'invoices']);

export function day(value: Day, options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
  return new Date(value).toLocaleDateString(locale(), { ...options, timeZone: 'UTC' });
}

export function moment(instant: string, timeZone: string): string {
  return new Date(instant).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short', timeZone });
}

export function countryName(code: string): string {
  if (code === 'XI') return t('Nordirland', 'Northern Ireland');
  const region = code === '1A' ? 'XK' : code;
  return /^[A-Z]{2}$/.test(region) ? new Intl.DisplayNames(locale(), { type: 'region' }).of(region)! : code;
}

/** Joins the parts that are there. */
export const joined = (parts: unknown[], separator = ' · ') => parts.filter(Boolean).join(separator);
