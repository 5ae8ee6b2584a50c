import { setNetAmount } from '../gross-prices.js';
import type { DraftContext } from '../invoice-request.js';
import type { Draft, Invoice, Line } from '../invoice.js';
import { RuleViolation } from '../rule-violation.js';
import { RULE_VIOLATION } from '../total-rules.js';
import { grossOf, sameRate } from '../vat.js';
import { correctionDraft, correctionFaults, EXCEEDS_INVOICE, lineOfAmount } from './correction-draft.js';
import type { CancellationRequest } from './correction-request.js';
import { Remainder } from './remainder.js';
import { WORDING } from './wording.js';

/** Takes back all that `corrections` have left of an invoice: its own items, less a line per rate for those. */
export function draftCancellation(
  invoice: Invoice,
  corrections: Invoice[],
  request: CancellationRequest,
  context: DraftContext,
): Draft {
  const faults = correctionFaults(invoice, request, context);
  const remainder = new Remainder(invoice, corrections);
  const vatBreakdown = invoice.vatBreakdown.map((rate) => remainder.groupFor(rate, remainder.at(rate)));
  if (corrections.length > 0 && vatBreakdown.every((group) => grossOf(group) === 0)) {
    const message = `Nothing is left of ${invoice.number}: ${corrections.at(-1)?.number} took back the last of it.`;
    throw new RuleViolation(EXCEEDS_INVOICE, [{ path: 'id', message }, ...faults]);
  }
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
  return correctionDraft(invoice, request, context, {
    type: 'cancellation',
    lines: invoice.lines.concat(deductionLines(invoice, corrections)),
    discounts: invoice.discounts,
    charges: invoice.charges,
    vatBreakdown,
  });
}

/** One line per rate that deducts what is already credited. */
export function deductionLines(invoice: Invoice, corrections: Invoice[]): Line[] {
  const remainder = new Remainder(invoice, corrections);
  return invoice.vatBreakdown.flatMap((rate) => {
    const credited = remainder.creditedAt(rate);
    if (grossOf(credited) === 0) return [];
    const pricedCents = invoice.pricesIncludeVat ? grossOf(credited) : credited.netCents;
    const line = lineOfAmount(WORDING[invoice.language].alreadyCredited, 0 - pricedCents, rate);
    line.description = corrections
      .filter((correction) => correction.vatBreakdown.some((group) => sameRate(group, rate)))
      .map((correction) => correction.number)
      .join(', ');
    if (invoice.pricesIncludeVat) setNetAmount(line, 0 - credited.netCents, invoice.currency);
    return [line];
  });
}
