import { DOCUMENT_KINDS } from '../document-kinds.js';
import { draftInvoice } from '../draft-invoice.js';
import type { DraftContext } from '../invoice-request.js';
import type { Draft } from '../invoice.js';
import { RuleViolation, type Fault } from '../rule-violation.js';
import { RULE_VIOLATION } from '../total-rules.js';
import type { ExternalCreditRequest } from './correction-request.js';

/** Credits an invoice from the seller's earlier tool. Its `payments` are money already paid back. */
export function draftExternalCredit(request: ExternalCreditRequest, context: DraftContext): Draft {
  const { number, issueDate } = request.corrects;
  const deliveryDate = request.deliveryDate ?? (request.servicePeriod ? undefined : issueDate);
  const series = request.series ?? DOCUMENT_KINDS.creditNote.series;
  const draft = draftInvoice(
    { ...request, deliveryDate, series },
    { ...context, paymentTermsDays: undefined, vatCharged: true },
  );

  const faults: Fault[] = [];
  if (issueDate > draft.issueDate) {
    faults.push({ path: 'corrects.issueDate', message: `It is after the credit note's own date, ${draft.issueDate}.` });
  }
  if (draft.totals.grossCents <= 0) faults.push({ path: 'lines', message: 'A credit must be above 0.' });
  if (draft.type !== 'invoice') faults.push({ path: 'type', message: 'A credit note has no other. Leave this out.' });
  for (const path of ['dueDate', 'cashDiscount'] as const) {
    if (request[path]) faults.push({ path, message: 'A credit note asks for no payment. Leave this out.' });
  }
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
  return { ...draft, type: 'creditNote', corrects: { number, issueDate }, reason: request.reason };
}
