import { ADDRESS_COUNTRIES } from '../../domain/codes.js';
import { GERMAN_VAT_ID, vatIdFault } from '../../domain/vat-id-form.js';
import type { Form } from './reading.js';
import { code, identifier } from './text-forms.js';

export const country = code(ADDRESS_COUNTRIES, 'a country code of ISO 3166-1, such as DE or GB');

/** A VAT ID, or whatever number a country outside the EU gives its taxpayers. */
export const taxId: Form<string> = {
  read(value, reading) {
    const id = identifier.read(Number.isSafeInteger(value) ? String(value) : value, reading);
    if (id === undefined) return undefined;
    if (/^GR\d+$/.test(id)) return reading.refuse('A Greek VAT ID begins with EL.');
    if (/^DE\d+$/.test(id) && id.length !== 11) return reading.refuse(GERMAN_VAT_ID);
    if (/^[\p{L}\d+*/&]{4,30}$/u.test(id) && /\d/.test(id)) return id;
    return reading.refuse('Must be a VAT ID such as DE123456789, or outside the EU a tax number.');
  },
  schema: { type: 'string' },
};

export const vatId: Form<string> = {
  read(value, reading) {
    const id = taxId.read(value, reading);
    const fault = id && vatIdFault(id);
    return fault ? reading.refuse(fault) : id;
  },
  schema: { type: 'string' },
};

/** SEPA's identifier of a creditor. Its check digits leave out the three characters of the business code. */
export const creditorId: Form<string> = {
  read(value, reading) {
    const id = identifier.read(value, reading);
    if (id === undefined) return undefined;
    const [, head, national] = /^([A-Z]{2}\d\d)[A-Z\d]{3}([A-Z\d]{1,28})$/.exec(id) ?? [];
    if (!head) return reading.refuse('Must be a creditor identifier such as DE98ZZZ09999999999.');
    const digits = `${national}${head}`.replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
    return BigInt(digits) % 97n === 1n ? id : reading.refuse('Its check digits are wrong. Is there a typing error?');
  },
  schema: { type: 'string' },
};
