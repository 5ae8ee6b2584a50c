import type { StoredAccount } from '../../books/accounts.js';
import { moneyHeldOf } from '../../domain/account.js';
import { sumOf } from '../../domain/money.js';

/** An invoice and its replacements, oldest first. Payments and credits go to the last. */
export type Succession = StoredAccount[];

export const currentOf = (succession: Succession) => succession.at(-1)!;

export const numberOf = (succession: Succession) => currentOf(succession).invoice.number;

export const paymentsOf = (succession: Succession) =>
  succession.flatMap(({ payments }) => payments).filter(({ carriedOver }) => !carriedOver);

export const heldCentsOf = (succession: Succession) => moneyHeldOf(paymentsOf(succession));

/** The credit notes and cancellations of an invoice's life. The cancellation within a replacement is none of them. */
export function correctionsOf(succession: Succession) {
  return succession.flatMap(({ corrections, replacedBy }) => (replacedBy ? corrections.slice(0, -1) : corrections));
}

/** What the last invoice stands for. A replacement leaves out what was credited before it. */
export function invoicedCentsOf(succession: Succession): number {
  const credited = sumOf(correctionsOf(succession.slice(0, -1)), ({ totals }) => totals.grossCents);
  return currentOf(succession).invoice.totals.grossCents + credited;
}
