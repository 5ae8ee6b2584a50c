import { recall, remember } from './storage.js';
import { storeOf } from './store.js';

export type Language = 'de' | 'en';

/** A text in both languages, for tables that are written once and read later. */
export type Words = readonly [de: string, en: string];

const preferred = globalThis.navigator.language.startsWith('de') ? 'de' : 'en';

export const language = storeOf<Language>(recall<Language>('language') ?? preferred);

export function switchLanguage(): void {
  language.set(language.get() === 'de' ? 'en' : 'de');
  remember('language', language.get());
}

/** Every text stands in both languages where it is used, so none can be missing. */
export const t = (de: string, en: string) => (language.get() === 'de' ? de : en);

/** The words for a value of the API. One that a later service adds shows as it is. */
export function nameIn(table: Partial<Record<string, Words>>, value: string): string {
  const words = table[value];
  return words ? t(...words) : value;
}
