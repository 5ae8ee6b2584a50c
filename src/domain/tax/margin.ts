import { spread } from '../allocation.js';
import type { Invoice, Line, MarginKind } from '../invoice.js';
import { addDecimals, scale, sumOf } from '../money.js';

// § 25a UStG taxes each item on what it fetched above its purchase price. A loss on one lowers no other's margin.

interface Item {
  /** Before its share of the document's discounts and charges. */
  priceCents: number;
  costCents: number;
  /** Credited on this item alone. */
  reductionCents: number;
}

/** A negative line is no item. It lowers the price of the others, as a discount does. */
const isItem = (line: Line) => line.taxCase === 'margin' && line.quantity > 0;

function itemOf(line: Line, quantity = line.quantity, reductionCents = 0): Item {
  return {
    priceCents: scale(line.netCents, quantity, line.quantity),
    costCents: scale(line.purchasePriceCents ?? 0, quantity, line.priceBaseQuantity ?? 1),
    reductionCents,
  };
}

/** `totalCents` is what the buyer pays for all of them together. */
function marginOf(items: Item[], totalCents: number): number {
  const beforeReductions = totalCents + sumOf(items, (item) => item.reductionCents);
  if (items.length === 0 || beforeReductions <= 0) return 0;
  const allFree = items.every((item) => item.priceCents === 0);
  const weights = items.map((item) => (allFree ? 1 : item.priceCents));
  const margins = spread(beforeReductions, weights).map(
    (cents, at) => cents - items[at]!.reductionCents - items[at]!.costCents,
  );
  return sumOf(margins, (cents) => Math.max(cents, 0));
}

/** What the VAT group of a new document's margin lines carries. */
export function marginFieldsOf(lines: Line[], totalCents: number): { marginCents: number; marginKinds: MarginKind[] } {
  const items = lines.filter(isItem);
  const kinds = new Set(items.map((line) => line.marginKind ?? 'used'));
  return {
    marginCents: marginOf(
      items.map((line) => itemOf(line)),
      totalCents,
    ),
    marginKinds: kinds.size > 0 ? [...kinds] : ['used'],
  };
}

/** The margin of what credit notes leave of an invoice, which comes to `leftCents`. */
export function marginLeftOf({ lines }: Invoice, credits: Invoice['credited'][], leftCents: number): number {
  const returned = new Map<number, number>();
  const reduced = new Map<number, number>();
  for (const { quantities = [], marginLines = [] } of credits.flatMap((credited) => credited ?? [])) {
    for (const item of quantities) {
      if ('line' in item) returned.set(item.line, addDecimals(returned.get(item.line) ?? 0, item.quantity));
    }
    for (const { line, grossCents } of marginLines) reduced.set(line, (reduced.get(line) ?? 0) + grossCents);
  }
  const items = lines.flatMap((line, index) => {
    const quantity = addDecimals(line.quantity, -(returned.get(index) ?? 0));
    return isItem(line) && quantity > 0 ? itemOf(line, quantity, reduced.get(index)) : [];
  });
  const deductedCents = sumOf(lines, (line) => (line.deducts && line.taxCase === 'margin' ? 0 - line.netCents : 0));
  return marginOf(items, leftCents + deductedCents);
}
