import type { Schemas } from 'einmal/client';
import type { Words } from '../core/language.js';
import { omit } from '../core/objects.js';
import { PAYMENT_METHODS, TAX_CASES } from '../words/names.js';

type Datev = Required<Schemas['DatevSettingsDto']>;

export const REVENUE_ACCOUNTS: Record<keyof Datev['taxKeys'], Words> = {
  domestic19: ['Erlöse 19 %', 'Revenue 19%'],
  domestic7: ['Erlöse 7 %', 'Revenue 7%'],
  domestic16: ['Erlöse 16 %', 'Revenue 16%'],
  domestic5: ['Erlöse 5 %', 'Revenue 5%'],
  ...omit(TAX_CASES, ['domestic', 'voucher', 'margin']),
  margin19: ['Differenzbesteuerung 19 %', 'Margin scheme 19%'],
  margin0: ['Differenzbesteuerung ohne Steuer', 'Margin scheme without VAT'],
  vouchers: ['Ausgegebene Gutscheine', 'Gift cards issued'],
  cashDiscount19: ['Skonto 19 %', 'Cash discounts 19%'],
  cashDiscount7: ['Skonto 7 %', 'Cash discounts 7%'],
  badDebt19: ['Forderungsverluste 19 %', 'Bad debts 19%'],
  badDebt7: ['Forderungsverluste 7 %', 'Bad debts 7%'],
  writeOff: ['Übrige Forderungsverluste', 'Other bad debts'],
  downPayment19: ['Anzahlungen 19 %', 'Down payments 19%'],
  downPayment7: ['Anzahlungen 7 %', 'Down payments 7%'],
  downPayment0: ['Anzahlungen ohne Steuer', 'Down payments without VAT'],
};

export const DEBTOR_ACCOUNTS = { debtor: ['Sammeldebitor', 'Collective debtor'] as Words, ...PAYMENT_METHODS };

type MoneyAccount = Exclude<keyof Datev['accounts'], keyof typeof REVENUE_ACCOUNTS | keyof typeof DEBTOR_ACCOUNTS>;

export const MONEY_ACCOUNTS: Record<MoneyAccount, Words> = {
  bank: ['Bank', 'Bank'],
  cashBox: ['Kasse', 'Cash box'],
  clearing: ['Verrechnung verbundener Zahlungsdienst', 'Clearing for a connected provider'],
  otherClearing: ['Verrechnung übrige Zahlungsdienste', 'Clearing for other providers'],
  transit: ['Geldtransit', 'Money in transit'],
  interim: ['Ungeklärte Posten', 'Unexplained items'],
  fees: ['Gebühren', 'Fees'],
  reverseChargeFees: ['Gebühren mit Reverse Charge', 'Fees under reverse charge'],
  exchangeLoss: ['Kursverluste', 'Exchange losses'],
  exchangeGain: ['Kursgewinne', 'Exchange gains'],
  interest: ['Zinsen und Mahnkosten', 'Interest and reminder fees'],
};
