import { keepsDeductions } from '../account.js';
import { setNetAmount } from '../gross-prices.js';
import type { DraftContext } from '../invoice-request.js';
import type { Draft, Invoice, Line } from '../invoice.js';
import { lineOfAmount } from '../line-pricing.js';
import { RuleViolation } from '../rule-violation.js';
import { RULE_VIOLATION } from '../total-rules.js';
import { grossOf, sameRate } from '../vat.js';
import { correctionDraft, correctionFaults, EXCEEDS_INVOICE } from './correction-draft.js';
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
  const vatBreakdown = new Remainder(invoice, corrections).groups();
  const isUsedUp = corrections.length > 0 && vatBreakdown.every((group) => grossOf(group) === 0);
  if (isUsedUp && !keepsDeductions(invoice, corrections)) {
    const message = `Nothing is left of ${invoice.number}: ${corrections.at(-1)?.number} took back the last of it.`;
    throw new RuleViolation(EXCEEDS_INVOICE, [{ path: 'id', message }, ...faults]);
  }
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
  return correctionDraft(invoice, request, context, {
    type: 'cancellation',
    deducts: invoice.deducts,
    lines: invoice.lines.concat(creditedLines(invoice, corrections)),
    discounts: invoice.discounts,
    charges: invoice.charges,
    vatBreakdown,
  });
}

/** One line per rate that deducts what is already credited. */
export function creditedLines(invoice: Invoice, corrections: Invoice[]): Line[] {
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
