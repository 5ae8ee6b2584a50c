import { checkIssueDate } from '../date-rules.js';
import { kindOf } from '../document-kinds.js';
import type { Items } from '../gross-prices.js';
import type { DraftContext } from '../invoice-request.js';
import type { DocumentReference, Draft, Invoice, Line, VatGroup } from '../invoice.js';
import { particularsOfCorrection } from '../particulars.js';
import type { Seller } from '../party.js';
import { RuleViolation, type Fault } from '../rule-violation.js';
import { sameRate, totalsOf } from '../vat.js';
import { missingForXRechnung } from '../xrechnung.js';
import type { CancellationRequest } from './correction-request.js';

export const EXCEEDS_INVOICE = 'EXCEEDS_INVOICE';

export function referenceTo({ id, number, issueDate, type }: Invoice): DocumentReference & { id: string } {
  return { id, number, issueDate, type: type === 'downPayment' ? type : undefined };
}

/** Throws for a document that is itself a correction, and lists what is wrong with the request's date. */
export function correctionFaults(invoice: Invoice, { issueDate }: CancellationRequest, context: DraftContext): Fault[] {
  if (!kindOf(invoice).canBeCorrected) {
    const message = `${invoice.number} is itself a correction. To charge its amount again, issue a new invoice.`;
    throw new RuleViolation('NOT_AN_INVOICE', [{ path: 'id', message }]);
  }
  const faults: Fault[] = [];
  if (issueDate) checkIssueDate(issueDate, context.today, faults);
  if (issueDate && issueDate < invoice.issueDate) {
    faults.push({ path: 'issueDate', message: `It is before ${invoice.number} was issued, on ${invoice.issueDate}.` });
  }
  return faults;
}

/** All of a correction but its amounts comes from the invoice that it corrects. */
export function correctionDraft(
  invoice: Invoice,
  request: CancellationRequest,
  context: DraftContext,
  content: Items & Pick<Draft, 'type' | 'credited' | 'deducts'> & { vatBreakdown: VatGroup[] },
): Draft {
  const draft: Draft = {
    type: content.type,
    series: request.series ?? kindOf(content).series,
    issueDate: request.issueDate ?? (context.today < invoice.issueDate ? invoice.issueDate : context.today),
    deliveryDate: invoice.deliveryDate,
    servicePeriod: invoice.servicePeriod,
    sandbox: invoice.sandbox,
    language: invoice.language,
    format: invoice.format,
    currency: invoice.currency,
    exchangeRate: invoice.exchangeRate,
    seller: sellerFor(invoice, context.seller),
    recipient: invoice.recipient,
    shipTo: invoice.shipTo,
    ...particularsOfCorrection(invoice),
    corrects: referenceTo(invoice),
    reason: request.reason,
    credited: content.credited,
    deducts: content.deducts,
    pricesIncludeVat: invoice.pricesIncludeVat,
    lines: content.lines.map((line) => withSupply(line, invoice)),
    discounts: content.discounts,
    charges: content.charges,
    vatBreakdown: content.vatBreakdown,
    totals: totalsOf(content.vatBreakdown, 0),
    payments: [],
    cashBasis: invoice.cashBasis,
  };
  // Contact data that was since removed from the settings must not block a refund.
  if (draft.format && missingForXRechnung(draft).length > 0) draft.seller = { ...invoice.seller, ...draft.seller };
  return draft;
}

/** A line that a correction adds by itself is of the same supply as the invoice's lines at its rate. */
function withSupply(line: Line, invoice: Invoice): Line {
  const supply = line.supply ?? invoice.lines.find((sold) => sameRate(sold, line))?.supply;
  return supply === line.supply ? line : { ...line, supply };
}

/** Today's name and address, with the tax status that the invoice's tax cases relied on. */
export function sellerFor({ seller: then }: Invoice, now: Seller): Seller {
  return {
    ...now,
    vatId: now.vatId ?? then.vatId,
    taxNumber: now.taxNumber ?? then.taxNumber,
    smallBusiness: then.smallBusiness,
    oss: then.oss,
  };
}
