import { addDays, dayIn, type Period } from '../../domain/calendar.js';
import type { InvoiceRequest, LineRequest } from '../../domain/invoice-request.js';
import { exact, scale, sumOf } from '../../domain/money.js';
import { grossOf, splitVat } from '../../domain/vat.js';
import type { Item } from '../observed-sale.js';
import { chargedVatOf, unchargedVatOf, type LineVat, type VatFacts } from './vat.js';

const MAX_NAME_LENGTH = 200;

/** An item whose VAT is decided. Shipping without one follows the goods, so it is spread over their rates. */
export interface TaxedItem extends Item {
  vat?: LineVat;
}

export const isShipping = ({ kind }: Item) => kind === 'shipping';
const taxOn = ({ taxes }: Item) => sumOf(taxes, ({ cents }) => cents);
const rateOf = ({ vat }: TaxedItem) => vat?.vatRatePercent ?? 0;

export function withVat(items: Item[], facts: VatFacts): TaxedItem[] {
  const taxed = items.map((item): TaxedItem => {
    if (item.grossCents === 0) return item;
    return { ...item, vat: chargedVatOf(item, facts) ?? (isShipping(item) ? undefined : unchargedVatOf(item, facts)) };
  });
  // A free item changes no tax, whatever its rate.
  const ofPaidItem = taxed.find(({ vat }) => vat)?.vat;
  return taxed.map((item) =>
    item.vat || isShipping(item) ? item : { ...item, vat: ofPaidItem ?? unchargedVatOf(item, facts) },
  );
}

/** One line for each item, in the source's order, and shipping as charges. They add up to what was charged. */
export function pricedLinesOf(
  items: TaxedItem[],
  timeZone: string,
): Pick<InvoiceRequest, 'lines' | 'charges' | 'pricesIncludeVat'> {
  const net = netPricesAddUp(items);
  const centsAsPriced = (item: Item) => (net ? item.grossCents - taxOn(item) : item.grossCents);
  const charges = items.filter(isShipping).map((item) => ({
    reason: nameOf(item).name,
    amountCents: centsAsPriced(item),
    vatCategory: item.vat?.vatCategory,
    vatRatePercent: item.vat?.vatRatePercent,
    taxCase: item.vat?.taxCase,
  }));
  const lines = items
    .filter((item) => !isShipping(item))
    .map((item) => {
      const { discountCents = 0 } = item;
      const discountIsNet = !net && taxOn(item) !== 0 && !item.priceIncludesTax;
      const discount = discountIsNet ? scale(discountCents, 100 + rateOf(item), 100) : discountCents;
      return {
        ...nameOf(item),
        sku: item.sku,
        ...amountsOf(item.quantity, centsAsPriced(item), discount),
        servicePeriod: item.period && periodOf(item.period, timeZone),
        ...item.vat,
      };
    });
  return { pricesIncludeVat: !net, lines, charges: charges.length > 0 ? charges : undefined };
}

/** An invoice rounds VAT once per rate and a source may round per line, so net prices can miss its total. */
function netPricesAddUp(items: TaxedItem[]): boolean {
  if (items.some((item) => item.vat?.vatClass || (item.priceIncludesTax && taxOn(item) !== 0))) return false;
  if (items.some(({ vat }) => !vat) && items.some(rateOf)) return false;
  return [...Map.groupBy(items, rateOf)].every(([rate, group]) => {
    const grossCents = sumOf(group, (item) => item.grossCents);
    return grossOf(splitVat(grossCents - sumOf(group, taxOn), rate, false)) === grossCents;
  });
}

function nameOf({ name }: Item): Pick<LineRequest, 'name' | 'description'> {
  if (name.length <= MAX_NAME_LENGTH) return { name };
  return { name: `${name.slice(0, MAX_NAME_LENGTH - 1).toWellFormed()}…`, description: name };
}

/** A source gives a line's amount, and often no price per unit. Where no whole price fits, it is that of all units. */
function amountsOf(units: number, cents: number, discountCents: number) {
  const discounted = cents >= 0 && discountCents > 0;
  const amount = Math.abs(discounted ? cents + discountCents : cents);
  const quantity = units > 0 && units < 1e9 && exact(units).denominator <= 1_000_000n ? units : 1;
  const unitPrice = scale(amount, 1, quantity);
  return {
    quantity: cents < 0 ? -quantity : quantity,
    ...(scale(unitPrice, quantity, 1) === amount
      ? { unitPriceCents: unitPrice }
      : { unitPriceCents: amount, priceBaseQuantity: quantity }),
    discountCents: discounted ? discountCents : undefined,
  };
}

function periodOf({ start, next }: NonNullable<Item['period']>, timeZone: string): Period {
  const from = dayIn(timeZone, start);
  const to = addDays(dayIn(timeZone, next), -1);
  return { from, to: to < from ? from : to };
}
