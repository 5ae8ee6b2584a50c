import type Stripe from 'stripe';
import { DAY_MS } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import type { Item, Remark } from '../../sales/observed-sale.js';
import { centsOf, currencyOf } from './currency.js';
import type { Billing, Sale } from './sale.js';

interface ItemTax {
  amount: number;
  inclusive: boolean;
  reason: string | null;
  percent?: number;
  country?: string | null;
}

/** A line or the shipping, in one shape for invoices, sessions and bare payments, and in Stripe's minor units. */
interface StripeItem extends Pick<Item, 'id' | 'kind' | 'period'> {
  name?: string | null;
  quantity?: number | null;
  gross: number;
  discount?: number;
  taxes: ItemTax[];
}

export const SHIPPING = 'shipping';
const SILENT_REASONS = [null, 'not_available', 'not_collecting', 'not_supported'];
const RATED_REASONS = [null, 'not_available', 'standard_rated', 'reduced_rated'];
const QUARTER_HOUR_SECONDS = 900;

export function itemsOf(sale: Sale, isShipped: true | undefined): Item[] {
  const { billing, session } = sale;
  const cents = (amount: number) => centsOf(amount, currencyOf(sale));
  // All that explains a rate set by hand that charged nothing.
  const exemption = (billing ? billing.invoice.customer_tax_exempt : session?.customer_details?.tax_exempt) ?? 'none';
  const isCharged = ({ amount, percent, reason }: ItemTax) =>
    amount !== 0 || (percent && RATED_REASONS.includes(reason) && exemption === 'none');

  return [...linesOf(sale), ...shippingOf(sale)].map(({ name, quantity, gross, discount = 0, taxes, ...item }) => {
    const reasons = taxes.map(({ reason }) => reason);
    const isReverse = exemption === 'reverse' || reasons.includes('reverse_charge');
    const isFree = exemption === 'exempt' || reasons.some((reason) => !SILENT_REASONS.includes(reason));
    return {
      ...item,
      name: name?.trim() || 'Leistung',
      quantity: quantity ?? 1,
      grossCents: cents(gross),
      discountCents: cents(discount),
      priceIncludesTax: taxes.some(({ inclusive }) => inclusive),
      taxes: taxes
        .filter(isCharged)
        .map((tax) => ({ cents: cents(tax.amount), ratePercent: tax.percent, country: tax.country ?? undefined })),
      untaxed: isReverse ? 'reverseCharge' : isFree ? 'exempt' : 'unknown',
      isShipped,
    };
  });
}

function linesOf({ billing, session, sessionLines, intents: [intent], calculation }: Sale): StripeItem[] {
  if (billing) return billing.lines.map((line) => invoiceItem(line, billing));
  if (session) return sessionLines.map(sessionItem);
  if (!intent) return [];
  const whole = { name: intent.description, gross: intent.amount_received };
  if (calculation) return calculatedItems(whole.name, calculation);
  const percent = rateInMetadata(intent);
  if (!percent) return [{ ...whole, taxes: [] }];
  const amount = Math.round((whole.gross * percent) / (100 + percent));
  return [{ ...whole, taxes: [{ amount, percent, inclusive: true, reason: null }] }];
}

/** Why the VAT of a bare payment cannot be told, although it has some. */
export function bareVatObstacle({ intents: [intent], calculation }: Sale): Remark | undefined {
  const written = intent?.metadata.vatRatePercent?.trim();
  if (calculation || !intent) return undefined;
  if (intent.hooks?.inputs?.tax) {
    return {
      reason: 'VAT_UNKNOWN',
      particulars: 'Its Stripe Tax calculation has expired, or the key may not read it.',
    };
  }
  if (!written || rateInMetadata(intent)) return undefined;
  return { reason: 'VAT_UNKNOWN', particulars: `The metadata's vatRatePercent "${written}" is not a rate above 0.` };
}

function rateInMetadata({ metadata }: Stripe.PaymentIntent): number {
  return Number(/^(\d{1,2}(?:[.,]\d{1,2})?) ?%?$/.exec(metadata.vatRatePercent?.trim() ?? '')?.[1]?.replace(',', '.'));
}

