import { partOf } from '../adjustment-pricing.js';
import { isBetweenZeroAnd } from '../allocation.js';
import { partsAt, type Items } from '../gross-prices.js';
import type { Adjustment, AdjustmentPart, CreditedQuantity, Invoice, Line, VatGroup } from '../invoice.js';
import { lineOfAmount, priceLine } from '../line-pricing.js';
import { addDecimals, scale, sumOf } from '../money.js';
import { sameRate } from '../vat.js';

/** All that has been credited of an invoice by quantity, priced as the invoice was. */
export class ReturnedGoods {
  private readonly lines = new Map<number, number>();
  private readonly charges = new Map<number, number>();

  constructor(
    private readonly invoice: Invoice,
    items: CreditedQuantity[],
  ) {
    for (const item of items) this.add(item);
  }

  add(item: CreditedQuantity): void {
    const [quantities, index] = 'line' in item ? [this.lines, item.line] : [this.charges, item.charge];
    quantities.set(index, addDecimals(quantities.get(index) ?? 0, item.quantity));
  }

  /** The quantity that can still be credited of the item's line or charge. */
  leftOf(item: CreditedQuantity): number {
    if ('charge' in item) return addDecimals(1, -(this.charges.get(item.charge) ?? 0));
    return addDecimals(this.invoice.lines[item.line]!.quantity, -(this.lines.get(item.line) ?? 0));
  }

  canAdd(item: CreditedQuantity): boolean {
    return isBetweenZeroAnd(this.leftOf(item), item.quantity);
  }

  /** Lines less their share of the discounts, plus charges. */
  pricedCentsAt(rate: VatGroup): number {
    const share = this.shareAt(rate);
    let cents = share.returned - sumOf(partsAt(rate, this.invoice.discounts), share.of);
    for (const [index, quantity] of this.charges) {
      cents += sumOf(partsAt(rate, [this.invoice.charges[index]!]), (part) => scale(part.amountCents, quantity, 1));
    }
    return cents;
  }

  /** The items that show what was returned since `earlier`. A charge becomes a line, as a document needs one. */
  itemsSince(earlier: ReturnedGoods, items: CreditedQuantity[]): Items {
    const lines = items.flatMap((item) => {
      if ('line' in item) return [partOfLine(this.invoice.lines[item.line]!, item.quantity)];
      const { reason, parts } = this.invoice.charges[item.charge]!;
      return parts.map((part) => lineOfAmount(reason, scale(part.amountCents, item.quantity, 1), part));
    });
    const shares = this.invoice.vatBreakdown.map((rate) => ({
      rate,
      now: this.shareAt(rate),
      before: earlier.shareAt(rate),
    }));
    const discounts = this.invoice.discounts.flatMap((discount): Adjustment[] => {
      const parts = shares
        .flatMap(({ rate, now, before }) =>
          partsAt(rate, [discount]).map((part) => partOf(part, now.of(part) - before.of(part))),
        )
        .filter((part) => part.amountCents !== 0);
      const amountCents = sumOf(parts, (part) => part.amountCents);
      return parts.length === 0 ? [] : [{ reason: discount.reason, amountCents, netCents: amountCents, parts }];
    });
    return { lines, discounts, charges: [] };
  }

  /** The returned lines at one rate, and the share of a discount that they take with them. */
  private shareAt(rate: VatGroup) {
    let invoiced = 0;
    let returned = 0;
    this.invoice.lines.forEach((line, index) => {
      if (!sameRate(line, rate) || line.deducts) return;
      invoiced += line.grossCents ?? line.netCents;
      if (this.lines.has(index)) returned += partOfLine(line, this.lines.get(index)!).netCents;
    });
    return {
      returned,
      of: (part: AdjustmentPart) => (invoiced === 0 ? 0 : scale(part.amountCents, returned, invoiced)),
    };
  }
}

function partOfLine(line: Line, quantity: number): Line {
  const discountCents = line.discountCents && scale(line.discountCents, quantity, line.quantity);
  return priceLine({ ...line, quantity, discountCents }, line);
}
