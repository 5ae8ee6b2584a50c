import type { Draft } from '../domain/invoice.js';
import { minorUnitDigits, scale } from '../domain/money.js';

/** The VAT in another currency than the invoice's (BT-111): in EUR, where it is owed, or in the one asked for. */
export function secondVatOf({ totals, vatCurrency }: Draft): { cents: number; currency: string } | undefined {
  if (totals.vatEurCents !== undefined) return { cents: totals.vatEurCents, currency: 'EUR' };
  if (!vatCurrency) return undefined;
  const { currency, exchangeRate } = vatCurrency;
  return { cents: scale(totals.vatCents, exchangeRate, 10 ** (2 - minorUnitDigits(currency))), currency };
}
