import type { Book } from '../books/book.js';
import type { InvoiceRequest, LineRequest } from '../domain/invoice-request.js';
import type { Invoice } from '../domain/invoice.js';
import { saleConflict } from './recorded-once.js';

// Two main keys are two sales. An alias or a payment that they share does not make other goods the same.

type Goods = Pick<InvoiceRequest, 'lines'> & { type?: Invoice['type'] };

function goodsOf(lines: LineRequest[]): string {
  const rows = lines.map(({ name, description, sku, quantity, unitPriceCents, priceBaseQuantity = 1, servicePeriod }) =>
    JSON.stringify([
      name,
      description,
      sku,
      quantity,
      unitPriceCents,
      priceBaseQuantity,
      servicePeriod?.from,
      servicePeriod?.to,
    ]),
  );
  return rows.sort().join();
}

function hasSameGoods(invoice: Invoice, { type = 'invoice', lines }: Goods): boolean {
  return invoice.type === type && goodsOf(invoice.lines.filter((line) => !line.deducts)) === goodsOf(lines);
}

/** A source words its lines in its own way, so its invoice is met by the total alone. */
export function isOtherSale(invoice: Invoice, request: Goods): boolean {
  return invoice.source === 'api' && !hasSameGoods(invoice, request);
}

/**
 * For a request whose alias leads to another sale: the invoice that has its goods after all, as that one's
 * replacement or as a further parcel of the same payment. Throws if there is none and the caller has not said so.
 */
export async function invoiceAfterAll(
  book: Book,
  alias: { key: string; invoiceId: string },
  request: InvoiceRequest & { distinctSale?: boolean },
  grossCents: number | undefined,
): Promise<string | undefined> {
  const ids = [alias.invoiceId, ...(await book.paymentsWith(alias.key)).map(({ invoiceId }) => invoiceId)];
  await book.lookUp({ accounts: ids });
  for (const id of ids) {
    for (const { invoice } of await book.succession(id)) {
      const hasTotal = invoice.totals.grossCents === (grossCents ?? invoice.totals.grossCents);
      if (hasTotal && hasSameGoods(invoice, request)) return invoice.id;
    }
  }
  if (request.distinctSale) return undefined;
  const { number, idempotencyKey } = (await book.account(alias.invoiceId)).invoice;
  const detail =
    `"${alias.key}" belongs to ${number}, which was posted as "${idempotencyKey}" with other lines. ` +
    'If this is a further sale that shares it, such as a second parcel, send distinctSale: true.';
  throw saleConflict(detail, alias.invoiceId);
}
