import type { Schemas } from 'einmal/client';
import { REMOVABLE_FIELDS } from '../../../domain/corrections/correction-request.js';
import { omit, pick } from '../core/objects.js';
import type { Document } from '../documents/status.js';
import { copyOf, linesOf, requestOf, type InvoiceValues } from './values.js';

type Request = Schemas['InvoiceInput'];

/** The same sale again, so unlike a copy it keeps the supply's dates and the order. */
export function valuesToReplace(document: Document): InvoiceValues {
  return {
    ...copyOf(document),
    ...pick(document, ['deliveryDate', 'servicePeriod', 'orderReference', 'exchangeRate']),
    type: document.type === 'downPayment' ? document.type : undefined,
    deducts: document.deducts?.map(({ number }) => number),
    lines: linesOf(document),
  };
}

const itemsOf = ({ lines, discounts = [], charges = [], pricesIncludeVat }: Request) => ({
  lines,
  discounts,
  charges,
  pricesIncludeVat,
});

const has = (request: Request, path: string) =>
  path.split('.').reduce<unknown>((value, name) => Reflect.get(value ?? {}, name), request) !== undefined;

/** A replacement keeps what it is not sent, so what was emptied must be named. */
export function replacementOf(document: Document, request: Request): Schemas['ReplacementInput'] {
  const before = requestOf(valuesToReplace(document));
  const items = itemsOf(request);
  // Left out, the items stay as they were, less what has been credited.
  const keepsCredits = document.state.creditedCents !== 0 && JSON.stringify(items) === JSON.stringify(itemsOf(before));
  return {
    ...omit(request, ['lines', 'discounts', 'charges', 'pricesIncludeVat']),
    ...(!keepsCredits && items),
    // The form says ZUGFeRD by naming no format, which here would mean the old one.
    format: request.format ?? 'zugferd',
    remove: REMOVABLE_FIELDS.filter((path) => has(before, path) && !has(request, path)),
  };
}
