import type { Language } from '../invoice.js';

/** The names of the lines that a correction adds by itself. */
export const WORDING = {
  de: {
    reduction: (what: string) => `Minderung: ${what}`,
    invoice: (number: string) => `Rechnung ${number}`,
    rounding: 'Rundungsausgleich',
    alreadyCredited: 'Abzüglich früherer Rechnungskorrekturen',
  },
  en: {
    reduction: (what: string) => `Reduction: ${what}`,
    invoice: (number: string) => `invoice ${number}`,
    rounding: 'Rounding adjustment',
    alreadyCredited: 'Less earlier credit notes',
  },
} satisfies Record<Language, unknown>;
