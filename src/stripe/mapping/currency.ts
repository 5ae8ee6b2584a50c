import { setOf } from '../../domain/codes.js';
import { minorUnitDigits, scale } from '../../domain/money.js';
import { balanceTransactionOf, succeededIntents, type Sale } from './sale.js';

// Stripe's minor units are not quite ISO 4217's: it sends ISK and UGX times 100, and MGA without decimals.
const WITHOUT_DECIMALS = setOf('BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF');
const WITH_THREE_DECIMALS = setOf('BHD JOD KWD OMR TND');

const stripeDigits = (currency: string) =>
  WITHOUT_DECIMALS.has(currency) ? 0 : WITH_THREE_DECIMALS.has(currency) ? 3 : 2;

export function currencyOf({ billing, session, intents: [intent] }: Sale): string {
  return (billing?.invoice.currency ?? session?.currency ?? intent?.currency ?? 'eur').toUpperCase();
}

/** One of Stripe's amounts in the minor units that documents use. */
export function centsOf(amount: number, currency: string): number {
  return scale(amount, 10 ** minorUnitDigits(currency), 10 ** stripeDigits(currency));
}

export function totalCentsOf(sale: Sale): number {
  const { billing, session, intents } = sale;
  // What was captured counts, so the lines of a session that was captured in part do not add up.
  const total =
    billing?.invoice.total ?? (intents[0]?.amount_received || (session?.amount_total ?? intents[0]?.amount));
  return centsOf(total ?? 0, currencyOf(sale));
}

/** Units per EUR. Stripe's own rate goes the other way, and from minor units to minor units. */
export function exchangeRateOf(sale: Sale): number | undefined {
  const transaction = balanceTransactionOf(succeededIntents(sale)[0]);
  if (transaction?.currency !== 'eur' || !transaction.exchange_rate) return undefined;
  return scale(10 ** (8 - stripeDigits(currencyOf(sale))), 1, transaction.exchange_rate) / 10 ** 6;
}
