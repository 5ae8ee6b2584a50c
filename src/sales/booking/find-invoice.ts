import { sumOf } from '../../domain/money.js';
import { Reading } from '../../http/input/reading.js';
import type { KeyName } from '../../idempotency/key-table.js';
import { keyForm } from '../../idempotency/key.js';
import { ISSUE_INVOICE } from '../../invoices/issue-invoice.action.js';
import { referenceOf } from '../../invoices/reference-forms.js';
import type { ObservedSale } from '../observed-sale.js';
import { Undecidable } from '../reasons.js';
import { THE_INVOICE } from '../records/sale-record.entity.js';
import { salesOfInvoices } from '../records/sale-records.js';
import type { Booking } from './booking.js';
import { invoicedCentsOf, numberOf, type Succession } from './succession.js';

const nameOf = (key: string): KeyName => ({ scope: ISSUE_INVOICE.name, key });

/** A key that the API would refuse, such as "undefined", is no key here either. */
export const hintsOf = ({ hints }: ObservedSale) => hints.flatMap((key) => keyForm.read(key, new Reading('UTC')) ?? []);

/** All keys of the sale, its main one first. */
export const keysOf = (sale: ObservedSale) => [...new Set([...sale.keys, ...hintsOf(sale)])].map(nameOf);

/** The invoice that the sale has already, whoever issued it. */
export async function findInvoice(booking: Booking): Promise<Succession | undefined> {
  const { book, sale, history } = booking;
  const likely = [...booking.documentsOf(keysOf(sale)), ...history.related.flatMap(({ invoiceId }) => invoiceId ?? [])];
  if (history.decisions.invoiceId) return book.succession(history.decisions.invoiceId);

  const certain = [...history.invoiceIds, ...booking.documentsOf(sale.keys.map(nameOf))];
  const found = new Map<string, Succession>();
  for (const id of new Set(booking.isDistinct(THE_INVOICE) ? certain : [...certain, ...likely])) {
    const succession = await book.succession(id);
    found.set(numberOf(succession), succession);
  }
  const [succession, another] = found.values();
  if (another) throw new Undecidable('KEY_CONFLICT', `They lead to ${[...found.keys()].join(', ')}.`);
  if (!succession || certain.length > 0) return succession;

  // Only a hint leads here, and one order's key can stand on two payments, or one payment on two orders.
  if (await belongsToAnotherSale(booking, succession)) {
    throw new Undecidable('KEY_CONFLICT', `${numberOf(succession)} belongs to another sale.`);
  }
  if (!hasAmountOf(sale, succession)) throw new Undecidable('AMOUNT_DIFFERS', `See ${numberOf(succession)}.`);
  return succession;
}

export async function belongsToAnotherSale(booking: Booking, succession: Succession): Promise<boolean> {
  const { book, sale, history, terms } = booking;
  const isPayment = (id: string | undefined) => referenceOf(id)?.kind === 'payment';
  const own = [...sale.keys, ...sale.hints];
  const named = succession.flatMap(({ invoice, payments }) => [
    invoice.idempotencyKey,
    ...payments.map(({ reference }) => reference),
  ]);
  if (own.some(isPayment) && named.some((id) => isPayment(id) && !own.includes(id!))) return true;
  // A sale that is being booked along with this one is in no table yet.
  const first = succession[0]!.invoice;
  if (first.source === terms.source.name && !own.includes(first.idempotencyKey)) return true;
  const others = await salesOfInvoices(book, succession);
  return others.some(({ id, source }) => source === terms.source.name && !history.saleIds.includes(id));
}

/** An invoice may be partly paid by other means, such as a gift voucher. */
export function hasAmountOf(sale: ObservedSale, succession: Succession): boolean {
  const own = sale.receipts.map(({ reference }) => reference);
  return succession.some(({ invoice: { currency, totals, payments } }, at) => {
    const others = payments.filter(({ reference }) => !own.includes(reference ?? ''));
    const vouchers = others.filter(({ method }) => method === 'voucher');
    const rests = [[], others, vouchers].map((paid) => totals.grossCents - sumOf(paid, (it) => it.amountCents));
    const amounts = [...rests, invoicedCentsOf(succession.slice(0, at + 1))];
    return currency === sale.currency && amounts.includes(sale.totalCents);
  });
}
