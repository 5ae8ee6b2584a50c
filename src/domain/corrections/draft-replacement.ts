import type { Account } from '../account.js';
import { addDays, daysBetween, type Day } from '../calendar.js';
import { draftInvoice } from '../draft-invoice.js';
import type { DraftContext, InvoiceRequest } from '../invoice-request.js';
import type { Draft, Invoice, Prepayment } from '../invoice.js';
import { sumOf } from '../money.js';
import { RuleViolation, type Fault } from '../rule-violation.js';
import { RULE_VIOLATION } from '../total-rules.js';
import { totalsOf } from '../vat.js';
import { referenceTo, sellerFor } from './correction-draft.js';
import type { ReplacementRequest } from './correction-request.js';
import { draftCancellation } from './draft-cancellation.js';
import { requestOf, requestOfRemainder } from './request-of.js';

/**
 * Cancels an invoice and issues it again with some fields changed. The replacement's `payments` only show what was
 * paid on the old one: the caller moves them over.
 */
export function draftReplacement(
  account: Account,
  changes: ReplacementRequest,
  context: DraftContext,
): { cancellation: Draft; replacement: Draft } {
  const { invoice, corrections } = account;
  const { reason } = changes;
  const cancellation = draftCancellation(invoice, corrections, { reason, issueDate: changes.issueDate }, context);
  const old = corrections.length > 0 && !changes.lines ? requestOfRemainder(invoice, corrections) : requestOf(invoice);
  const { issueDate } = cancellation;
  const request = changed({ ...old, issueDate, dueDate: dueDateFrom(issueDate, invoice) }, changes);
  // The old lines were taxed by the seller's status of that time.
  const seller = changes.lines ? context.seller : sellerFor(invoice, context.seller);
  const draft = draftInvoice(request, { ...context, seller, paymentTermsDays: undefined });
  const faults = replacementFaults(account, changes, draft);
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);

  const payments = account.payments.flatMap(({ amountCents, method, paidOn, reference, provider }): Prepayment[] =>
    method === 'writeOff' ? [] : [{ amountCents, method, paidOn, reference, provider }],
  );
  const paidCents = sumOf(payments, (payment) => payment.amountCents);
  const totals = totalsOf(draft.vatBreakdown, paidCents);
  return { cancellation, replacement: { ...draft, replaces: referenceTo(invoice), payments, totals } };
}

/** The replacement gives as many days to pay as the old invoice did. */
function dueDateFrom(issueDate: Day, old: Invoice): Day | undefined {
  return old.dueDate && addDays(issueDate, daysBetween(old.issueDate, old.dueDate));
}

function changed(old: InvoiceRequest, changes: ReplacementRequest): InvoiceRequest {
  const recipient = { ...old.recipient };
  const kept: InvoiceRequest = { ...old };
  for (const field of changes.remove ?? []) {
    const [outer, inner] = field.split('.');
    Reflect.deleteProperty(inner ? recipient : kept, inner ?? outer!);
  }
  if (changes.recipient?.street && changes.recipient.street !== recipient.street) delete recipient.street2;
  if (changes.deliveryDate || changes.servicePeriod) kept.deliveryDate = kept.servicePeriod = undefined;
  if (changes.currency && changes.currency !== old.currency) delete kept.exchangeRate;

  const request = { ...kept, ...given(changes), recipient: { ...recipient, ...given(changes.recipient ?? {}) } };
  if (!changes.lines && taxedPartyOf(request) !== taxedPartyOf(old)) {
    request.lines = request.lines.map((line) => (line.vatCategory === 'E' ? line : { ...line, taxCase: undefined }));
  }
  return { ...request, payments: undefined };
}

function taxedPartyOf({ recipient, shipTo }: InvoiceRequest): string {
  return [recipient?.country, recipient?.vatId !== undefined, shipTo?.country].join();
}

/** An object whose fields were all blank is as little given as a blank field. */
function given<Fields extends object>(fields: Fields): Partial<Fields> {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined && JSON.stringify(value) !== '{}');
  return Object.fromEntries(entries) as Partial<Fields>;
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
