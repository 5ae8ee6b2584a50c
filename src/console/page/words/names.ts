import type { Schemas } from 'einmal/client';
import type { Words } from '../core/language.js';

// What the API's values are called. The types make the check fail when the service gains a value.

export const PAYMENT_METHODS: Record<Schemas['PaymentMethod'], Words> = {
  transfer: ['Überweisung', 'Bank transfer'],
  card: ['Karte', 'Card'],
  cash: ['Bar', 'Cash'],
  directDebit: ['Lastschrift', 'Direct debit'],
  online: ['Online-Zahlung', 'Online payment'],
  voucher: ['Gutschein', 'Voucher'],
  balance: ['Guthaben', 'Balance'],
};

export const WRITE_OFF_REASONS: Record<string, Words> = {
  cashDiscount: ['Skonto', 'Cash discount'],
  badDebt: ['Forderungsausfall', 'Bad debt'],
};

export const TAX_CASES: Record<Schemas['TaxCase'], Words> = {
  domestic: ['Inland', 'Domestic'],
  oss: ['One-Stop-Shop', 'One-Stop-Shop'],
  zeroRated: ['Nullsteuersatz', 'Zero-rated'],
  intraEuGoods: ['Innergemeinschaftliche Lieferung', 'Intra-EU supply of goods'],
  euService: ['Leistung an EU-Unternehmer', 'Service to an EU business'],
  domesticReverseCharge: ['Reverse Charge im Inland', 'Domestic reverse charge'],
  export: ['Ausfuhr', 'Export'],
  notTaxable: ['Nicht steuerbar', 'Not taxable in Germany'],
  smallBusiness: ['Kleinunternehmer', 'Small business'],
  exempt: ['Steuerfrei', 'Exempt'],
  voucher: ['Gutscheinverkauf', 'Gift card sold'],
  passThrough: ['Durchlaufender Posten', 'Pass-through item'],
  margin: ['Differenzbesteuerung', 'Margin scheme'],
};

export const SUPPLIES: Record<string, Words> = {
  goods: ['Waren', 'Goods'],
  services: ['Dienstleistungen', 'Services'],
  digital: ['Digitale Leistungen', 'Digital services'],
};

export const VAT_BASES: Record<Schemas['SettingsAnswer']['vatBasis'], Words> = {
  supply: ['nach Leistungsdatum', 'by date of supply'],
  issue: ['nach Belegdatum', 'by date of issue'],
  payment: ['nach Zahlungseingang', 'by date of payment'],
};

export const ROLES: Record<Schemas['Role'], Words> = {
  issuer: ['Rechnungen schreiben', 'Invoicing'],
  accountant: ['Buchhaltung', 'Accountant'],
  admin: ['Verwaltung', 'Admin'],
};

export const LANGUAGES: Record<string, Words> = {
  auto: ['Nach Land des Empfängers', "By the recipient's country"],
  de: ['Deutsch', 'German'],
  en: ['Englisch', 'English'],
};

export const UNITS: Record<string, Words> = {
  C62: ['Stück', 'piece'],
  HUR: ['Std.', 'hour'],
  DAY: ['Tag', 'day'],
  WEE: ['Woche', 'week'],
  MON: ['Monat', 'month'],
  ANN: ['Jahr', 'year'],
  LS: ['pauschal', 'flat'],
  KGM: ['kg', 'kg'],
  LTR: ['l', 'l'],
  MTR: ['m', 'm'],
  MTK: ['m²', 'm²'],
  KMT: ['km', 'km'],
  KWH: ['kWh', 'kWh'],
};

export const UNITS_IN_PLURAL: Record<string, Words> = {
  ...UNITS,
  C62: ['Stück', 'pieces'],
  HUR: ['Std.', 'hours'],
  DAY: ['Tage', 'days'],
  WEE: ['Wochen', 'weeks'],
  MON: ['Monate', 'months'],
  ANN: ['Jahre', 'years'],
};

export const TAX_RETURNS: Record<string, Words> = {
  vat: ['Umsatzsteuer-Voranmeldung', 'VAT return'],
  'ec-sales': ['Zusammenfassende Meldung', 'EC sales list'],
  oss: ['One-Stop-Shop', 'One-Stop-Shop'],
};

export const SOURCES = { stripe: 'Stripe', shopify: 'Shopify', woocommerce: 'WooCommerce' };
export type Source = keyof typeof SOURCES;
