import { draftInvoice } from '../../dist/src/domain/draft-invoice.js';
import { RuleViolation } from '../../dist/src/domain/rule-violation.js';
import { invoiceRequestOf, attentionFor } from '../../dist/src/sales/mapping/invoice-request.js';
import { Undecidable } from '../../dist/src/sales/reasons.js';
import { observedSaleOf } from '../../dist/src/stripe/mapping/observed-sale.js';

const SELLER = {
  name: 'Beispiel GmbH',
  street: 'Musterweg 1',
  postcode: '10115',
  city: 'Berlin',
  country: 'DE',
  vatId: 'DE123456789',
  taxNumber: '30/123/45678',
};

export const seconds = (instant) => Date.parse(instant) / 1000;

/** The draft that a gathered sale maps to, or the reason why there is none. */
export const outcomeOf = (sale, wishes = {}) => draftOf(observedSaleOf(sale, wishes), wishes);

/** The same for any source's observed sale. */
export function draftOf(sale, { smallBusiness = false, oss = true, ...wishes } = {}) {
  const seller = { ...SELLER, smallBusiness, oss };
  const context = {
    timeZone: 'Europe/Berlin',
    today: '2099-01-01',
    language: 'de',
    vatCharged: true,
    seller,
    ...wishes,
  };
  if (sale.stage.stage !== 'due') return sale.stage.reason;
  try {
    return draftInvoice(invoiceRequestOf(sale, context), context);
  } catch (error) {
    if (error instanceof Undecidable) return error.reason;
    if (error instanceof RuleViolation) return attentionFor(error.faults).reason;
    throw error;
  }
}

export const breakdownOf = (outcome) =>
  outcome.vatBreakdown?.map((vat) => `${vat.taxCase} ${vat.vatRatePercent}: ${vat.netCents} + ${vat.vatCents}`) ??
  outcome;
