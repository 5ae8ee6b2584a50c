import encodeQR from 'qr';
import type { Invoice } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import { asksForTransfer } from '../payment-terms.js';
import type { Sheets } from './sheets.js';
import { BLACK } from './text-style.js';

// Limits of the European Payments Council's guideline EPC069-12.
const MAX_CENTS = 99_999_999_999;
const MAX_NAME_LENGTH = 70;
const MAX_BYTES = 331;

/** The SEPA credit transfer that pays an invoice, if there is one. */
export function giroCodeText(invoice: Invoice): string | undefined {
  const { seller, totals, currency, number } = invoice;
  if (!asksForTransfer(invoice) || currency !== 'EUR' || totals.dueCents > MAX_CENTS) return undefined;
  const amount = `EUR${formatDecimal(totals.dueCents, currency)}`;
  for (const name = [...seller.name].slice(0, MAX_NAME_LENGTH); ; name.pop()) {
    const text = ['BCD', '002', '1', 'SCT', seller.bic, name.join(''), seller.iban, amount, '', '', number].join('\n');
    if (Buffer.byteLength(text) <= MAX_BYTES) return text;
  }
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