/** One line for each rate of a Stripe Tax calculation. What bears no tax has no taxable amount, so it is the rest. */
function calculatedItems(name: string | null, { tax_breakdown, amount_total }: Stripe.Tax.Calculation): StripeItem[] {
  const taxed = tax_breakdown.filter(({ amount }) => amount !== 0);
  const taxOf = ({ amount, inclusive, taxability_reason: reason, tax_rate_details: rate }: (typeof taxed)[number]) => ({
    amount,
    inclusive,
    reason,
    percent: Number(rate.percentage_decimal),
    country: rate.country,
  });
  const items = taxed.map((tax) => ({ name, gross: tax.taxable_amount + tax.amount, taxes: [taxOf(tax)] }));
  const rest = amount_total - sumOf(items, ({ gross }) => gross);
  const untaxed = tax_breakdown.filter(({ amount }) => amount === 0).map(taxOf);
  return rest === 0 ? items : [...items, { name, gross: rest, taxes: untaxed }];
}

function shippingOf({ billing, session }: Sale): StripeItem[] {
  const cost = billing ? billing.invoice.shipping_cost : session?.shipping_cost;
  if (!cost?.amount_total) return [];
  const followsGoods = cost.taxes?.some(({ taxability_reason }) => taxability_reason === 'proportionally_rated');
  const taxes = followsGoods ? [] : (cost.taxes?.map(taxOf) ?? []);
  return [{ id: SHIPPING, kind: 'shipping', name: 'Versand', gross: cost.amount_total, taxes }];
}

type BilledLine = Stripe.InvoiceLineItem | Stripe.CreditNoteLineItem;

/** `pretax_credit_amounts` already includes the discounts, and adds credit grants. */
function discountOf(line: BilledLine): number {
  const credits = line.pretax_credit_amounts?.length ? line.pretax_credit_amounts : (line.discount_amounts ?? []);
  return sumOf<{ amount: number }>(credits, ({ amount }) => amount);
}

/** Not from `taxable_amount`, which is 0 under reverse charge. */
export function grossOf(line: BilledLine): number {
  const added = (line.taxes ?? []).map((tax) => (tax.tax_behavior === 'inclusive' ? 0 : tax.amount));
  return line.amount - discountOf(line) + sumOf(added, (amount) => amount);
}

export function percentOf(rate: Stripe.TaxRate): number {
  return rate.effective_percentage ?? rate.percentage;
}

function invoiceItem(line: Stripe.InvoiceLineItem, { taxRates }: Billing): StripeItem {
  return {
    id: line.id,
    name: line.description,
    quantity: Number(line.quantity_decimal?.toString() ?? line.quantity ?? 1),
    gross: grossOf(line),
    discount: discountOf(line),
    taxes: (line.taxes ?? []).map((tax) => {
      const rate = taxRates[tax.tax_rate_details?.tax_rate ?? ''];
      const inclusive = tax.tax_behavior === 'inclusive';
      const { amount, taxability_reason: reason } = tax;
      return { amount, inclusive, reason, percent: rate && percentOf(rate), country: rate?.country };
    }),
    period: periodOf(line),
  };
}

/** A subscription's period ends with the first instant of the next. An invoice item's end belongs to it. */
function periodOf({ period: { start, end }, parent }: Stripe.InvoiceLineItem): Item['period'] {
  if (end <= start) return undefined;
  const isOneOff = parent?.type === 'invoice_item_details' && !parent.invoice_item_details?.proration;
  // 23:59:59 ends a day, in whichever zone it was meant.
  const endsWithinDay = isOneOff && (end + 1) % QUARTER_HOUR_SECONDS !== 0;
  return { start: start * 1000, next: endsWithinDay ? end * 1000 + DAY_MS : (end + 1) * 1000 };
}

function sessionItem(line: Stripe.LineItem): StripeItem {
  return {
    name: line.description,
    quantity: line.quantity,
    gross: line.amount_total,
    discount: line.amount_discount,
    // A line whose tax is not broken down must not pass for one without tax.
    taxes: line.taxes?.map(taxOf) ?? [{ amount: line.amount_tax, inclusive: false, reason: null }],
  };
}

function taxOf({ amount, rate, taxability_reason: reason }: Stripe.LineItem.Tax): ItemTax {
  return { amount, inclusive: rate.inclusive, reason, percent: percentOf(rate), country: rate.country };
}
