import { Wording } from '../../documents/wording.js';
import type { Day } from '../../domain/calendar.js';
import type { Language } from '../../domain/invoice.js';

const STORED = 'einmal.language';

export function language(): Language {
  return (localStorage.getItem(STORED) ?? navigator.language).startsWith('de') ? 'de' : 'en';
}

export function switchLanguage(): void {
  localStorage.setItem(STORED, language() === 'de' ? 'en' : 'de');
}

/** Every text stands where it is used, in both languages, so that neither can be forgotten. */
export const t = (german: string, english: string) => (language() === 'de' ? german : english);

/** Amounts, days and the documents' own words are written as on the documents. */
export const wording = () => new Wording({ language: language(), currency: 'EUR' });

export const money = (cents: number, currency?: string) => wording().money(cents, currency);
export const day = (value: Day) => wording().day(value);
export const count = (value: number) => wording().number(value);
export const locale = () => t('de-DE', 'en-GB');

export function documentCount(value: number): string {
  return `${count(value)} ${value === 1 ? t('Beleg', 'document') : t('Belege', 'documents')}`;
}

export function moment(instant: string, timeZone: string): string {
  return new Date(instant).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short', timeZone });
}
