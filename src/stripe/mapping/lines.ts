import { addDays, dayIn, type Period } from '../../domain/calendar.js';
import type { InvoiceRequest, LineRequest } from '../../domain/invoice-request.js';
import { exact, scale, sumOf } from '../../domain/money.js';
import { grossOf, splitVat } from '../../domain/vat.js';
import { centsOf } from './currency.js';
import type { Item } from './items.js';
import { Undecidable } from './reasons.js';
import { chargedVatOf, unchargedVatOf, type Vat, type VatFacts } from './vat.js';

const MAX_NAME_LENGTH = 200;

interface TaxedItem extends Item {
  vat: Vat;
}

const taxOn = ({ taxes }: Item) => sumOf(taxes, ({ amount }) => amount);
const isInclusive = ({ taxes }: Item) => taxes.some(({ inclusive, amount }) => inclusive && amount !== 0);

/** One line for each item, in Stripe's order, and the shipping as a charge. They add up to what Stripe charged. */
export function pricedLinesOf(
  items: Item[],
  shipping: Item | undefined,
  facts: VatFacts,
  { currency, timeZone }: { currency: string; timeZone: string },
): Pick<InvoiceRequest, 'lines' | 'charges' | 'pricesIncludeVat'> {
  const lines = withVat(items, facts);
  // Shipping without a rate of its own follows the goods, so it is spread over their rates.
  const followsGoods = shipping?.taxes.some(({ reason }) => reason === 'proportionally_rated');
  const shippingVat = shipping && !followsGoods ? chargedVatOf(shipping, facts) : undefined;
  const untaxed = lines.every(({ vat }) => !vat.vatRatePercent);
  const all = shipping && shippingVat ? [...lines, { ...shipping, vat: shippingVat }] : lines;
  const net = (!shipping || Boolean(shippingVat) || untaxed) && netPricesAddUp(all, currency);
  const centsAsPriced = (item: Item) => centsOf(net ? item.gross - taxOn(item) : item.gross, currency);

  return {
    pricesIncludeVat: !net,
    lines: lines.map((item) => {
      const discountIsNet = !net && taxOn(item) !== 0 && !isInclusive(item);
      const discountVat = discountIsNet ? scale(item.discount, item.vat.vatRatePercent ?? 0, 100) : 0;
      return {
        ...nameOf(item),
        ...amountsOf(item.quantity, centsAsPriced(item), centsOf(item.discount + discountVat, currency)),
        servicePeriod: item.period && periodOf(item.period, timeZone),
        ...item.vat,
      };
    }),
    charges: shipping && [
      {
        reason: shipping.name,
        amountCents: centsAsPriced(shipping),
        vatCategory: shippingVat?.vatCategory,
        vatRatePercent: shippingVat?.vatRatePercent,
      },
    ],
  };
}

function withVat(items: Item[], facts: VatFacts): TaxedItem[] {
  const vats = items.map((item) => chargedVatOf(item, facts) ?? unchargedVatOf(item, facts));
  const ofPaidItem = vats.find((vat, index) => vat && items[index]?.gross !== 0);
  return items.map((item, index) => {
    // A free item changes no tax, whatever its rate.
    const vat = item.gross === 0 ? ofPaidItem : vats[index];
    if (vat) return { ...item, vat };
    const reasons = item.taxes.flatMap(({ reason }) => reason ?? []).join(', ');
    throw new Undecidable('VAT_UNKNOWN', `"${item.name}" has no tax${reasons && ` (${reasons})`}.`);
  });
}

/** An invoice rounds VAT once per rate and Stripe may round per line, so net prices can miss Stripe's total. */
function netPricesAddUp(items: TaxedItem[], currency: string): boolean {
  if (items.some(isInclusive)) return false;
  const rates = new Set(items.map(({ vat }) => vat.vatRatePercent ?? 0));
  return [...rates].every((rate) => {
    const group = items.filter(({ vat }) => (vat.vatRatePercent ?? 0) === rate);
    const netCents = sumOf(group, (item) => centsOf(item.gross - taxOn(item), currency));
    return grossOf(splitVat(netCents, rate, false)) === sumOf(group, (item) => centsOf(item.gross, currency));
  });
}

function nameOf({ name }: Item): Pick<LineRequest, 'name' | 'description'> {
  if (name.length <= MAX_NAME_LENGTH) return { name };
  return { name: `${name.slice(0, MAX_NAME_LENGTH - 1).toWellFormed()}…`, description: name };
}

/** Stripe gives a line's amount, and often no price per unit. Where no whole price fits, it is that of all units. */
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

/** Stripe's end is the first instant of the next period, so its day belongs to that one. */
function periodOf({ start, end }: { start: number; end: number }, timeZone: string): Period {
  const from = dayIn(timeZone, start * 1000);
  const to = addDays(dayIn(timeZone, end * 1000), -1);
  return { from, to: to < from ? from : to };
}
