import { PRINTED_EUR_CENTS } from '../../books/rows/posting-rows.js';
import { typesWhere } from '../../domain/document-kinds.js';
import { scale, toEurCents } from '../../domain/money.js';
import { postingsRowOf } from '../selection/selected-rows.js';

export interface Conversion {
  currency: string;
  exchangeRate: number | null;
  grossCents: number;
  grossEurCents: number;
}

/** Of the row `i` of `invoices`. */
export const SIGNED_GROSS = `CASE WHEN i.type IN ${typesWhere(({ sign }) => sign > 0)} THEN i.gross_cents ELSE -i.gross_cents END`;

/** The columns of a `Conversion`, for the row `i` of `invoices`. */
export const CONVERSION = `i.currency, i.exchange_rate AS "exchangeRate", ${SIGNED_GROSS} AS "grossCents",
  CASE WHEN i.exchange_rate IS NULL THEN ${SIGNED_GROSS} ELSE ${postingsRowOf('i', PRINTED_EUR_CENTS)} END AS "grossEurCents"`;

/** As a share of the document's own amount in EUR, so that a payment in full equals the journal's figure. */
export function inEur(cents: number, { currency, exchangeRate, grossCents, grossEurCents }: Conversion): number {
  if (exchangeRate === null) return cents;
  return grossCents === 0 ? toEurCents(cents, currency, exchangeRate) : scale(cents, grossEurCents, grossCents);
}
