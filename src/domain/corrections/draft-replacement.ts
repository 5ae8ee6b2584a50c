import type { Account } from '../account.js';
import { addDays, daysBetween, type Day } from '../calendar.js';
import { draftInvoice } from '../draft-invoice.js';
import type { DraftContext } from '../invoice-request.js';
import type { Draft, Invoice, Prepayment } from '../invoice.js';
import { sumOf } from '../money.js';
import { RuleViolation, type Fault } from '../rule-violation.js';
import { RULE_VIOLATION } from '../total-rules.js';
import { totalsOf } from '../vat.js';
import { changedRequest } from './changed-request.js';
import { referenceTo, sellerFor } from './correction-draft.js';
import type { ReplacementRequest } from './correction-request.js';
import { draftCancellation } from './draft-cancellation.js';
import { Remainder } from './remainder.js';

/**
 * Cancels an invoice and issues it again with some fields changed. The replacement's `payments` only show what was
 * paid on the old one: the caller moves them over. `downPayments` are those that the replacement is to deduct.
 */
export function draftReplacement(
  account: Account,
  changes: ReplacementRequest,
  context: DraftContext,
  downPayments: Account[] = [],
): { cancellation: Draft; replacement: Draft } {
  const { invoice, corrections } = account;
  const { reason } = changes;
  const cancellation = draftCancellation(invoice, corrections, { reason, issueDate: changes.issueDate }, context);
  const { request, keepsAmounts, keepsTax } = changedRequest(invoice, corrections, changes);
  const { issueDate } = cancellation;
  const draft = draftInvoice(
    { ...request, issueDate, dueDate: changes.dueDate ?? dueDateFrom(issueDate, invoice) },
    {
      ...context,
      // The old lines were taxed by the seller's status and settings of that time.
      ...(!changes.lines && {
        seller: sellerFor(invoice, context.seller),
        supplies: keepsTax ? undefined : context.supplies,
      }),
      paymentTermsDays: undefined,
      keepsLines: !changes.lines,
      taxedBefore: keepsTax,
      acceptedExchangeRate: request.currency === invoice.currency ? invoice.exchangeRate : undefined,
    },
    downPayments,
  );
  if (keepsAmounts && corrections.length === 0) keepClasses(draft, invoice);
  if (keepsAmounts && !changes.deducts && request.deducts?.length === invoice.deducts?.length) {
    const margin = draft.vatBreakdown.find((group) => group.taxCase === 'margin');
    if (margin) margin.marginCents = new Remainder(invoice, corrections).marginCents;
  }
  const faults = replacementFaults(account, changes, draft);
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);

  const payments = account.payments.flatMap(({ amountCents, method, paidOn, reference, provider }): Prepayment[] =>
    method === 'writeOff' ? [] : [{ amountCents, method, paidOn, reference, provider }],
  );
  const paidCents = sumOf(payments, (payment) => payment.amountCents);
  const totals = totalsOf(draft.vatBreakdown, paidCents);
  return { cancellation, replacement: { ...draft, replaces: referenceTo(invoice), payments, totals } };
}

/** So that a later replacement can still work out the VAT anew. */
function keepClasses(draft: Draft, old: Invoice): void {
  for (const list of ['lines', 'discounts', 'charges'] as const) {
    old[list].forEach(({ vatClass }, index) => {
      if (vatClass) draft[list][index]!.vatClass = vatClass;
    });
  }
}

/** The replacement gives as many days to pay as the old invoice did. */
function dueDateFrom(issueDate: Day, old: Invoice): Day | undefined {
  return old.dueDate && addDays(issueDate, daysBetween(old.issueDate, old.dueDate));
}

function replacementFaults({ invoice, corrections, payments }: Account, changes: ReplacementRequest, draft: Draft) {
  const faults: Fault[] = [];
  if (draft.currency !== invoice.currency && payments.length > 0) {
    faults.push({ path: 'currency', message: `Payments in ${invoice.currency} cannot move to another currency.` });
  }
  if (changes.lines && corrections.length > 0 && draft.totals.grossCents === invoice.totals.grossCents) {
    const credits = corrections.map((correction) => correction.number).join(', ');
    const message = `They would charge again what ${credits} credited. Send only what is still sold, or no lines.`;
    faults.push({ path: 'lines', message });
  }
  // A caller may send the whole corrected request again, with the payments that it had.
  changes.payments?.forEach(({ amountCents, method }, index) => {
    if (payments.some((known) => known.amountCents === amountCents && known.method === method)) return;
    const message = 'Payments move over by themselves. Record a new one on the replacement afterwards.';
    faults.push({ path: `payments[${index}]`, message });
  });
  return faults;
}
