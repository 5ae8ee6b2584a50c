import { LANGUAGES, type Language } from './invoice.js';
import type { Address } from './party.js';

export const LANGUAGE_CHOICES = [...LANGUAGES, 'auto'] as const;
export type LanguageChoice = (typeof LANGUAGE_CHOICES)[number];

const GERMAN_SPEAKING = new Set(['DE', 'AT', 'CH', 'LI', 'LU']);

export function languageFor(choice: LanguageChoice, recipient: Address): Language {
  if (choice !== 'auto') return choice;
  return GERMAN_SPEAKING.has(recipient.country) ? 'de' : 'en';
}
