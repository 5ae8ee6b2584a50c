import { spread } from '../../allocation.js';
import type { Draft, TaxCase, VatGroup } from '../../invoice.js';
import { scale, sumOf, toEurCents } from '../../money.js';
import { TAX_CASE_FACTS } from '../../tax-case.js';
import { netOfGross } from '../../vat.js';
import { ossCountryOf } from '../places.js';

/** `overstated` is German VAT that an invoice showed beyond what the supply bears (§ 14c UStG). */
export type CountedCase = TaxCase | 'overstated';

const MARGIN_RATE = 19;

/** A row of a return. */
export interface Label {
  /** Equal for equal labels. */
  key: string;
  taxCase: CountedCase;
  vatRatePercent: number;
  /** The country for OSS, the buyer's VAT ID for the EC sales list, and else `DE`. */
  destination: string;
  /** `EUR`, except for OSS, which converts at a rate of its own. */
  currency: string;
}

/** The amounts of a sale under one label. The first two are in the document's currency, as its payments are. */
export interface Part {
  label: Label;
  grossCents: number;
  vatCents: number;
  netEurCents: number;
  vatEurCents: number;
}

const usualLabels = new Map<CountedCase, Map<number, Label>>();

export function labelOf(taxCase: CountedCase, vatRatePercent: number, destination = 'DE', currency = 'EUR'): Label {
  // Every invoice needs its labels under the ledger lock, and the German ones are few.
  const kept =
    destination === 'DE' && currency === 'EUR' ? usualLabels.getOrInsertComputed(taxCase, newMap) : undefined;
  let label = kept?.get(vatRatePercent);
  if (label) return label;
  const key = `${taxCase} ${vatRatePercent} ${destination} ${currency}`;
  label = { key, taxCase, vatRatePercent, destination, currency };
  kept?.set(vatRatePercent, label);
  return label;
}

const newMap = () => new Map<number, Label>();

export const isEcSale = (taxCase: CountedCase) => taxCase === 'intraEuGoods' || taxCase === 'euService';

/** The EC sales list and OSS have rules of their own, which hold on every basis. */
export const followsBasis = (taxCase: CountedCase) => taxCase !== 'oss' && !isEcSale(taxCase);

/** Vouchers, money passed through and what a margin's items cost are in no return. */
export function isInReturns({ taxCase, vatRatePercent }: Pick<Label, 'taxCase' | 'vatRatePercent'>): boolean {
  if (taxCase === 'margin') return vatRatePercent !== 0;
  return taxCase === 'overstated' || !TAX_CASE_FACTS[taxCase].noTurnover;
}

/** A document's VAT groups, with the sign that they are printed with. A margin is a part of its own. */
export function partsOf(document: Draft, groups: VatGroup[]): Part[] {
  const parts: Part[] = [];
  for (const group of groups) {
    const { taxCase, vatRatePercent, netCents, vatCents, marginCents } = group;
    const label =
      taxCase === 'oss'
        ? labelOf(taxCase, vatRatePercent, ossCountryOf(document), document.currency)
        : labelOf(taxCase, vatRatePercent, isEcSale(taxCase) ? document.recipient.vatId : undefined);
    const { netEurCents = netCents, vatEurCents = vatCents } = group;
    const part = { label, grossCents: netCents + vatCents, vatCents, netEurCents, vatEurCents };
    parts.push(part);
    if (!marginCents) continue;
    const margin = marginPart(marginCents, toEurCents(marginCents, document.currency, document.exchangeRate));
    part.grossCents -= marginCents;
    part.netEurCents -= margin.netEurCents + margin.vatEurCents;
    parts.push(margin);
  }
  return parts;
}

function marginPart(grossCents: number, grossEurCents: number): Part {
  const netEurCents = netOfGross(grossEurCents, MARGIN_RATE);
  const vatCents = grossCents - netOfGross(grossCents, MARGIN_RATE);
  const label = labelOf('margin', MARGIN_RATE);
  return { label, grossCents, vatCents, netEurCents, vatEurCents: grossEurCents - netEurCents };
}

export const totalOf = (parts: Part[]) => sumOf(parts, (part) => part.grossCents);

export const isNothing = (part: Part) => !(part.grossCents || part.vatCents || part.netEurCents || part.vatEurCents);

/** `parts` with `times` x `others` added, label by label. */
export function plus(parts: Part[], others: Part[], times: 1 | -1 = 1): Part[] {
  if (others.length === 0) return parts;
  const sums = parts.slice();
  for (const other of others) {
    const index = sums.findIndex(({ label }) => label.key === other.label.key);
    const sum = sums[index];
    sums[index < 0 ? sums.length : index] = {
      label: other.label,
      grossCents: (sum?.grossCents ?? 0) + times * other.grossCents,
      vatCents: (sum?.vatCents ?? 0) + times * other.vatCents,
      netEurCents: (sum?.netEurCents ?? 0) + times * other.netEurCents,
      vatEurCents: (sum?.vatEurCents ?? 0) + times * other.vatEurCents,
    };
  }
  return sums;
}

export const less = (parts: Part[], others: Part[]) => plus(parts, others, -1);
export const negated = (parts: Part[]) => less([], parts);

/** So much of a part as has this gross amount. */
export function cutTo(part: Part, grossCents: number): Part {
  if (grossCents === part.grossCents) return part;
  const share = (cents: number) => scale(cents, grossCents, part.grossCents);
  const netEurCents = share(part.netEurCents);
  return {
    label: part.label,
    grossCents,
    vatCents: grossCents - share(part.grossCents - part.vatCents),
    netEurCents,
    vatEurCents: share(part.netEurCents + part.vatEurCents) - netEurCents,
  };
}

/** What an amount pays for of each part. The shares add up to it, or to the whole if that is less. */
export function portion(cents: number, parts: Part[]): Part[] {
  const total = totalOf(parts);
  if (total < 0) return negated(portion(0 - cents, negated(parts)));
  if (cents >= total) return parts;
  if (cents <= 0) return [];
  // A part below zero (returned Pfand) shrinks in proportion, and the others share the rest.
  const deductions = parts.map(({ grossCents }) => (grossCents < 0 ? scale(grossCents, cents, total) : 0));
  const shares = spread(
    cents - sumOf(deductions, (deduction) => deduction),
    parts.map(({ grossCents }) => Math.max(grossCents, 0)),
  );
  return parts.map((part, index) => cutTo(part, shares[index]! + deductions[index]!));
}
