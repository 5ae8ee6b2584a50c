import { COUNTRY_CODES, VAT_ID_PREFIXES } from '../../domain/codes.js';
import type { Form } from './reading.js';
import { code, identifier } from './text-forms.js';

export const country = code(COUNTRY_CODES, 'a country code of ISO 3166-1, such as DE or GB');

export const vatId: Form<string> = {
  read(value, reading) {
    const id = identifier.read(value, reading);
    if (id === undefined) return undefined;
    if (id.startsWith('GR')) return reading.refuse('A Greek VAT ID begins with EL.');
    if (id.startsWith('DE') && !/^DE\d{9}$/.test(id)) return reading.refuse('A German VAT ID is DE and nine digits.');
    if (VAT_ID_PREFIXES.has(id.slice(0, 2)) && /^[A-Z]{2}[A-Z0-9+*]{2,18}$/.test(id)) return id;
    return reading.refuse('Must be a VAT ID with its country prefix, such as DE123456789.');
  },
  schema: { type: 'string' },
};
