import type { AdjustmentRequest, InvoiceRequest, LineRequest } from '../invoice-request.js';
import type { Adjustment, Invoice, Line } from '../invoice.js';
import { adjustmentParticularsOf, particularsOf } from '../particulars.js';
import { addressOf } from '../parties-of.js';
import { sameRate } from '../vat.js';
import { creditedLines } from './draft-cancellation.js';

/** The request that would give this invoice again, but for its dates of issue and payment. */
export function requestOf(invoice: Invoice): InvoiceRequest {
  // On an intra-EU supply the recipient's address stands in as `shipTo`, and must follow a change to it.
  const ownAddress = addressOf(invoice.recipient);
  const hasOwnShipTo = JSON.stringify(invoice.shipTo) !== JSON.stringify(ownAddress);
  const adjustmentOf = (adjustment: Adjustment) => adjustmentRequestOf(adjustment, invoice);
  return {
    type: invoice.type === 'downPayment' ? invoice.type : undefined,
    deducts: invoice.deducts?.map(({ id }) => id),
    deliveryDate: invoice.deliveryDate,
    servicePeriod: invoice.servicePeriod,
    recipient: { ...invoice.recipient },
    shipTo: hasOwnShipTo ? invoice.shipTo : undefined,
    ...particularsOf(invoice),
    language: invoice.language,
    series: invoice.series,
    format: invoice.format,
    pricesIncludeVat: invoice.pricesIncludeVat,
    lines: invoice.lines.flatMap((line) => (line.deducts ? [] : lineRequestOf(line, invoice))),
    discounts: invoice.discounts.map(adjustmentOf),
    charges: invoice.charges.map(adjustmentOf),
    cashDiscount: invoice.cashDiscount,
    currency: invoice.currency,
    exchangeRate: invoice.exchangeRate,
  };
}

/** As `requestOf`, less what credit notes took back. The deduction must not shift any discount or charge. */
export function requestOfRemainder(invoice: Invoice, corrections: Invoice[]): InvoiceRequest {
  const request = requestOf(invoice);
  const fixed = (adjustment: Adjustment) =>
    adjustment.parts.map((part) => ({ ...adjustmentParticularsOf(adjustment), ...part }));
  return {
    ...request,
    lines: request.lines.concat(creditedLines(invoice, corrections).map((line) => lineRequestOf(line, invoice))),
    discounts: invoice.discounts.flatMap(fixed),
    charges: invoice.charges.flatMap(fixed),
  };
}

function lineRequestOf(line: Line, invoice: Invoice): LineRequest {
  return {
    ...line,
    vatClass: undefined,
    discountCents: line.discountPercent ? undefined : line.discountCents,
    exemptionReason: invoice.vatBreakdown.find((group) => sameRate(group, line))?.exemptionReason,
  };
}

function adjustmentRequestOf(adjustment: Adjustment, invoice: Invoice): AdjustmentRequest {
  const { percent, vatClass, parts } = adjustment;
  const amount = percent === undefined ? { amountCents: adjustment.amountCents } : { percent };
  const request = { ...adjustmentParticularsOf(adjustment), ...amount };
  // Where all had one rate, shipping follows the lines to their new one.
  if (invoice.vatBreakdown.length === 1) return request;
  const { taxCase, vatCategory, vatRatePercent } = vatClass ? parts[0]! : adjustment;
  return { ...request, taxCase, vatCategory, vatRatePercent };
}
