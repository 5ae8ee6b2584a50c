import { fillInNetAmounts, partsAt, type Items } from '../gross-prices.js';
import type { DraftContext } from '../invoice-request.js';
import type { Credited, Draft, Invoice, Line, VatGroup } from '../invoice.js';
import { lineOfAmount } from '../line-pricing.js';
import { minorUnitDigits, sumOf } from '../money.js';
import { RuleViolation, type Fault } from '../rule-violation.js';
import { marginLeftOf } from '../tax/margin.js';
import { RULE_VIOLATION, totalMismatch } from '../total-rules.js';
import { fillInRoundedPrices } from '../unit-price.js';
import { grossOf, sameRate } from '../vat.js';
import { correctionDraft, correctionFaults, EXCEEDS_INVOICE } from './correction-draft.js';
import type { CreditRequest } from './correction-request.js';
import { creditItemsOf, type CreditedAmount, type CreditItems } from './credit-items.js';
import { RateCredit } from './rate-credit.js';
import { Remainder, totalAt } from './remainder.js';
import { ReturnedGoods } from './returned-goods.js';
import { WORDING } from './wording.js';

/** Credits a part of an invoice. `corrections` are all its earlier ones. */
export function draftCreditNote(
  invoice: Invoice,
  corrections: Invoice[],
  request: CreditRequest,
  context: DraftContext,
): Draft {
  const faults = correctionFaults(invoice, request, context);
  const remainder = new Remainder(invoice, corrections);
  const { quantities, amounts } = creditItemsOf(invoice, remainder, request, faults);
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);

  const earlierByAmount = corrections.flatMap((correction) => correction.credited?.byAmount ?? []);
  const credits = invoice.vatBreakdown.map(
    (rate) => new RateCredit(rate, remainder.at(rate), totalAt(rate, earlierByAmount)),
  );
  const items = creditQuantities(invoice, corrections, quantities, credits);
  items.lines.push(...amounts.map((amount) => creditAmount(invoice, amount, credits)));
  checkTotal(request, request.grossCents ?? sumOf(credits, (credit) => grossOf(credit.taken)), remainder);

  const used = credits.filter(({ rate }) => items.lines.some((line) => sameRate(line, rate)));
  if (minorUnitDigits(invoice.currency) === 0 && !used.every((credit) => credit.keepVatWithinOneUnit())) {
    const message = `In ${invoice.currency} this is too little to split into net and VAT (BR-CO-17). Credit more.`;
    throw new RuleViolation(RULE_VIOLATION, [{ path: request.items?.length ? 'items' : 'grossCents', message }]);
  }
  const vatBreakdown = used.map(({ rate, taken }) => remainder.groupFor(rate, taken));
  items.lines.push(...vatBreakdown.flatMap((group) => roundingLines(invoice, items, group)));
  if (invoice.pricesIncludeVat) fillInNetAmounts(items, vatBreakdown, invoice.currency);
  else fillInRoundedPrices(items.lines, invoice.currency);
  const byAmount = used
    .filter((credit) => grossOf(credit.takenByAmount) !== 0)
    .map(({ rate: { taxCase, vatCategory, vatRatePercent }, takenByAmount }) => ({
      taxCase,
      vatCategory,
      vatRatePercent,
      ...takenByAmount,
    }));
  const credited: Credited = { quantities: quantities.map(({ item }) => item), byAmount };
  const margin = vatBreakdown.find((group) => group.taxCase === 'margin');
  if (margin) {
    credited.marginLines = amounts.flatMap(({ line, rate, grossCents }) =>
      line !== undefined && sameRate(rate, margin) ? { line, grossCents } : [],
    );
    margin.marginCents = marginTakenBack(invoice, corrections, credited, margin);
  }
  return correctionDraft(invoice, request, context, { type: 'creditNote', ...items, vatBreakdown, credited });
}

