import type { Account } from './account.js';
import { addDays } from './calendar.js';
import { currencyOf } from './currency-rules.js';
import { checkIssueDate, checkSupplyDates, checkTerms } from './date-rules.js';
import { DOCUMENT_KINDS } from './document-kinds.js';
import { documentFaults } from './document-rules.js';
import { deduct } from './down-payments.js';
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

/** From this day, the invoices of a seller on the cash basis must say so. */
const CASH_BASIS_NOTE_FROM = '2028-01-01';

/**
 * Prices a request and fills in its defaults. Throws a `RuleViolation` that lists all its faults. `downPayments` are
 * the accounts that its `deducts` names; that no other invoice deducts them is the caller's to check.
 */
export function draftInvoice(request: InvoiceRequest, context: DraftContext, downPayments: Account[] = []): Draft {
  const { seller, today, paymentTermsDays, vatClasses, vatRates, vatCharged, taxedBefore, supplies } = context;
  const { type = 'invoice', issueDate = today, servicePeriod } = request;
  const deliveryDate = request.deliveryDate ?? (servicePeriod || type === 'downPayment' ? undefined : issueDate);
  // Terms in the seller's own words may name another day.
  const dueDate =
    request.dueDate ??
    (paymentTermsDays === undefined || request.paymentTerms ? undefined : addDays(issueDate, paymentTermsDays));
  const recipient = recipientOf(request.recipient ?? {});
  const faults: Fault[] = [];
  const shipTo = shipToOf(request.shipTo, recipient, faults);
  const supplyDate = supplyDateOf({ issueDate, deliveryDate, servicePeriod });
  const sale = { seller, recipient, shipTo, supplyDate, vatClasses, vatRates, vatCharged, taxedBefore };
  const lines = supplies ? request.lines.map((line) => ({ ...line, supply: line.supply ?? supplies })) : request.lines;

  checkIssueDate(issueDate, today, faults);
  checkSupplyDates(request, faults);
  checkTerms(request, issueDate, dueDate, faults);
  const pricing = price({ ...request, lines }, sale, currencyOf(request, supplyDate, issueDate, context), faults);
  checkRecipient(sale, pricing, faults);
  const payments = prepaymentsOf(request, issueDate, today, faults);
  if (!pricing) throw new RuleViolation(RULE_VIOLATION, faults);

  const { vatBreakdown } = pricing;
  const paidCents = sumOf(payments, (payment) => payment.amountCents);
  // An intra-EU supply must name where the goods went (BR-IC-12).
  const needsShipTo = vatBreakdown.some((group) => group.taxCase === 'intraEuGoods');
  const draft: Draft = {
    type,
    series: request.series ?? DOCUMENT_KINDS[type].series,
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
    pricesIncludeVat: request.pricesIncludeVat ?? false,
    lines: pricing.lines,
    discounts: pricing.discounts,
    charges: pricing.charges,
    vatBreakdown,
    totals: totalsOf(vatBreakdown, paidCents),
    payments,
    dueDate,
    cashDiscount: request.cashDiscount,
    cashBasis: (context.cashBasis && issueDate >= CASH_BASIS_NOTE_FROM) || undefined,
    ...particularsOf(request),
  };
  if (downPayments.length > 0 && type === 'invoice') {
    deduct(draft, downPayments, faults);
    draft.totals = totalsOf(vatBreakdown, paidCents);
  } else if (request.deducts?.length) {
    faults.push({ path: 'deducts', message: 'Only a final invoice deducts down payments.' });
  }
  if (needsShipTo && !deliveryDate && !servicePeriod) {
    faults.push({
      path: 'deliveryDate',
      message: 'An intra-EU supply needs its date (BR-IC-11). Send the expected one.',
    });
  }
  faults.push(...documentFaults(draft, context.keepsLines));
  refuseIfAtFault(draft, request, faults);
  return draft;
}

function refuseIfAtFault(draft: Draft, request: InvoiceRequest, faults: Fault[]): void {
  const { grossCents } = draft.totals;
  if (draft.type === 'downPayment' && grossCents <= 0) {
    faults.push({ path: 'lines', message: `The total is ${grossCents} cents, and a down payment must be above 0.` });
  } else if (grossCents < 0 && !draft.deducts && request.expectedGrossCents === undefined) {
    const message =
      `The total is ${grossCents} cents. If that is meant, as for returned Pfand, send it as expectedGrossCents. ` +
      'To take back a sale, issue a credit note.';
    faults.push({ path: 'lines', message });
  } else {
    checkPaidAmount(request, draft.totals, faults);
  }
  const mismatch = totalMismatch(request.expectedGrossCents, grossCents);
  const missing = draft.format ? missingForXRechnung(draft) : [];
  if (mismatch) throw new RuleViolation('TOTAL_MISMATCH', [mismatch, ...faults, ...missing]);
  if (missing.length > 0) throw new RuleViolation('XRECHNUNG_INCOMPLETE', [...missing, ...faults]);
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
}
