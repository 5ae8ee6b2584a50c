import { addDays } from './calendar.js';
import { checkIssueDate, checkSupplyDates, checkTerms } from './date-rules.js';
import { documentFaults } from './document-rules.js';
import type { DraftContext, InvoiceRequest } from './invoice-request.js';
import type { Draft } from './invoice.js';
import { languageFor } from './language.js';
import { sumOf } from './money.js';
import { particularsOf } from './particulars.js';
import { addressOf, recipientOf, shipToOf } from './parties-of.js';
import { checkPaidAmount, prepaymentsOf } from './payment-rules.js';
import { price } from './pricing.js';
import { checkRecipient } from './recipient-rules.js';
import { RuleViolation, type Fault } from './rule-violation.js';
import { supplyDateOf } from './supply.js';
import { RULE_VIOLATION, totalMismatch } from './total-rules.js';
import { totalsOf } from './vat.js';
import { missingForXRechnung } from './xrechnung.js';

/** Prices a request and fills in its defaults. Throws a `RuleViolation` that lists all its faults. */
export function draftInvoice(request: InvoiceRequest, context: DraftContext): Draft {
  const { seller, today, paymentTermsDays } = context;
  const { issueDate = today, servicePeriod } = request;
  const deliveryDate = servicePeriod ? undefined : (request.deliveryDate ?? issueDate);
  const dueDate =
    request.dueDate ?? (paymentTermsDays === undefined ? undefined : addDays(issueDate, paymentTermsDays));
  const recipient = recipientOf(request.recipient ?? {});
  const faults: Fault[] = [];
  const shipTo = shipToOf(request.shipTo, recipient, faults);
  const sale = { seller, recipient, shipTo, supplyDate: supplyDateOf({ issueDate, deliveryDate, servicePeriod }) };

  checkIssueDate(issueDate, today, faults);
  checkSupplyDates(request, faults);
  checkTerms(request, issueDate, dueDate, faults);
  const pricing = price(request, sale, faults);
  checkRecipient(sale, pricing, faults);
  const payments = prepaymentsOf(request, issueDate, today, faults);
  if (!pricing) throw new RuleViolation(RULE_VIOLATION, faults);

  const { vatBreakdown } = pricing;
  const paidCents = sumOf(payments, (payment) => payment.amountCents);
  // An intra-EU supply must name where the goods went (BR-IC-12).
  const needsShipTo = vatBreakdown.some((group) => group.taxCase === 'intraEuGoods');
  const draft: Draft = {
    type: 'invoice',
    series: request.series ?? 'invoice',
    issueDate,
    deliveryDate,
    servicePeriod,
    sandbox: context.sandbox,
    language: languageFor(request.language ?? context.language, recipient),
    format: request.format === 'xrechnung' ? 'xrechnung' : undefined,
    currency: pricing.currency,
    exchangeRate: pricing.exchangeRate,
    seller,
    recipient,
    shipTo: shipTo ?? (needsShipTo ? addressOf(recipient) : undefined),
    ...particularsOf(request),
    pricesIncludeVat: request.pricesIncludeVat ?? false,
    lines: pricing.lines,
    discounts: pricing.discounts,
    charges: pricing.charges,
    vatBreakdown,
    totals: totalsOf(vatBreakdown, paidCents),
    payments,
    dueDate,
    cashDiscount: request.cashDiscount,
  };
  refuseIfAtFault(draft, request, faults);
  return draft;
}

function refuseIfAtFault(draft: Draft, request: InvoiceRequest, faults: Fault[]): void {
  const { grossCents } = draft.totals;
  if (grossCents < 0) {
    faults.push({
      path: 'lines',
      message: `The total is ${grossCents} cents. To pay money back, issue a credit note.`,
    });
  } else {
    checkPaidAmount(request, draft.totals, faults);
  }
  faults.push(...documentFaults(draft));
  const mismatch = totalMismatch(request.expectedGrossCents, grossCents);
  const missing = draft.format ? missingForXRechnung(draft) : [];
  if (mismatch) throw new RuleViolation('TOTAL_MISMATCH', [mismatch, ...faults, ...missing]);
  if (missing.length > 0) throw new RuleViolation('XRECHNUNG_INCOMPLETE', [...missing, ...faults]);
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
}
