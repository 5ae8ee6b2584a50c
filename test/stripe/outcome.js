import { draftInvoice } from '../../dist/src/domain/draft-invoice.js';
import { RuleViolation } from '../../dist/src/domain/rule-violation.js';
import { invoiceRequestOf, attentionFor } from '../../dist/src/stripe/mapping/invoice-request.js';
import { Undecidable } from '../../dist/src/stripe/mapping/reasons.js';
import { stageOf } from '../../dist/src/stripe/mapping/stage.js';

const SELLER = {
  name: 'Beispiel GmbH',
  street: 'Musterweg 1',
  postcode: '10115',
  city: 'Berlin',
  country: 'DE',
  vatId: 'DE123456789',
  taxNumber: '30/123/45678',
  oss: true,
};

export const seconds = (instant) => Date.parse(instant) / 1000;

/** The draft that a gathered sale maps to, or the reason why there is none. */
export function outcomeOf(sale, wishes = {}) {
  const context = { timeZone: 'Europe/Berlin', today: '2099-01-01', smallBusiness: false, ...wishes };
  const stage = stageOf(sale);
  if (stage.stage !== 'due') return stage.reason;
  try {
    const seller = { ...SELLER, smallBusiness: context.smallBusiness };
    return draftInvoice(invoiceRequestOf(sale, stage, context), { ...context, seller, sandbox: false, language: 'de' });
  } catch (error) {
    if (error instanceof Undecidable) return error.reason;
    if (error instanceof RuleViolation) return attentionFor(error.faults).reason;
    throw error;
  }
}

export const breakdownOf = (outcome) =>
  outcome.vatBreakdown?.map((vat) => `${vat.taxCase} ${vat.vatRatePercent}: ${vat.netCents} + ${vat.vatCents}`) ??
  outcome;
