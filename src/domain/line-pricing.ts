import type { LineRequest } from './invoice-request.js';
import type { Line, TaxTreatment } from './invoice.js';
import { MAX_CENTS, scale } from './money.js';
import { lineParticularsOf } from './particulars.js';

export type LineFields = Omit<LineRequest, 'vatCategory'>;

export const TOO_LARGE = 'The amount is above the limit of 10^12 cents.';

function amountBeforeDiscount(line: LineFields): number {
  return scale(line.unitPriceCents, line.quantity, line.priceBaseQuantity ?? 1);
}

/** `netCents` holds the amount as priced; with gross prices `fillInNetAmounts` completes the line. */
export function priceLine(line: LineFields, treatment: TaxTreatment): Line {
  const amount = amountBeforeDiscount(line);
  const discount = line.discountPercent ? scale(amount, line.discountPercent, 100) : line.discountCents || undefined;
  return {
    name: line.name,
    quantity: line.quantity,
    unitCode: line.unitCode ?? 'C62',
    unitPriceCents: line.unitPriceCents,
    priceBaseQuantity: line.priceBaseQuantity === 1 ? undefined : line.priceBaseQuantity,
    discountPercent: line.discountPercent || undefined,
    discountCents: discount,
    servicePeriod: line.servicePeriod,
    taxCase: treatment.taxCase,
    vatCategory: treatment.vatCategory,
    vatRatePercent: treatment.vatRatePercent,
    vatClass: line.vatClass,
    supply: line.supply,
    purchasePriceCents: line.purchasePriceCents,
    marginKind: treatment.taxCase === 'margin' ? (line.marginKind ?? 'used') : undefined,
    netCents: amount - (discount ?? 0),
    grossCents: undefined,
    netUnitPrice: undefined,
    netDiscountCents: undefined,
    ...lineParticularsOf(line),
  };
}

/** A line of one piece for an amount of either sign, as priced. */
export function lineOfAmount(name: string, cents: number, rate: TaxTreatment): Line {
  return priceLine({ name, quantity: cents < 0 ? -1 : 1, unitPriceCents: Math.abs(cents) }, rate);
}

/** What keeps a line from being priced, as the field's name and a message. */
export function lineFault(line: LineFields): [string, string] | undefined {
  const { unitPriceCents, priceBaseQuantity = 1, discountCents = 0, discountPercent = 0 } = line;
  if (unitPriceCents < 0) return ['unitPriceCents', 'A price cannot be negative (BR-27). Send a negative quantity.'];
  if (priceBaseQuantity <= 0) return ['priceBaseQuantity', 'Send a quantity above 0.'];
  if (discountCents && discountPercent) return ['discountPercent', 'Send discountCents or discountPercent, not both.'];
  if (discountPercent < 0 || discountPercent > 100) return ['discountPercent', 'Send a percentage from 0 to 100.'];
  const amount = amountBeforeDiscount(line);
  if (Math.abs(amount) > MAX_CENTS || amount - discountCents < -MAX_CENTS) return ['quantity', TOO_LARGE];
  if (discountCents < 0) return ['discountCents', 'Send the discount as a positive amount.'];
  if (amount >= 0 && discountCents > amount) {
    return ['discountCents', `The discount is more than the line's amount of ${amount} cents.`];
  }
  return marginFault(line);
}

function marginFault(line: LineFields): [string, string] | undefined {
  const { taxCase, quantity, purchasePriceCents, priceBaseQuantity = 1 } = line;
  if (taxCase !== 'margin') {
    if (purchasePriceCents === undefined) return undefined;
    return ['purchasePriceCents', 'Only the tax case "margin" has it. Send that taxCase, or leave this out.'];
  }
  if (purchasePriceCents === undefined && quantity > 0) {
    return ['purchasePriceCents', 'The margin scheme needs what you paid for one unit. The buyer never sees it.'];
  }
  const costCents = scale(purchasePriceCents ?? 0, quantity, priceBaseQuantity);
  return Math.abs(costCents) > MAX_CENTS ? ['purchasePriceCents', TOO_LARGE] : undefined;
}
