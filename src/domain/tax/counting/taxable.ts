import type { Day } from '../../calendar.js';
import { isFinalInvoice } from '../../document-kinds.js';
import { scale, sumOf } from '../../money.js';
import { isBusiness } from '../classes.js';
import { followsBasis, isEcSale, labelOf, less, plus, totalOf, type Part } from './parts.js';
import { deductedParts, Standing, type Sale } from './sale.js';
import { duePart } from './supply-days.js';

export const VAT_BASES = ['supply', 'issue', 'payment'] as const;
export type Basis = (typeof VAT_BASES)[number];

export interface Taxable {
  counted: Part[];
  /** Invoiced or credited by then, and not yet counting. */
  notYetDue: Part[];
}

const OVERSTATED = labelOf('overstated', 0);

/**
 * How much of a sale is taxable at the end of a day. A period's figure is its value at the end less that at the start,
 * so periods always add up. `versions` are the sale as each of its invoices states it.
 */
export function taxableAsOf(versions: Sale[], day: Day, basis: Basis): Taxable {
  const sale = versions.at(-1)!;
  const taxable = taxableOf(sale, day, basis);
  if (versions.length === 1) return taxable;
  if (basis !== 'issue') return withOverstatedVat(versions, day, basis, taxable);

  // This basis follows the documents, so a replacement counts only from its own date.
  const then = taxableOf(versions.findLast(({ invoice }) => invoice.issueDate <= day) ?? sale, day, basis);
  const mixed = (name: keyof Taxable) => [
    ...then[name].filter(({ label }) => followsBasis(label.taxCase)),
    ...taxable[name].filter(({ label }) => !followsBasis(label.taxCase)),
  ];
  return { counted: mixed('counted'), notYetDue: mixed('notYetDue') };
}

function taxableOf(sale: Sale, day: Day, basis: Basis): Taxable {
  const standing = new Standing(sale, day);
  const { owed, credited, moneyCents, sign } = standing;
  const isIssued = sale.issueDate <= day;
  const isDownPayment = sale.invoice.type === 'downPayment';
  // What a final invoice leaves to be paid back lowers the VAT only once it is.
  const followsMoney = isDownPayment || basis === 'payment' || (sign < 0 && isFinalInvoice(sale.invoice));
  const due = (parts: Part[]) => (isDownPayment ? [] : parts.flatMap((part) => duePart(sale, part, day) ?? []));
  const larger = (a: number, b: number) => (sign * a > sign * b ? a : b);

  /** Before the supply the money held. From then on what is owed, or the money if that is more. */
  const suppliedOrPaid = (cents: number) => {
    const held = standing.paidBy(cents);
    if (sign * cents > sign * totalOf(owed)) return held;
    const supplied = due(owed).filter((part) => {
      const paid = held.find(({ label }) => label.key === part.label.key);
      return owed.includes(part) || Math.abs(part.grossCents) > Math.abs(paid?.grossCents ?? 0);
    });
    return [...supplied, ...held.filter((part) => !supplied.some(({ label }) => label.key === part.label.key))];
  };

  const rules = {
    basis() {
      if (basis === 'issue' && !isDownPayment) return isIssued ? owed : [];
      return followsMoney ? standing.paidBy(moneyCents) : suppliedOrPaid(moneyCents);
    },
    // A credit counts on its own date, so money that has yet to go back does not.
    oss() {
      const limit = larger(totalOf(credited), totalOf(owed));
      return suppliedOrPaid(larger(moneyCents, limit) === limit ? moneyCents : limit);
    },
    // In full, whatever was paid ahead.
    ecSales() {
      const issued = sale.credits.filter(({ document }) => document.issueDate <= day);
      const freed = issued.filter(({ document }) => document.corrects?.id === sale.invoice.id);
      const documents = [sale.invoice, ...freed.map(({ document }) => document)];
      return due(documents.reduce((sum, document) => plus(sum, deductedParts(document)), owed));
    },
  };
  const ruleOf = ({ label: { taxCase } }: Part) =>
    taxCase === 'oss' ? 'oss' : isEcSale(taxCase) ? 'ecSales' : 'basis';
  const counted: Part[] = [];
  for (const rule of new Set(sale.invoiced.map(ruleOf))) {
    for (const part of rules[rule]()) if (ruleOf(part) === rule) counted.push(part);
  }
  return { counted, notYetDue: isIssued ? less(owed, counted) : [] };
}

const germanVat = (parts: Part[]) => sumOf(parts, (part) => (part.label.taxCase === 'domestic' ? part.vatEurCents : 0));

/** How much more German VAT an invoice showed to a business than the one that stands in its place. */
export function overstatedBy(old: Sale, sale: Sale): number {
  if (!isBusiness(old.invoice.recipient) && !isBusiness(sale.invoice.recipient)) return 0;
  return Math.max(germanVat(old.invoiced) - germanVat(sale.invoiced), 0);
}

/** § 14c UStG: that VAT stays owed until the invoice is corrected and what was paid of it has gone back. */
function withOverstatedVat(versions: Sale[], day: Day, basis: Basis, taxable: Taxable): Taxable {
  const sale = versions.at(-1)!;
  let [owedCents, uncorrectedCents] = [0, 0];
  for (const [index, old] of versions.slice(0, -1).entries()) {
    const shownCents = overstatedBy(old, sale);
    if (shownCents === 0) continue;
    const countedCents = germanVat(taxableOf(old, day, basis).counted) - germanVat(taxable.counted);
    let cents = Math.min(shownCents, countedCents);
    if (day < versions[index + 1]!.invoice.issueDate) {
      uncorrectedCents = Math.max(uncorrectedCents, cents);
    } else {
      const overpaid = new Standing(sale, day).moneyCents - totalOf(sale.invoiced);
      const lowered = totalOf(old.invoiced) - totalOf(sale.invoiced);
      cents = lowered > 0 ? Math.min(cents, scale(shownCents, overpaid, lowered)) : 0;
    }
    owedCents = Math.max(owedCents, cents);
  }
  if (owedCents === 0) return taxable;
  const vatOf = (vatEurCents: number) => ({
    label: OVERSTATED,
    grossCents: 0,
    vatCents: 0,
    netEurCents: 0,
    vatEurCents,
  });
  return {
    counted: [...taxable.counted, vatOf(owedCents)],
    notYetDue: [...taxable.notYetDue, vatOf(uncorrectedCents - owedCents)],
  };
}

/** By how much bad debts have lowered German VAT (Kz 50). */
export function badDebtsAsOf(versions: Sale[], day: Day): Part[] {
  const sale = versions.at(-1)!;
  if (sale.invoice.type === 'downPayment' || !sale.settlements.some(({ reason }) => reason === 'badDebt')) return [];
  const { afterCashDiscount, owed } = new Standing(sale, day);
  return less(afterCashDiscount, owed).flatMap((part) =>
    followsBasis(part.label.taxCase) && part.vatEurCents !== 0 ? (duePart(sale, part, day) ?? []) : [],
  );
}
