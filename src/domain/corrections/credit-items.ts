import { spread } from '../allocation.js';
import type { CreditedQuantity, Invoice, TaxTreatment } from '../invoice.js';
import type { Fault } from '../rule-violation.js';
import { grossOf } from '../vat.js';
import type { CreditItemRequest, CreditRequest } from './correction-request.js';
import { Articles } from './articles.js';
import type { Remainder } from './remainder.js';
import { WORDING } from './wording.js';

export interface CreditedAmount {
  path: string;
  name: string;
  rate: TaxTreatment;
  grossCents: number;
  /** The invoice's line, if it is credited on one. */
  line?: number;
}

/** What a credit note's request asks for, in the invoice's terms. */
export interface CreditItems {
  quantities: { path: string; item: CreditedQuantity }[];
  amounts: CreditedAmount[];
}

const NOT_POSITIVE = 'Send what is credited as a number above 0.';

export function creditItemsOf(invoice: Invoice, remainder: Remainder, request: CreditRequest, faults: Fault[]) {
  const articles = new Articles(invoice, remainder.corrections);
  const { grossCents, items = [] } = request;
  const result: CreditItems = { quantities: [], amounts: [] };
  if ((grossCents === undefined) === (items.length === 0)) {
    faults.push({ path: 'grossCents', message: 'Send either grossCents or items.' });
  } else if (grossCents !== undefined && grossCents <= 0) {
    faults.push({ path: 'grossCents', message: NOT_POSITIVE });
  } else if (grossCents !== undefined) {
    result.amounts = spreadOverRates(invoice, remainder, grossCents);
  }
  items.forEach((item, index) => {
    const path = `items[${index}]`;
    const refuse = ([field, message]: [string, string]) => void faults.push({ path: `${path}.${field}`, message });
    const onLines = item.sku === undefined ? [item] : articles.onLines(item, item.sku);
    if (typeof onLines === 'string') return refuse(['sku', onLines]);
    for (const one of onLines) {
      const fault = itemFault(invoice, one);
      if (fault) return refuse(fault);
      if (one.grossCents === undefined) result.quantities.push({ path, item: quantityOf(invoice, one) });
      else result.amounts.push(...amountsOf(invoice, one, one.grossCents, `${path}.grossCents`));
    }
  });
  return result;
}

function itemFault(invoice: Invoice, item: CreditItemRequest): [string, string] | undefined {
  const { line, charge, quantity, grossCents } = item;
  if ((line === undefined) === (charge === undefined)) return ['line', 'Send one of line, sku and charge.'];
  const [field, list] = line === undefined ? ['charge', invoice.charges] : ['line', invoice.lines];
  if (!list[line ?? charge!]) return [field, `The invoice has ${list.length} of them, and they count from 0.`];
  if (line !== undefined && invoice.lines[line]?.deducts) return ['line', 'Only a cancellation frees a down payment.'];
  if (quantity !== undefined && grossCents !== undefined) return ['quantity', 'Send quantity or grossCents, not both.'];
  if (grossCents !== undefined) return grossCents > 0 ? undefined : ['grossCents', NOT_POSITIVE];
  if (quantity === undefined) return line === undefined ? undefined : ['quantity', 'Send quantity or grossCents.'];
  const isDeduction = line !== undefined && invoice.lines[line]!.quantity < 0;
  return quantity > 0 || (quantity < 0 && isDeduction) ? undefined : ['quantity', NOT_POSITIVE];
}

/** A quantity takes the sign of its line, so a deduction of -1 is taken back by 1 as well as by -1. */
function quantityOf(invoice: Invoice, { line, charge, quantity = 1 }: CreditItemRequest): CreditedQuantity {
  if (line === undefined) return { charge: charge!, quantity };
  return { line, quantity: invoice.lines[line]!.quantity < 0 ? -Math.abs(quantity) : quantity };
}

function amountsOf(invoice: Invoice, item: CreditItemRequest, grossCents: number, path: string): CreditedAmount[] {
  const { reduction } = WORDING[invoice.language];
  if (item.line !== undefined) {
    const line = invoice.lines[item.line]!;
    return [{ path, name: reduction(line.name), rate: line, grossCents, line: item.line }];
  }
  const { reason, parts, amountCents } = invoice.charges[item.charge!]!;
  const weights = parts.map((part) => (amountCents === 0 ? 1 : part.amountCents));
  return amountsAt(parts, spread(grossCents, weights), path, reduction(reason));
}

function spreadOverRates(invoice: Invoice, remainder: Remainder, grossCents: number): CreditedAmount[] {
  const { reduction, invoice: invoiceName } = WORDING[invoice.language];
  const left = invoice.vatBreakdown.map((rate) => grossOf(remainder.at(rate)));
  const weights = left.map((cents) => Math.max(cents, 0));
  // Crediting all that is left also closes a rate whose amount is negative.
  const shares = grossCents >= remainder.grossCents ? left : spread(grossCents, weights);
  return amountsAt(invoice.vatBreakdown, shares, 'grossCents', reduction(invoiceName(invoice.number)));
}

function amountsAt(rates: TaxTreatment[], shares: number[], path: string, name: string): CreditedAmount[] {
  return rates.map((rate, at) => ({ path, name, rate, grossCents: shares[at]! })).filter((it) => it.grossCents !== 0);
}
