import { dayIn, type Day, type Period } from '../../domain/calendar.js';
import type { InvoiceRequest, LineRequest } from '../../domain/invoice-request.js';
import type { Prepayment } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import type { Recipient } from '../../domain/party.js';
import { RuleViolation, type Fault } from '../../domain/rule-violation.js';
import { centsOf, currencyOf, exchangeRateOf, totalCentsOf } from './currency.js';
import { itemsOf, shippingOf } from './items.js';
import { pricedLinesOf } from './lines.js';
import { partiesOf } from './parties.js';
import { Undecidable } from './reasons.js';
import { receiptsOf } from './receipts.js';
import type { Sale } from './sale.js';
import type { DueSale } from './stage.js';
import { vatInMetadata, type Vat, type VatFacts } from './vat.js';

/** What the seller added on a retry of one sale. */
export interface Supplement {
  recipient?: Partial<Recipient>;
  defaultVat?: Vat;
  exchangeRate?: number;
}

export interface MappingContext {
  timeZone: string;
  today: Day;
  closedThrough?: Day | null;
  smallBusiness: boolean;
  supplies: 'services' | 'goods';
  defaultVat?: Vat;
  supplement?: Supplement;
}

/** The invoice for a sale, with Stripe's total to the cent. Throws `Undecidable` where that would take a guess. */
export function invoiceRequestOf(sale: Sale, { at, source }: DueSale, context: MappingContext): InvoiceRequest {
  const { timeZone, supplement } = context;
  const invoice = sale.billing?.invoice;
  const currency = currencyOf(sale);
  const expectedGrossCents = totalCentsOf(sale);
  if (expectedGrossCents < 0) throw new Undecidable('NEGATIVE_TOTAL');

  const items = itemsOf(sale);
  const shipping = shippingOf(sale);
  const itemCents = sumOf(shipping ? [...items, shipping] : items, ({ gross }) => centsOf(gross, currency));
  if (itemCents !== expectedGrossCents) {
    throw new Undecidable('TOTAL_MISMATCH', `They come to ${itemCents} cents, not ${expectedGrossCents}.`);
  }
  const parties = partiesOf(sale, supplement?.recipient);
  const priced = pricedLinesOf(items, shipping, vatFactsOf(sale, source, parties, context), { currency, timeZone });
  const exchangeRate = currency === 'EUR' ? undefined : (supplement?.exchangeRate ?? exchangeRateOf(sale));
  if (currency !== 'EUR' && !exchangeRate) throw new Undecidable('EXCHANGE_RATE_MISSING');

  const soldOn = dayIn(timeZone, at * 1000);
  const issueDate = openDay(soldOn, context);
  const servicePeriod = spanOf(priced.lines);
  const dueDate = invoice?.due_date ? dayIn(timeZone, invoice.due_date * 1000) : undefined;
  return {
    issueDate,
    ...(servicePeriod ? { servicePeriod } : { deliveryDate: soldOn }),
    ...parties,
    ...priced,
    orderReference: invoice?.number ?? undefined,
    payments: paymentsOf(sale, timeZone).filter(({ paidOn }) => paidOn <= issueDate),
    dueDate: dueDate && dueDate < issueDate ? issueDate : dueDate,
    currency,
    exchangeRate,
    expectedGrossCents,
  };
}

/** The day itself, or today if its period is closed. */
export function openDay(day: Day, { closedThrough, today }: Pick<MappingContext, 'closedThrough' | 'today'>): Day {
  return closedThrough && day <= closedThrough ? today : day;
}

export function paymentsOf(sale: Sale, timeZone: string): Prepayment[] {
  return receiptsOf(sale).map(({ amount, method, at, reference }) => ({
    amountCents: centsOf(amount, currencyOf(sale)),
    method,
    paidOn: dayIn(timeZone, at * 1000),
    reference,
  }));
}

/** Why a mapped request was refused, as a reason for the attention list. */
export function attentionFor(faults: Fault[]): Undecidable {
  const paths = faults.map(({ path }) => path);
  if (paths.every((path) => /^recipient\.(name|street|postcode|city)$/.test(path))) {
    return new Undecidable('ADDRESS_MISSING', `Needed: ${paths.join(', ')}.`);
  }
  return new Undecidable('INVOICE_REFUSED', new RuleViolation('', faults.slice(0, 10)).message);
}

function vatFactsOf(
  { billing, session, intents }: Sale,
  source: DueSale['source'],
  { recipient, shipTo }: Pick<InvoiceRequest, 'recipient' | 'shipTo'>,
  { supplies, smallBusiness, defaultVat, supplement }: MappingContext,
): VatFacts {
  const country = recipient?.country ?? 'DE';
  const readsMetadata = source === 'bare' && !smallBusiness;
  return {
    recipient: { ...recipient, country },
    destination: { ...(shipTo ?? recipient), country: shipTo?.country ?? country },
    goods: supplies === 'goods',
    smallBusiness,
    automaticTax: (billing?.invoice ?? session)?.automatic_tax.enabled ?? false,
    customerExemption: billing ? billing.invoice.customer_tax_exempt : session?.customer_details?.tax_exempt,
    defaultVat,
    suppliedVat: supplement?.defaultVat ?? (readsMetadata ? vatInMetadata(intents[0]?.metadata) : undefined),
  };
}

function spanOf(lines: LineRequest[]): Period | undefined {
  const days = lines.flatMap(({ servicePeriod: period }) => (period ? [period.from, period.to] : [])).sort();
  return days.length > 0 ? { from: days[0]!, to: days.at(-1)! } : undefined;
}
