import type { Day, Period } from '../domain/calendar.js';
import type { Draft, Language } from '../domain/invoice.js';
import { formatDecimal } from '../domain/money.js';
import type { Address } from '../domain/party.js';
import { addressLines } from './address-lines.js';
import { WORDS, type Words } from './words.js';

const NO_BREAK = '\u00A0';
const SEPARATORS = { de: { thousands: '.', point: ',' }, en: { thousands: ',', point: '.' } };
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const COUNTRIES = {
  de: new Intl.DisplayNames('de', { type: 'region' }),
  en: new Intl.DisplayNames('en', { type: 'region' }),
};
/** The two codes of EN 16931 that are not in ISO 3166. */
const POSTAL_COUNTRIES: Record<string, string> = { XI: 'GB', '1A': 'XK' };

/** A quantity or rate without the exponent that JavaScript writes below a millionth. */
export function plainNumber(value: number): string {
  const text = String(value);
  return text.includes('e') ? value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 }) : text;
}

/** A document's words, numbers and dates in its language. Digits are only regrouped, never computed. */
export class Wording {
  readonly words: Words;
  readonly language: Language;
  private readonly currency: string;

  constructor({ language, currency }: Pick<Draft, 'language' | 'currency'>) {
    this.words = WORDS[language];
    this.language = language;
    this.currency = currency;
  }

  money(cents: number, currency = this.currency): string {
    const digits = this.localize(formatDecimal(Math.abs(cents), currency));
    const sign = cents < 0 ? '-' : '';
    if (this.language === 'de') return `${sign}${digits}${NO_BREAK}${currency === 'EUR' ? '€' : currency}`;
    return currency === 'EUR' ? `${sign}€${digits}` : `${sign}${currency}${NO_BREAK}${digits}`;
  }

  number(value: number): string {
    return this.localize(plainNumber(value));
  }

  percent(value: number): string {
    return this.number(value) + (this.language === 'de' ? `${NO_BREAK}%` : '%');
  }

  /** English names the month, since 05/02 is read differently in Britain and America. */
  day(day: Day): string {
    const [year, month, date] = day.split('-');
    if (this.language === 'de') return `${date}.${month}.${year}`;
    return [Number(date), MONTHS[Number(month) - 1], year].join(NO_BREAK);
  }

  period({ from, to }: Period): string {
    return `${this.day(from)} – ${this.day(to)}`;
  }

  country(code: string): string {
    return COUNTRIES[this.language].of(POSTAL_COUNTRIES[code] ?? code) ?? code;
  }

  /** The country is named only where it is not the seller's. */
  address(address: Address): string[] {
    const lines = addressLines(address);
    return address.country === 'DE' ? lines : [...lines, this.country(address.country).toUpperCase()];
  }

  private localize(decimal: string): string {
    const { thousands, point } = SEPARATORS[this.language];
    const at = decimal.indexOf('.');
    const whole = at < 0 ? decimal : decimal.slice(0, at);
    const grouped = whole.length > 3 ? whole.replace(/\B(?=(\d{3})+$)/g, thousands) : whole;
    return at < 0 ? grouped : grouped + point + decimal.slice(at + 1);
  }
}
