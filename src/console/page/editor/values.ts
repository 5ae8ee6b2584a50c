import type { Schemas } from 'einmal/client';
import { omit, pick, pruned } from '../core/objects.js';
import { vatChoiceOf, vatFieldsOf } from './vat-choice.js';

type Request = Schemas['InvoiceInput'];

export type LineValues = Partial<Schemas['LineInput']> & { vat?: string };

/** An invoice while it is written: the request, but that each line has one choice of VAT. */
export type InvoiceValues = Omit<Request, 'lines' | 'exchangeRate'> & {
  lines: LineValues[];
  exchangeRate?: number | null;
  paidBy?: Schemas['PaymentMethod'] | null;
};

export const newLine = (vat = 'standard'): LineValues => ({ quantity: 1, unitCode: 'C62', vat });

export const newInvoice = (): InvoiceValues => ({
  recipient: { country: 'DE' },
  lines: [newLine()],
  currency: 'EUR',
  series: 'invoice',
});

export function requestOf({ lines, recipient, ...rest }: InvoiceValues): Request {
  const request = {
    ...omit(rest, ['paidBy']),
    // Unticked, the box says nothing: a VAT ID makes a business anyway.
    recipient: { ...recipient, business: recipient?.business || undefined },
    exchangeRate: rest.currency === 'EUR' ? undefined : rest.exchangeRate,
    lines: lines.map(({ vat = 'standard', exemptionReason, purchasePriceCents, marginKind, ...line }) => ({
      ...line,
      ...vatFieldsOf(vat, { exemptionReason, purchasePriceCents, marginKind }),
    })),
  };
  return pruned(request) as Request;
}

const WORKED_OUT = [
  'netCents',
  'grossCents',
  'netUnitPrice',
  'netDiscountCents',
  'vatClass',
  'taxCase',
  'vatCategory',
  'vatRatePercent',
] as const;

/** Keeps what the form has no field for, so that it is not lost on the way through. */
export function lineValuesOf(line: Partial<Schemas['LineInput']>, isAbroad: boolean): LineValues {
  const discountCents = line.discountPercent ? undefined : line.discountCents;
  return { ...omit(line, WORKED_OUT), discountCents, vat: vatChoiceOf(line, isAbroad) };
}

export function goesAbroad({ recipient, shipTo }: Pick<Request, 'recipient' | 'shipTo'>): boolean {
  return [recipient?.country, shipTo?.country].some((country) => country && country !== 'DE');
}

/** Without the lines that the service adds for down payments. A document keeps an exemption's reason with its rate. */
export function linesOf(document: Schemas['InvoiceWithState']): LineValues[] {
  const exemptionReason = document.vatBreakdown.find(({ taxCase }) => taxCase === 'exempt')?.exemptionReason;
  return document.lines
    .filter(({ deducts }) => !deducts)
    .map((line) => lineValuesOf({ ...line, exemptionReason }, goesAbroad(document)));
}

const adjustmentOf = (adjustment: Schemas['Adjustment']) => ({
  ...omit(adjustment, ['netCents', 'parts']),
  amountCents: adjustment.percent ? undefined : adjustment.amountCents,
});

const LASTING_FIELDS = [
  'recipient',
  'shipTo',
  'buyerReference',
  'contractReference',
  'projectReference',
  'supplierNumber',
  'note',
  'language',
  'format',
  'series',
  'currency',
  'pricesIncludeVat',
  'cashDiscount',
  'paymentTerms',
  'directDebit',
] as const;

/** What holds for another sale like this one: no dates, no order and no payments. */
export function copyOf(document: Schemas['InvoiceWithState']): InvoiceValues {
  return {
    ...pick(document, LASTING_FIELDS),
    lines: linesOf(document).map((line) => omit(line, ['id', 'orderLine', 'servicePeriod'])),
    discounts: document.discounts.map(adjustmentOf),
    charges: document.charges.map(adjustmentOf),
  };
}

/** The form names an invoice's tax by one field, where a refusal may name any of four. */
export const fieldOf = (path: string) =>
  path.replace(/^(lines\.\d+)\.(vatClass|vatCategory|vatRatePercent|taxCase)$/, '$1.vat');
