import { decodeHTMLStrict } from 'entities';
import { minorUnitDigits, sumOf } from '../domain/money.js';
import { centsOf, given, splitByRate } from '../sales/mapping/shop-orders.js';
import type { Item, Tax } from '../sales/observed-sale.js';
import { metaOf, type Line, type Order } from './order.js';

/** Gift card plugins each have their own mark on the line that sells one. */
const GIFT_CARD_MARK = /gift_?card|^_ywgc_amount$/;
const TIP = /^(tip|trinkgeld)$/i;

const exactGrossOf = ({ total, total_tax }: Line) => Number(total) + Number(total_tax);

export const grossCentsOf = (line: Line, currency: string) => centsOf(exactGrossOf(line).toFixed(6), currency);

/** Germanized books a redeemed voucher as a negative fee. It is a payment. */
export const isRedeemedVoucher = (fee: Line) =>
  metaOf(fee, /^_is_voucher$/).some((value) => /^(yes|true|1)$/.test(value)) && Number(fee.total_tax) === 0;

/** The order's lines with the shop's own shares of coupons and tax. They come to `totalCents`, if rounding explains it. */
export function itemsOf(order: Order, totalCents: number): Item[] {
  const { line_items: products = [], shipping_lines: shipping = [], fee_lines = [], currency } = order;
  const isCharged = (line: Line) => exactGrossOf(line) !== 0;
  const lines = [
    ...products,
    ...fee_lines.filter((fee) => isCharged(fee) && !isRedeemedVoucher(fee)),
    ...shipping.filter(isCharged),
  ];
  const isExempt = metaOf(order, /^is_vat_exempt$/)[0] === 'yes';
  const amounts = roundedToTotal(lines, totalCents, currency);
  return lines.flatMap((line, at) => {
    const isProduct = at < products.length;
    const name = given(decodeHTMLStrict(line.name ?? line.method_title ?? ''));
    const isGiftCard = line.meta_data?.some(({ key }) => GIFT_CARD_MARK.test(key));
    const kind = isProduct
      ? isGiftCard
        ? 'voucher'
        : undefined
      : shipping.includes(line)
        ? 'shipping'
        : TIP.test(name ?? '')
          ? 'passThrough'
          : undefined;
    const item: Item = {
      id: String(line.id),
      kind,
      name: name ?? (kind === 'shipping' ? 'Versand' : 'Leistung'),
      sku: given(line.sku),
      quantity: line.quantity ?? 1,
      grossCents: amounts[at]!,
      discountCents: discountOf(line, order),
      priceIncludesTax: order.prices_include_tax,
      taxes: taxesOf(line, amounts[at]!, order),
      untaxed: isExempt ? 'exempt' : 'none',
      // An order does not tell which of its products are virtual.
      isShipped: shipping.length > 0 || undefined,
    };
    return isProduct ? item : splitByRate(item);
  });
}

/** By largest remainder. A shop that rounds tax on the subtotal has lines that are a cent or two off its total. */
function roundedToTotal(lines: Line[], totalCents: number, currency: string): number[] {
  const amounts = lines.map((line) => grossCentsOf(line, currency));
  const missing = totalCents - sumOf(amounts, Number);
  const step = Math.sign(missing);
  const remainderOf = (at: number) =>
    step * (exactGrossOf(lines[at]!) * 10 ** minorUnitDigits(currency) - amounts[at]!);
  const order = [...lines.keys()].filter((at) => amounts[at] !== 0).sort((a, b) => remainderOf(b) - remainderOf(a));
  if (Math.abs(missing) <= order.length) for (const at of order.slice(0, Math.abs(missing))) amounts[at]! += step;
  return amounts;
}

function discountOf(line: Line, { prices_include_tax: isGross, currency }: Order): number {
  const { total, subtotal = total, total_tax, subtotal_tax = total_tax } = line;
  if (!isGross) return centsOf(subtotal, currency) - centsOf(total, currency);
  return grossCentsOf({ ...line, total: subtotal, total_tax: subtotal_tax }, currency) - grossCentsOf(line, currency);
}

/** The rate comes from the order's tax lines. Dividing the amounts would miss it. */
function taxesOf(line: Line, grossCents: number, { tax_lines = [], currency }: Order): Tax[] {
  const netCents = centsOf(line.total, currency);
  const taxes = (line.taxes ?? []).flatMap(({ id, total }) => {
    const ratePercent = Number(tax_lines.find(({ rate_id }) => rate_id === id)?.rate_percent) || undefined;
    const roundsToNothing = total !== '' && ratePercent && Math.abs(netCents) * ratePercent < 100;
    return Number(total) !== 0 || roundsToNothing ? { cents: centsOf(total, currency), ratePercent } : [];
  });
  if (taxes.length > 1 || (taxes.length === 0 && Number(line.total_tax) === 0)) return taxes;
  return [{ ...taxes[0], cents: grossCents - netCents }];
}
