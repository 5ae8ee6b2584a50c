import type { Day } from './calendar.js';
import type { InvoiceRequest } from './invoice-request.js';
import type { Prepayment, Totals } from './invoice.js';
import type { Fault } from './rule-violation.js';

export function prepaymentsOf(request: InvoiceRequest, issueDate: Day, today: Day, faults: Fault[]): Prepayment[] {
  const payments: Prepayment[] = [];
  request.payments?.forEach(({ amountCents, method, paidOn, reference, provider }, index) => {
    const refuse = (field: string, message: string) => faults.push({ path: `payments[${index}].${field}`, message });
    if (amountCents < 0) refuse('amountCents', 'Send money received as a positive amount.');
    if (paidOn && paidOn > today && paidOn > issueDate) refuse('paidOn', 'List only money already received.');
    if (amountCents <= 0) return;
    payments.push({
      amountCents,
      method,
      paidOn: paidOn ?? (issueDate < today ? issueDate : today),
      reference,
      provider,
    });
  });
  return payments;
}

export function checkPaidAmount(request: InvoiceRequest, totals: Totals, faults: Fault[]): void {
  const { paidCents, netCents, grossCents } = totals;
  if (paidCents === 0) return;
  if (paidCents > grossCents) {
    if (request.expectedGrossCents !== undefined) return;
    const message = `The payments of ${paidCents} cents are more than the total of ${grossCents}. If so, send expectedGrossCents.`;
    faults.push({ path: 'payments', message });
  } else if (paidCents === netCents && netCents !== grossCents && request.pricesIncludeVat === undefined) {
    faults.push({
      path: 'pricesIncludeVat',
      message:
        `The payments equal the net total of ${netCents} cents, so the prices may already include VAT. ` +
        `Send true if they do, or false if ${grossCents - paidCents} cents are still due.`,
    });
  }
}
