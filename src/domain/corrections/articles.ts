import type { Invoice, Line } from '../invoice.js';
import { addDecimals } from '../money.js';
import { sameRate } from '../vat.js';
import type { CreditItemRequest } from './correction-request.js';
import { ReturnedGoods } from './returned-goods.js';

/** Finds the lines that a credit note's items name by `sku`. */
export class Articles {
  private readonly returned: ReturnedGoods;
  /** By `sku`: the lines that may have something left, or why it names none. */
  private readonly open = new Map<string, number[] | string>();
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
    if (item.line !== undefined || item.charge !== undefined) return 'Send one of line, sku and charge.';
    const open = this.open.getOrInsertComputed(sku, () => this.linesWith(sku));
    if (typeof open === 'string') return open;
    let { quantity = 0 } = item;
    if (quantity <= 0) return [{ ...item, line: open[0] }];
    const items: CreditItemRequest[] = [];
    while (quantity > 0) {
      const line = open[0]!;
      // The last line also takes what is too much, and is refused for it.
      const taken = open.length === 1 ? quantity : Math.min(quantity, this.returned.leftOf({ line, quantity }));
      if (taken <= 0) open.shift();
      else {
        items.push({ ...item, line, quantity: taken });
        this.returned.add({ line, quantity: taken });
        quantity = addDecimals(quantity, -taken);
      }
    }
    return items;
  }

  private linesWith(sku: string): number[] | string {
    const { lines, number } = this.invoice;
    const indexes = (this.bySku ??= Map.groupBy(lines.keys(), (index) => lines[index]!.sku)).get(sku);
    if (!indexes) return `No line of ${number} has this sku.`;
    if (indexes.every((index) => isPricedAlike(lines[index]!, lines[indexes[0]!]!))) return indexes;
    return `The lines ${indexes.slice(0, 10).join(', ')} have this sku, at different prices. Send line instead.`;
  }
}

function isPricedAlike(one: Line, other: Line): boolean {
  const priceOf = (line: Line) => (line.grossCents ?? line.netCents) / line.quantity;
  const isSameItem = sameRate(one, other) && one.purchasePriceCents === other.purchasePriceCents;
  return (
    one === other || (isSameItem && one.quantity * other.quantity > 0 && Math.abs(priceOf(one) - priceOf(other)) < 1)
  );
}
