import type { Invoice, Line } from '../invoice.js';
import { addDecimals } from '../money.js';
import { sameRate } from '../vat.js';
import type { CreditItemRequest } from './correction-request.js';
import { ReturnedGoods } from './returned-goods.js';

/** Finds the lines that a credit note's items name by `sku`. */
export class Articles {
  private readonly returned: ReturnedGoods;
  private bySku?: Map<string | undefined, number[]>;

  constructor(
    private readonly invoice: Invoice,
    corrections: Invoice[],
  ) {
    this.returned = new ReturnedGoods(
      invoice,
      corrections.flatMap((correction) => correction.credited?.quantities ?? []),
    );
  }

  /** The item by `line`, or what is wrong. Of equal lines with one `sku`, a quantity takes from each in turn. */
  onLines(item: CreditItemRequest, sku: string): CreditItemRequest[] | string {
    const { lines } = this.invoice;
    if (item.line !== undefined || item.charge !== undefined) return 'Send one of line, sku and charge.';
    const indexes = (this.bySku ??= Map.groupBy(lines.keys(), (index) => lines[index]!.sku)).get(sku);
    if (!indexes) return `No line of ${this.invoice.number} has this sku.`;
    if (!indexes.every((index) => isPricedAlike(lines[index]!, lines[indexes[0]!]!))) {
      return `The lines ${indexes.join(', ')} have this sku, at different prices. Send line instead.`;
    }
    let { quantity = 0 } = item;
    const items: CreditItemRequest[] = [];
    const take = (line: number, taken: number) => {
      items.push({ ...item, line, quantity: taken });
      this.returned.add({ line, quantity: taken });
      quantity = addDecimals(quantity, -taken);
    };
    if (quantity <= 0 || indexes.length === 1) return [{ ...item, line: indexes[0] }];
    for (const line of indexes.slice(0, -1)) {
      const taken = Math.min(quantity, this.returned.leftOf({ line, quantity }));
      if (taken > 0) take(line, taken);
    }
    // The last line also takes what is too much, and is refused for it.
    if (quantity > 0) take(indexes.at(-1)!, quantity);
    return items;
  }
}

function isPricedAlike(one: Line, other: Line): boolean {
  const priceOf = (line: Line) => (line.grossCents ?? line.netCents) / line.quantity;
  const isSameItem = sameRate(one, other) && one.purchasePriceCents === other.purchasePriceCents;
  return (
    one === other || (isSameItem && one.quantity * other.quantity > 0 && Math.abs(priceOf(one) - priceOf(other)) < 1)
  );
}
