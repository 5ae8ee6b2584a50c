import { sumOf } from '../../domain/money.js';
import { isPaymentIntent } from '../../domain/payment-rules.js';
import { Reading } from '../../http/input/reading.js';
import type { KeyName } from '../../idempotency/key-table.js';
import { keyForm } from '../../idempotency/key.js';
import { ISSUE_INVOICE } from '../../invoices/issue-invoice.action.js';
import { currencyOf, totalCentsOf } from '../mapping/currency.js';
import { Undecidable } from '../mapping/reasons.js';
import { shopKeysOf, stripeKeysOf, type Sale } from '../mapping/sale.js';
import { THE_INVOICE } from '../sales/sale-record.entity.js';
import { currentOf, type Booking, type Chain } from './booking.js';

const nameOf = (key: string): KeyName => ({ scope: ISSUE_INVOICE.name, key });

/** A key that the API would refuse, such as "undefined", is no key here either. */
const validShopKeys = (sale: Sale) => shopKeysOf(sale).flatMap((key) => keyForm.read(key, new Reading('UTC')) ?? []);

/** All keys of the sale, its main one first. */
export const keysOf = (sale: Sale) => [...new Set([...stripeKeysOf(sale), ...validShopKeys(sale)])].map(nameOf);

export const numbersOf = (chains: Chain[]) => chains.map((chain) => currentOf(chain).invoice.number).join(', ');

/** The invoice that the sale has already, whoever issued it. */
export async function findInvoice(booking: Booking): Promise<Chain | undefined> {
  const { sale, history } = booking;
  const stripeKeys = stripeKeysOf(sale);
  const byAnyKey = await booking.documentsOf(keysOf(sale));
  if (history.decisions.invoiceId) return booking.chainOf(history.decisions.invoiceId);

  const certain = [
    ...history.invoiceIds,
    ...stripeKeys.flatMap((key) => booking.book.key(nameOf(key))?.invoiceId ?? []),
  ];
  const chains = new Map<string, Chain>();
  for (const id of new Set(booking.isDistinct(THE_INVOICE) ? certain : [...certain, ...byAnyKey])) {
    const chain = await booking.chainOf(id);
    chains.set(currentOf(chain).invoice.id, chain);
  }
  const [chain, another] = chains.values();
  if (another) throw new Undecidable('KEY_CONFLICT', `They lead to ${numbersOf([...chains.values()])}.`);
  if (!chain || certain.length > 0) return chain;

  // Only the metadata leads here, and a shop can write one order's key on two payments.
  if (await belongsToAnotherSale(booking, chain)) {
    throw new Undecidable('KEY_CONFLICT', `${numbersOf([chain])} belongs to another payment.`);
  }
  if (!hasStripesAmount(sale, chain)) throw new Undecidable('AMOUNT_DIFFERS', `See ${numbersOf([chain])}.`);
  return chain;
}

export async function belongsToAnotherSale({ book, sale, history }: Booking, chain: Chain): Promise<boolean> {
  const own = stripeKeysOf(sale);
  const named = chain.flatMap(({ invoice, payments }) => [
    invoice.idempotencyKey,
    ...payments.map(({ reference }) => reference),
  ]);
  if (named.some((id) => isPaymentIntent(id) && !own.includes(id))) return true;
  const others = await book.manager.query<unknown[]>(
    'SELECT FROM stripe_sales WHERE invoice_id = ANY($1) AND id <> ALL($2) LIMIT 1',
    [chain.map(({ invoice }) => invoice.id), history.saleIds],
  );
  return others.length > 0;
}

/** A shop's invoice may be partly paid by other means, such as a gift voucher. */
export function hasStripesAmount(sale: Sale, chain: Chain): boolean {
  const own = stripeKeysOf(sale);
  return chain.some(({ invoice: { currency, totals, payments } }) => {
    const paidOtherwise = sumOf(payments, (payment) =>
      own.includes(payment.reference ?? '') ? 0 : payment.amountCents,
    );
    const amounts = [totals.grossCents, totals.grossCents - paidOtherwise];
    return currency === currencyOf(sale) && amounts.includes(totalCentsOf(sale));
  });
}
