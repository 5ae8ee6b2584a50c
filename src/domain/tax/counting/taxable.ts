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
export function taxableAsOf(versions: Sale[], day: Day, basis: Basis, standing = new Standing(versions.at(-1)!, day)) {
  const taxable = taxableOf(standing, basis);
  if (versions.length === 1) return taxable;
  if (basis !== 'issue') return withOverstatedVat(versions, standing, basis, taxable);

  // This basis follows the documents, so a replacement counts only from its own date.
  const issued = versions.findLast(({ invoice }) => invoice.issueDate <= day) ?? standing.sale;
  const then = taxableOf(new Standing(issued, day), basis);
  const mixed = (name: keyof Taxable) => [
    ...then[name].filter(isByBasis),
    ...taxable[name].filter((part) => !isByBasis(part)),
  ];
  return { counted: mixed('counted'), notYetDue: mixed('notYetDue') };
}

const isByBasis = ({ label }: Part) => followsBasis(label.taxCase);

function taxableOf(standing: Standing, basis: Basis): Taxable {
  const { sale, day, owed } = standing;
  let counted = byBasis(standing, basis);
  if (!sale.invoiced.every(isByBasis)) {
    counted = [
      ...counted.filter(isByBasis),
      ...byOssRule(standing).filter(({ label }) => label.taxCase === 'oss'),
      ...byEcSalesRule(standing).filter(({ label }) => isEcSale(label.taxCase)),
    ];
  }
  return { counted, notYetDue: sale.issueDate <= day && counted !== owed ? less(owed, counted) : [] };
}

function byBasis(standing: Standing, basis: Basis): Part[] {
  const { sale, day, owed, moneyCents, sign } = standing;
  if (sale.invoice.type === 'downPayment' || basis === 'payment') return standing.paidBy(moneyCents);
  if (basis === 'issue') return sale.issueDate <= day ? owed : [];
  // What a final invoice leaves to be paid back lowers the VAT only once it is.
  return sign < 0 && isFinalInvoice(sale.invoice) ? standing.paidBy(moneyCents) : suppliedOrPaid(standing, moneyCents);
}

/** A credit counts on its own date, so money that has yet to go back does not. */
function byOssRule(standing: Standing): Part[] {
  const { credited, owed, moneyCents, sign } = standing;
  const limit = Math.max(sign * totalOf(credited), sign * totalOf(owed));
  return suppliedOrPaid(standing, sign * Math.min(sign * moneyCents, limit));
}

/** In full, whatever was paid ahead. */
function byEcSalesRule(standing: Standing): Part[] {
  const { sale, day, owed } = standing;
  let whole = plus(owed, deductedParts(sale.invoice));
  for (const { document } of sale.credits) {
    const isOwn = document.corrects?.id === sale.invoice.id;
    if (isOwn && document.issueDate <= day) whole = plus(whole, deductedParts(document));
  }
  return dueOf(standing, whole);
}

/** Before the supply the money held. From then on what is owed, or the money if that is more. */
function suppliedOrPaid(standing: Standing, cents: number): Part[] {
  const { owed, sign } = standing;
  if (sign * cents > sign * totalOf(owed)) return standing.paidBy(cents);
  const due = dueOf(standing, owed);
  if (due === owed) return owed;
  const held = standing.paidBy(cents);
  const under = (parts: Part[], { label }: Part) => parts.find((other) => other.label.key === label.key);
  const supplied = due.filter((part) => Math.abs(part.grossCents) >= Math.abs(under(held, part)?.grossCents ?? 0));
  return [...supplied, ...held.filter((part) => !under(supplied, part))];
}

/** What counts by now, paid or not. A down payment counts only as money held. */
function dueOf({ sale, day }: Standing, parts: Part[]): Part[] {
  if (sale.invoice.type === 'downPayment') return [];
  const due = parts.map((part) => duePart(sale, part, day));
  return due.every((part, index) => part === parts[index]) ? parts : due.filter((part) => part !== undefined);
}

const germanVat = (parts: Part[]) => sumOf(parts, (part) => (part.label.taxCase === 'domestic' ? part.vatEurCents : 0));

/** How much more German VAT an invoice showed to a business than the one that stands in its place. */
export function overstatedBy(old: Sale, sale: Sale): number {
  if (!isBusiness(old.invoice.recipient) && !isBusiness(sale.invoice.recipient)) return 0;
  return Math.max(germanVat(old.invoiced) - germanVat(sale.invoiced), 0);
}

/** § 14c UStG: that VAT stays owed until the invoice is corrected and what was paid of it has gone back. */
function withOverstatedVat(versions: Sale[], standing: Standing, basis: Basis, taxable: Taxable): Taxable {
  const { sale, day, moneyCents } = standing;
  let [owedCents, uncorrectedCents] = [0, 0];
  for (const [index, old] of versions.slice(0, -1).entries()) {
    const shownCents = overstatedBy(old, sale);
    if (shownCents === 0) continue;
    const countedCents = germanVat(taxableOf(new Standing(old, day), basis).counted) - germanVat(taxable.counted);
    let cents = Math.min(shownCents, countedCents);
    if (day < versions[index + 1]!.invoice.issueDate) {
      uncorrectedCents = Math.max(uncorrectedCents, cents);
    } else {
      const overpaid = moneyCents - totalOf(sale.invoiced);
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
export function badDebtsOf(standing: Standing): Part[] {
  if (standing.badDebtCents === 0) return [];
  const lowered = less(standing.afterCashDiscount, standing.owed);
  return dueOf(standing, lowered).filter((part) => isByBasis(part) && part.vatEurCents !== 0);
}
