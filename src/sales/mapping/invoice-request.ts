import { dayIn, type Day, type Period } from '../../domain/calendar.js';
import type { DraftContext, InvoiceRequest, LineRequest } from '../../domain/invoice-request.js';
import type { Prepayment, Supply } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import type { Recipient } from '../../domain/party.js';
import { RuleViolation, type Fault } from '../../domain/rule-violation.js';
import { tryRead } from '../../http/input/input.js';
import { InvoiceDto } from '../../invoices/invoice.dto.js';
import { RecipientDto } from '../../invoices/party.dto.js';
import type { ObservedSale, Receipt } from '../observed-sale.js';
import { Undecidable } from '../reasons.js';
import { pricedLinesOf, withVat, type TaxedItem } from './lines.js';
import type { Vat, VatFacts } from './vat.js';

/** What the seller added on a retry of one sale. */
export interface Supplement {
  recipient?: Partial<Recipient>;
  defaultVat?: Vat;
  supplies?: Supply;
  exchangeRate?: number;
}

export interface MappingContext extends Pick<DraftContext, 'today' | 'seller' | 'supplies' | 'vatRates'> {
  timeZone: string;
  closedThrough?: Day | null;
  defaultVat?: Vat;
  supplement?: Supplement;
}

/**
 * The invoice for a sale, with the source's total to the cent, less any `deductions`. Throws `Undecidable` where that
 * would take a guess.
 */
export function invoiceRequestOf(sale: ObservedSale, context: MappingContext, deductions: TaxedItem[] = []) {
  const { timeZone, supplement } = context;
  const { currency, totalCents, obstacle, shipTo } = sale;
  const isAnswered = obstacle?.reason === 'VAT_UNKNOWN' && supplement?.defaultVat;
  if (obstacle && !isAnswered) throw new Undecidable(obstacle.reason, obstacle.particulars);
  if (totalCents < 0) throw new Undecidable('NEGATIVE_TOTAL');
  const itemCents = sumOf(sale.items, ({ grossCents }) => grossCents);
  if (itemCents !== totalCents) {
    throw new Undecidable('TOTAL_MISMATCH', `They come to ${itemCents} cents, not ${totalCents}.`);
  }

  const soldOn = dayIn(timeZone, sale.at);
  const issueDate = openDay(soldOn, context);
  const deliveryDate = dayIn(timeZone, sale.deliveredAt ?? sale.at);
  const recipient = legible(recipientOf(sale, supplement));
  const country = recipient.country ?? 'DE';
  const facts: VatFacts = {
    ...context,
    recipient: { ...recipient, country },
    shipTo: shipTo && { ...shipTo, country: shipTo.country ?? country },
    supplyDate: deliveryDate,
    given: supplement,
  };
  const items = withVat(sale.items, facts);
  const priced = pricedLinesOf([...items, ...deductions], timeZone);
  // A shop that charges the buyer's own VAT has sold to a consumer, whatever ID is on file.
  const isToConsumer = items.some(({ vat, taxes: [tax] }) => vat?.taxCase === 'oss' && tax && !tax.country);
  const servicePeriod = spanOf(priced.lines);
  const dueDate = sale.payableAt ? dayIn(timeZone, sale.payableAt) : undefined;
  return cleaned(timeZone, {
    issueDate,
    ...(servicePeriod ? { servicePeriod } : { deliveryDate }),
    recipient: isToConsumer ? { ...recipient, vatId: undefined } : recipient,
    shipTo,
    ...priced,
    orderReference: sale.orderNumber,
    buyerReference: sale.buyerReference,
    payments: paymentsBy(issueDate, sale, timeZone),
    dueDate: dueDate && dueDate < issueDate ? issueDate : dueDate,
    currency,
    exchangeRate: currency === 'EUR' ? undefined : (supplement?.exchangeRate ?? sale.exchangeRate),
    expectedGrossCents: totalCents + sumOf(deductions, ({ grossCents }) => grossCents),
  });
}

/** What a retry supplied wins, field by field. */
export function recipientOf({ recipient, currentVatId }: ObservedSale, supplement?: Supplement): Partial<Recipient> {
  const supplied = Object.entries(supplement?.recipient ?? {}).filter(([, value]) => value !== undefined);
  return { ...recipient, vatId: recipient.vatId ?? currentVatId, ...Object.fromEntries(supplied) };
}

/** The day itself, or today if its period is closed. */
export function openDay(day: Day, { closedThrough, today }: Pick<MappingContext, 'closedThrough' | 'today'>): Day {
  return closedThrough && day <= closedThrough ? today : day;
}

export function paymentOf({ amountCents, method, provider, at, reference }: Receipt, timeZone: string): Prepayment {
  return { amountCents, method, provider, paidOn: dayIn(timeZone, at), reference };
}

/** Those that the invoice shows. What came later, or is beyond its total, is recorded after it. */
function paymentsBy(issueDate: Day, { receipts, totalCents }: ObservedSale, timeZone: string): Prepayment[] {
  let unpaid = totalCents;
  return receipts
    .map((receipt) => paymentOf(receipt, timeZone))
    .filter(({ paidOn, amountCents }) => paidOn <= issueDate && amountCents > 0 && (unpaid -= amountCents) >= 0);
}

/** Through the API's own reader, so that a source's text is cleaned and limited like any other. */
function cleaned(timeZone: string, request: InvoiceRequest): InvoiceRequest {
  const { value, faults } = tryRead(InvoiceDto, request, timeZone);
  if (faults.length > 0) throw attentionFor(faults);
  return value;
}

/** A mail address or VAT ID that a buyer has garbled is no reason to go without an invoice, unless the VAT needs it. */
function legible(recipient: Partial<Recipient>): Partial<Recipient> {
  const { value, faults } = tryRead(RecipientDto, recipient, 'UTC');
  if (faults.length === 0) return value;
  const garbled = (['email', 'vatId'] as const).find((it) => recipient[it] && faults.some(({ path }) => path === it));
  return garbled ? legible({ ...recipient, [garbled]: undefined }) : recipient;
}

/** Why a mapped request was refused, as a reason for the attention list. */
export function attentionFor(faults: Fault[]): Undecidable {
  const paths = faults.map(({ path }) => path);
  if (paths.some((path) => path.endsWith('.supply'))) return new Undecidable('SUPPLY_UNKNOWN');
  const { message } = new RuleViolation('', faults.slice(0, 10));
  if (paths.includes('exchangeRate')) return new Undecidable('EXCHANGE_RATE_MISSING', message);
  if (paths.every((path) => /^recipient\.(name|street|postcode|city|region)$/.test(path))) {
    return new Undecidable('ADDRESS_MISSING', `Needed: ${paths.join(', ')}.`);
  }
  return new Undecidable('INVOICE_REFUSED', message);
}

function spanOf(lines: LineRequest[]): Period | undefined {
  const days = lines.flatMap(({ servicePeriod: period }) => (period ? [period.from, period.to] : [])).sort();
  return days.length > 0 ? { from: days[0]!, to: days.at(-1)! } : undefined;
}
