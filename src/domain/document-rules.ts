import { checkAttachments } from './attachment-rules.js';
import { sizeFaults } from './document-size.js';
import type { Draft } from './invoice.js';
import { minorUnitDigits } from './money.js';
import type { Fault } from './rule-violation.js';
import { CHARGE_REASONS, DISCOUNT_REASONS } from './scheme-codes.js';
import { supplyDateOf } from './supply.js';

type Refuse = (path: string, message: string) => void;

/**
 * What is wrong with a finished invoice as a document. It is asked before a number is drawn. Lines that were issued
 * before are not held to the limit on size, so that an invoice from before that limit can still be replaced.
 */
export function documentFaults(draft: Draft, linesWereIssued = false): Fault[] {
  const faults = linesWereIssued ? [] : sizeFaults(draft.lines);
  const refuse: Refuse = (path, message) => faults.push({ path, message });
  checkHowToPay(draft, refuse);
  checkTaxDetails(draft, refuse);
  checkLines(draft, refuse);
  checkAdjustments(draft, refuse);
  if (draft.attachments) checkAttachments(draft.attachments, faults);
  return faults;
}

function checkHowToPay({ directDebit, paymentMeans, seller, currency, issueDate }: Draft, refuse: Refuse): void {
  const { method, cardLastDigits, cardHolder } = paymentMeans ?? {};
  if (cardLastDigits && method !== 'card') refuse('paymentMeans.method', 'With a card it must be "card".');
  if (cardHolder && !cardLastDigits) refuse('paymentMeans.cardLastDigits', 'Is required with a cardHolder.');
  if (!directDebit) return;
  if (!seller.creditorId) refuse('seller.creditorId', 'A direct debit needs a creditor identifier in the settings.');
  if (currency !== 'EUR') refuse('directDebit', 'A SEPA direct debit collects only EUR.');
  if (method) refuse('paymentMeans.method', 'The invoice is paid by direct debit. Leave one of the two out.');
  if (directDebit.signedOn > issueDate) refuse('directDebit.signedOn', `It is after the issue date, ${issueDate}.`);
}

function checkTaxDetails(draft: Draft, refuse: Refuse): void {
  const { taxPointDate, vatCurrency, exemptionCode, vatBreakdown } = draft;
  if (taxPointDate && taxPointDate !== supplyDateOf(draft)) {
    refuse('taxPointDate', `In Germany it is the date of supply, ${supplyDateOf(draft)}.`);
  }
  if (exemptionCode && !vatBreakdown.some(({ taxCase }) => taxCase === 'exempt')) {
    refuse('exemptionCode', 'No line has the tax case exempt.');
  }
  if (!vatCurrency) return;
  if (draft.currency !== 'EUR') refuse('vatCurrency', 'The VAT of an invoice in a foreign currency is stated in EUR.');
  else if (vatCurrency.currency === 'EUR' || minorUnitDigits(vatCurrency.currency) > 2) {
    refuse('vatCurrency.currency', 'Must be a foreign currency with at most two decimals.');
  }
}

function checkLines({ lines }: Draft, refuse: Refuse): void {
  let ids: Set<string> | undefined;
  lines.forEach(({ id, listPriceCents, unitPriceCents }, index) => {
    if (listPriceCents !== undefined && listPriceCents < unitPriceCents) {
      refuse(`lines[${index}].listPriceCents`, 'It cannot be below unitPriceCents.');
    }
    if (id === undefined) return;
    if (ids?.has(id)) refuse(`lines[${index}].id`, 'Another line has this id.');
    (ids ??= new Set()).add(id);
  });
}

const REASONS = [
  ['discounts', DISCOUNT_REASONS, 'UNTDID 5189, such as 95 (discount)'],
  ['charges', CHARGE_REASONS, 'UNTDID 7161, such as FC (freight)'],
] as const;

function checkAdjustments(draft: Draft, refuse: Refuse): void {
  for (const [list, codes, expected] of REASONS) {
    draft[list].forEach(({ reasonCode, baseCents, percent, amountCents }, index) => {
      if (reasonCode && !codes.has(reasonCode))
        refuse(`${list}[${index}].reasonCode`, `Must be a code of ${expected}.`);
      if (baseCents !== undefined && percent !== undefined) {
        refuse(`${list}[${index}].baseCents`, 'A percent is taken of the lines. With a base, send amountCents.');
      } else if (baseCents !== undefined && baseCents < amountCents) {
        refuse(`${list}[${index}].baseCents`, 'It cannot be below the amount.');
      }
    });
  }
}
