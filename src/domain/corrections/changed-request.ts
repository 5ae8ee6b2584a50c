import type { AdjustmentRequest, InvoiceRequest, LineRequest } from '../invoice-request.js';
import type { Adjustment, Invoice } from '../invoice.js';
import type { Address } from '../party.js';
import { TAX_CASE_FACTS } from '../tax-case.js';
import { placeOf } from '../tax/places.js';
import type { ReplacementRequest } from './correction-request.js';
import { requestOf, requestOfRemainder } from './request-of.js';

export interface ChangedRequest {
  request: InvoiceRequest;
  /** Lines, discounts and charges are the old ones. */
  keepsAmounts: boolean;
  /** Nothing has changed that the VAT depends on. */
  keepsTax: boolean;
}

/** The request of an invoice, less its credit notes, with a replacement's changes laid over it. */
export function changedRequest(invoice: Invoice, corrections: Invoice[], changes: ReplacementRequest): ChangedRequest {
  const deductsCredits = corrections.length > 0 && !changes.lines;
  const old = deductsCredits ? requestOfRemainder(invoice, corrections) : requestOf(invoice);
  const request = laidOver(old, changes);
  const keepsAmounts = !changes.lines && !changes.discounts && !changes.charges;
  const keepsParties = taxedPartiesOf(request) === taxedPartiesOf(old);

  if (keepsAmounts && !deductsCredits) {
    request.charges = request.charges?.map((charge, at) => ({ ...charge, keptParts: invoice.charges[at]?.parts }));
  }
  if (keepsAmounts && invoice.totals.grossCents < 0 && !invoice.deducts) {
    request.expectedGrossCents ??= invoice.totals.grossCents;
  }
  if (!changes.lines && !keepsParties) {
    // What was credited stays at its old rate, so then the classes cannot choose another.
    const sold = deductsCredits ? [] : invoice.lines.filter((line) => !line.deducts);
    request.lines = request.lines.map((line, at) => taxedAnew(line, sold[at]?.vatClass));
    for (const list of ['discounts', 'charges'] as const) {
      const stored = deductsCredits ? [] : invoice[list];
      if (!changes[list]) request[list] = request[list]?.map((adjustment, at) => adjustedAnew(adjustment, stored[at]));
    }
  }
  const keepsDates = !changes.deliveryDate && !changes.servicePeriod;
  return { request, keepsAmounts, keepsTax: keepsAmounts && keepsParties && keepsDates };
}

function laidOver(old: InvoiceRequest, changes: ReplacementRequest): InvoiceRequest {
  const recipient = { ...old.recipient };
  const kept: InvoiceRequest = { ...old };
  for (const field of changes.remove ?? []) {
    const [outer, inner] = field.split('.');
    Reflect.deleteProperty(inner ? recipient : kept, inner ?? outer!);
  }
  const isNew = (field: keyof Address) => (changes.recipient?.[field] ?? recipient[field]) !== recipient[field];
  if (isNew('street')) recipient.street2 = recipient.street3 = undefined;
  if (isNew('city') || isNew('country')) recipient.region = undefined;
  if (changes.deliveryDate || changes.servicePeriod) kept.deliveryDate = kept.servicePeriod = undefined;
  if (changes.currency && changes.currency !== old.currency) delete kept.exchangeRate;
  const changedRecipient = { ...recipient, ...given(changes.recipient ?? {}) };
  return { ...kept, ...given(changes), recipient: changedRecipient, payments: undefined };
}

/** An object whose fields were all blank is as little given as a blank field. */
function given<Fields extends object>(fields: Fields): Partial<Fields> {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined && JSON.stringify(value) !== '{}');
  return Object.fromEntries(entries) as Partial<Fields>;
}

function taxedPartiesOf({ recipient = {}, shipTo }: InvoiceRequest): string {
  const places = [recipient, shipTo ?? recipient].map(({ country = recipient.country ?? 'DE', postcode }) => [
    country,
    placeOf({ country, postcode }),
  ]);
  return JSON.stringify([places, recipient.vatId, recipient.business, recipient.registrationNumber !== undefined]);
}

const followsParties = ({ taxCase, vatCategory }: LineRequest | AdjustmentRequest) =>
  vatCategory !== 'E' && !(taxCase && TAX_CASE_FACTS[taxCase].noTurnover);

const byClass = (vatClass: string) => ({
  vatClass,
  taxCase: undefined,
  vatCategory: undefined,
  vatRatePercent: undefined,
});

function taxedAnew(line: LineRequest, vatClass: string | undefined): LineRequest {
  if (vatClass && (followsParties(line) || line.taxCase === 'smallBusiness')) return { ...line, ...byClass(vatClass) };
  return followsParties(line) ? { ...line, taxCase: undefined } : line;
}

function adjustedAnew(adjustment: AdjustmentRequest, stored: Adjustment | undefined): AdjustmentRequest {
  const anew = { ...adjustment, keptParts: undefined };
  if (stored?.vatClass) return { ...anew, ...byClass(stored.vatClass) };
  return followsParties(adjustment) ? { ...anew, taxCase: undefined } : anew;
}
