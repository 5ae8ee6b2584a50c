import { EU_COUNTRIES } from '../../domain/codes.js';
import type { Recipient } from '../../domain/party.js';
import { isBusiness } from '../../domain/tax/classes.js';
import { DEBTOR_COLUMNS } from './debtor-columns.js';
import { extfText } from './extf-text.js';

const LEGAL_FORM = /\b(AG|GbR|GmbH|KG|OHG|SE|UG|e\. ?[KV]\.|eG|Inc|LLC|Ltd)(?!\w)/;

function nameCells(recipient: Recipient): Record<number, string> {
  const { name = recipient.customerNumber ?? '' } = recipient;
  if (isBusiness(recipient) || LEGAL_FORM.test(name)) return { 2: extfText(name, 50), 7: '"2"' };
  const words = name.split(' ');
  return { 4: extfText(words.pop()!, 30), 5: extfText(words.join(' '), 30), 7: '"1"' };
}

/** A line of the master file. Its columns are counted from 1. */
export function debtorRow(account: number, recipient: Recipient): string {
  const { vatId = '', street = '', postcode = '', city = '', country, email = '', customerNumber = '' } = recipient;
  const prefix = vatId.slice(0, 2);
  const cells: Record<number, string | undefined> = {
    1: String(account),
    ...nameCells(recipient),
    ...((EU_COUNTRIES.has(prefix) || prefix === 'EL' || prefix === 'XI') && {
      9: `"${prefix}"`,
      10: extfText(vatId.slice(2), 13),
    }),
    15: '"STR"',
    16: extfText(street, 36),
    18: extfText(postcode, 10),
    19: extfText(city, 30),
    20: `"${country}"`,
    33: extfText(email, 60),
    99: extfText(customerNumber, 15),
  };
  return `${DEBTOR_COLUMNS.map(({ quoted }, index) => cells[index + 1] ?? (quoted ? '""' : '')).join(';')}\r\n`;
}
