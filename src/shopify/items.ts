import { scale, sumOf } from '../domain/money.js';
import { centsOf, given, splitByRate } from '../sales/mapping/shop-orders.js';
import type { Item, Remark, Tax } from '../sales/observed-sale.js';
import type { LineItem, Money, Order, Refund, TaxLine } from './order.js';

/** The refund that a cancellation makes can be stamped a little before it. */
const CANCELLING_MS = 60_000;

export const centsIn = (money: Money | null, { presentmentCurrencyCode }: Order) =>
  centsOf(money?.presentmentMoney.amount, presentmentCurrencyCode);

const grossOf = (items: Item[]) => sumOf(items, ({ grossCents }) => grossCents);

/**
 * What was sold. Units that were refunded stay, since their credit note takes them back. Units that an edit removed
 * without money are left out, which makes it an edit of the invoice too.
 */
export function soldOf(order: Order): { items: Item[]; totalCents: number; obstacle?: Remark } {
  const { lineItems, shippingLines, additionalFees } = order;
  const products = lineItems.nodes.map((line) => productOf(line, order));
  const shipping = shippingLines.nodes.map(({ id, title, discountedPriceSet, taxLines }) =>
    pricedItem(
      { id: id ?? undefined, kind: 'shipping', name: given(title) ?? 'Versand' },
      centsIn(discountedPriceSet, order),
      taxLines,
      order,
    ),
  );
  const extras = [
    ...tipOf(products, order),
    pricedItem(
      { kind: 'passThrough', name: 'Zoll' },
      order.dutiesIncluded ? 0 : centsIn(order.originalTotalDutiesSet, order),
      [],
      order,
    ),
    ...additionalFees.map(({ id, name, price, taxLines }) =>
      pricedItem({ id, kind: 'passThrough', name }, centsIn(price, order), taxLines, order),
    ),
  ];
  const isCredited = (id: string | null) =>
    order.refunds.some(
      (refund) => !isRemoval(refund, order) && refund.refundShippingLines.nodes.some((it) => it.shippingLine.id === id),
    );
  const keptShipping = shipping.filter(
    (_, at) => !shippingLines.nodes[at]!.isRemoved || isCredited(shippingLines.nodes[at]!.id),
  );
  const items = [
    ...products
      .map((item, at) => withUnits(item, keptUnitsOf(lineItems.nodes[at]!, order)))
      .filter(({ quantity }) => quantity > 0),
    ...[...extras, ...keptShipping].filter(({ grossCents }) => grossCents !== 0).flatMap(splitByRate),
  ];

  const total = centsIn(order.totalPriceSet, order);
  const sums = [shipping, keptShipping].map((it) => grossOf([...products, ...extras, ...it]));
  const addsUp = sums.includes(total) || grossOf(items) === centsIn(order.currentTotalPriceSet, order);
  const isChannels = lineItems.nodes.some(({ taxLines }) => taxLines.some(({ channelLiable }) => channelLiable));
  const obstacle: Remark = { reason: 'FOREIGN_TAX', particulars: 'A marketplace owes the tax on this order.' };
  return { items, totalCents: addsUp ? grossOf(items) : total, obstacle: isChannels ? obstacle : undefined };
}

/** From the unit price and every allocation, since a line's own totals leave out the order's discounts. */
function productOf(line: LineItem, order: Order): Item {
  const { id, name, sku, quantity, isGiftCard, requiresShipping: isShipped } = line;
  const discountCents = sumOf(line.discountAllocations, (it) => centsIn(it.allocatedAmountSet, order));
  const fields = { id, name, sku: given(sku), quantity, discountCents, isShipped };
  const cents = centsIn(line.originalUnitPriceSet, order) * quantity - discountCents;
  return pricedItem({ ...fields, kind: isGiftCard ? 'voucher' : undefined }, cents, line.taxLines, order);
}

function pricedItem(fields: Partial<Item> & { name: string }, cents: number, taxLines: TaxLine[], order: Order): Item {
  const taxes = taxLines.flatMap(({ ratePercentage, priceSet }): Tax | Tax[] => {
    const tax = { cents: centsIn(priceSet, order), ratePercent: ratePercentage ?? undefined };
    const roundsToNothing = ratePercentage && cents * ratePercentage < 100 && !order.taxExempt;
    return tax.cents !== 0 || roundsToNothing ? tax : [];
  });
  const grossCents = cents + (order.taxesIncluded ? 0 : sumOf(taxes, (tax) => tax.cents));
  const untaxed = order.taxExempt ? 'exempt' : 'none';
  return { quantity: 1, ...fields, grossCents, taxes, untaxed, priceIncludesTax: order.taxesIncluded };
}

/** A tip is a line like any other, and only the order's sum of tips gives it away. */
function tipOf(products: Item[], order: Order): Item[] {
  const cents = centsIn(order.totalTipReceivedSet, order);
  const line = products.findLast((it) => it.grossCents === cents && !it.sku && !it.isShipped && !it.kind);
  if (!line || cents === 0) return [pricedItem({ kind: 'passThrough', name: 'Trinkgeld' }, cents, [], order)];
  line.kind = 'passThrough';
  return [];
}

function isRemoval({ transactions, createdAt }: Refund, { cancelledAt }: Order): boolean {
  const isOfCancellation =
    cancelledAt && Date.parse(createdAt ?? cancelledAt) >= Date.parse(cancelledAt) - CANCELLING_MS;
  return transactions.nodes.length === 0 && !isOfCancellation;
}

function keptUnitsOf({ id, quantity, currentQuantity }: LineItem, order: Order): number {
  const unitsIn = (areRemovals: boolean) =>
    sumOf(
      order.refunds.flatMap((refund) => (isRemoval(refund, order) === areRemovals ? refund.refundLineItems.nodes : [])),
      (it) => (it.lineItem.id === id ? it.quantity : 0),
    );
  return order.cancelledAt ? quantity - unitsIn(true) : Math.min(currentQuantity + unitsIn(false), quantity);
}

function withUnits(item: Item, quantity: number): Item {
  if (quantity === item.quantity) return item;
  const share = (cents = 0) => cents - scale(cents, item.quantity - quantity, item.quantity);
  const taxes = item.taxes.map((tax) => ({ ...tax, cents: share(tax.cents) }));
  const added = (all: Tax[]) => (item.priceIncludesTax ? 0 : sumOf(all, ({ cents }) => cents));
  const grossCents = share(item.grossCents - added(item.taxes)) + added(taxes);
  return { ...item, quantity, taxes, grossCents, discountCents: share(item.discountCents) };
}
