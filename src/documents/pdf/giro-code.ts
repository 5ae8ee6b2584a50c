import encodeQR from 'qr';
import { formatDecimal } from '../../domain/money.js';
import type { Seller } from '../../domain/party.js';
import type { Sheets } from './sheets.js';
import { BLACK } from './text-style.js';

// Limits of the European Payments Council's guideline EPC069-12.
const MAX_CENTS = 99_999_999_999;
const MAX_NAME_LENGTH = 70;
const MAX_BYTES = 331;

/** A payment that a page asks for. */
export interface Transfer {
  seller: Seller;
  cents: number;
  currency: string;
  reference: string;
}

/** Banks compare it with the name that they have for the account. */
export function accountHolderOf({ accountName, payee, name }: Seller): string {
  return accountName ?? payee?.name ?? name;
}

/** The transfer as a SEPA credit transfer, if it can be one. */
export function giroCodeText({ seller, cents, currency, reference }: Transfer): string | undefined {
  if (!seller.iban || currency !== 'EUR' || cents > MAX_CENTS) return undefined;
  const amount = `EUR${formatDecimal(cents, currency)}`;
  for (const name = [...accountHolderOf(seller)].slice(0, MAX_NAME_LENGTH); name.length > 0; name.pop()) {
    const fields = ['BCD', '002', '1', 'SCT', seller.bic, name.join(''), seller.iban, amount, '', '', reference];
    if (Buffer.byteLength(fields.join('\n')) <= MAX_BYTES) return fields.join('\n');
  }
  return undefined;
}

export function drawQrCode(sheets: Sheets, text: string, left: number, top: number, size: number): void {
  // The library insists on a border. The page's white space is the real one, so the scale leaves it outside.
  const rows = encodeQR(text, 'raw', { ecc: 'medium', border: 1 });
  const unit = size / (rows.length - 2);
  let runs = '';
  rows.forEach((row, y) => {
    for (let x = row.indexOf(true); x >= 0;) {
      const end = row.indexOf(false, x);
      runs += `${x} ${y} ${end - x} 1 re\n`;
      x = row.indexOf(true, end);
    }
  });
  const matrix = [unit, 0, 0, unit, left - unit, top - unit].map((value) => value.toFixed(3)).join(' ');
  sheets.draw(`q ${matrix} cm ${BLACK} rg\n${runs}f Q\n`);
}