function marginTakenBack(invoice: Invoice, corrections: Invoice[], credited: Credited, taken: VatGroup): number {
  const remainder = new Remainder(invoice, corrections);
  const leftCents = remainder.at(invoice.vatBreakdown.find((group) => sameRate(group, taken))!).netCents;
  if (taken.netCents === leftCents && !invoice.deducts) return remainder.marginCents;
  const earlier = corrections.map((correction) => correction.credited);
  const before = marginLeftOf(invoice, earlier, leftCents);
  const after = marginLeftOf(invoice, [...earlier, credited], leftCents - taken.netCents);
  return invoice.deducts ? before - after : Math.min(before - after, remainder.marginCents);
}

function creditQuantities(
  invoice: Invoice,
  corrections: Invoice[],
  quantities: CreditItems['quantities'],
  credits: RateCredit[],
): Items {
  const earlier = corrections.flatMap((correction) => correction.credited?.quantities ?? []);
  const returned = new ReturnedGoods(invoice, earlier);
  const faults: Fault[] = [];
  for (const { path, item } of quantities) {
    if (returned.canAdd(item)) returned.add(item);
    else faults.push({ path: `${path}.quantity`, message: `Only ${returned.leftOf(item)} of it is left to credit.` });
  }
  if (faults.length > 0) throw new RuleViolation(EXCEEDS_INVOICE, faults);

  const items = returned.itemsSince(
    new ReturnedGoods(invoice, earlier),
    quantities.map(({ item }) => item),
  );
  for (const credit of credits.filter(({ rate }) => items.lines.some((line) => sameRate(line, rate)))) {
    if (!credit.takeReturns(returned.pricedCentsAt(credit.rate), invoice.pricesIncludeVat)) exceed('items', credit);
  }
  return items;
}

function creditAmount(invoice: Invoice, { path, name, rate, grossCents }: CreditedAmount, credits: RateCredit[]): Line {
  const credit = credits.find((candidate) => sameRate(candidate.rate, rate))!;
  const taken = credit.takeAmount(grossCents) ?? exceed(path, credit);
  return lineOfAmount(name, invoice.pricesIncludeVat ? grossCents : taken.netCents, rate);
}

function exceed(path: string, { rate, left }: RateCredit): never {
  const message =
    `At ${rate.vatRatePercent}% (category ${rate.vatCategory}) a credit must lie between 0 and the ` +
    `${grossOf(left)} cents that are left. A cancellation takes back all that is left.`;
  throw new RuleViolation(EXCEEDS_INVOICE, [{ path, message }]);
}

function checkTotal(request: CreditRequest, grossCents: number, remainder: Remainder): void {
  const path = request.grossCents === undefined ? 'items' : 'grossCents';
  if (grossCents > remainder.grossCents) {
    const message = `The credit is ${grossCents} cents, but only ${remainder.grossCents} are left of the invoice.`;
    throw new RuleViolation(EXCEEDS_INVOICE, [{ path, message }]);
  }
  if (grossCents <= 0) {
    const message = `The items come to ${grossCents} cents, and a credit must be above 0.`;
    throw new RuleViolation(RULE_VIOLATION, [{ path, message }]);
  }
  const mismatch = totalMismatch(request.expectedGrossCents, grossCents);
  if (mismatch) throw new RuleViolation('TOTAL_MISMATCH', [mismatch]);
}

/** Each line shows its own quantity x price, while the total is cumulative. A line of its own holds the odd cent. */
function roundingLines(invoice: Invoice, { lines, discounts }: Items, group: VatGroup): Line[] {
  const shown =
    sumOf(lines, (line) => (sameRate(line, group) ? line.netCents : 0)) -
    sumOf(partsAt(group, discounts), (part) => part.amountCents);
  const missing = (invoice.pricesIncludeVat ? grossOf(group) : group.netCents) - shown;
  return missing === 0 ? [] : [lineOfAmount(WORDING[invoice.language].rounding, missing, group)];
}
