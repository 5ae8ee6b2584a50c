import type { NewPayment, WriteOffReason } from '../../domain/account.js';
import { DOCUMENT_KINDS } from '../../domain/document-kinds.js';
import type { CountedCase } from '../../domain/tax/counting/parts.js';

// What files show in place of the API's codes.

export const TAX_CASE_WORDS: Record<CountedCase, string> = {
  domestic: 'Inland',
  oss: 'One-Stop-Shop',
  zeroRated: 'Nullsteuersatz',
  intraEuGoods: 'Innergemeinschaftliche Lieferung',
  euService: 'Sonstige Leistung in der EU',
  domesticReverseCharge: 'Reverse Charge im Inland',
  export: 'Ausfuhrlieferung',
  notTaxable: 'Nicht steuerbar',
  smallBusiness: 'Kleinunternehmer',
  exempt: 'Steuerfrei',
  voucher: 'Mehrzweck-Gutschein',
  passThrough: 'Durchlaufender Posten',
  margin: 'Differenzbesteuerung',
  overstated: 'Zu hoch ausgewiesene Steuer',
};

export const DOCUMENT_WORDS = Object.fromEntries(
  Object.entries(DOCUMENT_KINDS).map(([type, { title }]) => [type, title.de]),
);

export const METHOD_WORDS: Record<NewPayment['method'], string> = {
  card: 'Karte',
  transfer: 'Überweisung',
  directDebit: 'Lastschrift',
  online: 'Online-Zahlung',
  cash: 'Bar',
  voucher: 'Gutschein',
  balance: 'Verrechnung',
  writeOff: 'Ausbuchung',
};

export const WRITE_OFF_WORDS: Record<WriteOffReason, string> = { cashDiscount: 'Skonto', badDebt: 'Forderungsausfall' };
