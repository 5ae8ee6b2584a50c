import type { Day } from './calendar.js';
import type { DraftContext, InvoiceRequest } from './invoice-request.js';
import { minorUnitDigits } from './money.js';
import type { Fault } from './rule-violation.js';
import { implausibleRate, MAX_RATE_AGE_DAYS, rateDayOf } from './tax/exchange-rates.js';

export interface Currency {
  currency: string;
  /** Units per EUR; foreign currency only. */
  exchangeRate?: number;
}

/** A request's currency with its rate, or else the fault. */
export function currencyOf(
  { currency = 'EUR', exchangeRate }: InvoiceRequest,
  supplyDate: Day,
  issueDate: Day,
  { referenceRates, acceptedExchangeRate }: DraftContext,
): Currency | Fault {
  if (currency === 'EUR') {
    if ((exchangeRate ?? 1) === 1) return { currency };
    return { path: 'exchangeRate', message: 'An invoice in EUR has no exchange rate. Send currency too, or neither.' };
  }
  if (minorUnitDigits(currency) > 2) {
    return { path: 'currency', message: `${currency} has more than the two decimals that EN 16931 allows an amount.` };
  }
  const day = rateDayOf(supplyDate, issueDate);
  const reference = referenceRates?.near(currency, day);
  if (exchangeRate === undefined && reference) return { currency, exchangeRate: reference.rate };
  if (!exchangeRate || exchangeRate < 0) {
    const message =
      `The VAT must also be shown in EUR, and no rate of the ECB is at hand for ${day} or the ` +
      `${MAX_RATE_AGE_DAYS} days before. Send how many ${currency} make 1 EUR.`;
    return { path: 'exchangeRate', message };
  }
  if (exchangeRate === acceptedExchangeRate) return { currency, exchangeRate };
  // A shop may well send the rate of the day on which it invoices. That one alone cannot judge an old supply.
  const references = reference ? [reference, referenceRates?.near(currency, issueDate) ?? reference] : [];
  return implausibleRate(currency, exchangeRate, references) ?? { currency, exchangeRate };
}
