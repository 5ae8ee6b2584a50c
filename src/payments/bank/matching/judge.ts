import type { Day } from '../../../domain/calendar.js';
import { sumOf } from '../../../domain/money.js';
import type { Transaction } from '../statements/transaction.js';
import { recordedOn, splitsOf, type Share } from './shares.js';
import { allocate, type Allocation, type BankReason, type Option, type Verdict } from './verdict.js';

export type Judged = Pick<Transaction, 'bookedOn' | 'amountCents' | 'currency' | 'details'>;

const MAX_ALTERNATIVES = 10;
/** What two banks may charge for a returned debit. */
const MAX_RETURN_CHARGES = 2000;

const suggested = (reason: BankReason, allocations: Allocation[]): Verdict => ({
  status: 'suggested',
  reason,
  allocations,
});

/** Books only what is certain, and suggests the rest. `places` are the invoices that each place in the text may mean. */
export function judge(transaction: Judged, given: Option[][]): Verdict {
  const { amountCents, bookedOn, currency, details } = transaction;
  const places = withoutRepeats(given.map((options) => options.filter(({ item }) => item.currency === currency)));
  if (details.isReturn && amountCents < 0) return judgeReturn(transaction, places);

  const { splits, isComplete } = splitsOf(amountCents, bookedOn, places);
  const certain = distinct(splits.filter((split) => isCertain(split, places, bookedOn)));
  const isPayers = (split: Share[]) => split.every(({ option }) => option.isPayer);
  const favoured = (some: Share[][]) => (some.some(isPayers) ? some.filter(isPayers) : some);
  const [split, ...rivals] = favoured(certain.length > 0 ? certain : distinct(splits));
  if (!split) return unsettled(transaction, given);
  const allocations = split.map(({ allocation }) => allocation);
  if (rivals.length > 0) {
    const all = new Map([split, ...rivals].flat().map(({ allocation }) => [allocation.invoiceId, allocation]));
    return suggested('ambiguous', [...all.values()].slice(0, MAX_ALTERNATIVES));
  }
  if (certain.length > 0 && isComplete)
    return { status: 'matched', reason: reasonOf(allocations, amountCents), allocations };
  return suggested(split.find(({ option }) => option.guess)?.option.guess ?? 'uncertainNumber', allocations);
}

function isTrusted({ trust, isPayer, item }: Option, day: Day): boolean {
  return trust === 'named' || (day >= item.knownSince && (trust === 'sure' || (trust === 'likely' && isPayer)));
}

/** A text may name one invoice twice. */
function withoutRepeats(places: Option[][]): Option[][] {
  const key = (options: Option[]) => options.map(({ item, trust }) => item.invoiceId + trust).join();
  return [
    ...new Map(places.filter((options) => options.length > 0).map((options) => [key(options), options])).values(),
  ];
}

/** Splits that differ only in who took Skonto, or in which place named an invoice, are one. */
function distinct(splits: Share[][]): Share[][] {
  const key = (split: Share[]) =>
    split
      .map(({ allocation }) => allocation.invoiceId + allocation.recorded)
      .sort()
      .join();
  return [...Map.groupBy(splits, key).values()].map(([first]) => first!);
}

function isCertain(split: Share[], places: Option[][], day: Day): boolean {
  const isTaken = ({ item }: Option) => split.some(({ option }) => option.item.invoiceId === item.invoiceId);
  const isOwed = ({ trust, item }: Option) => trust === 'named' && item.openCents !== 0;
  return (
    places.every((options) => options.some(isTaken) || !options.some(isOwed)) &&
    split.every(
      ({ option, place }) => isTrusted(option, day) && !places[place]!.some((other) => contests(other, option)),
    )
  );
}

/** Whether another reading of the same place is as good. It need not be open: the buyer may have paid it twice. */
function contests(other: Option, { item, isPayer }: Option): boolean {
  if (other.item.invoiceId === item.invoiceId || (isPayer && !other.isPayer)) return false;
  const isBetter = other.isPayer && !isPayer;
  const costsTheSame = other.item.grossCents === item.grossCents || other.item.openCents === item.openCents;
  if (other.guess) return isBetter && costsTheSame;
  return costsTheSame || (isBetter && other.item.openCents > 0);
}

function reasonOf(allocations: Allocation[], amountCents: number): BankReason {
  if (allocations.every(({ recorded }) => recorded)) return 'recorded';
  if (allocations.some(({ debitId }) => debitId)) return 'directDebit';
  if (allocations.some(({ cashDiscountCents }) => cashDiscountCents)) return 'cashDiscount';
  return amountCents < 0 ? 'refund' : 'number';
}

/** The best reading of each place that can be trusted. */
function namedIn(places: Option[][], day: Day): Option[] {
  const best = places.flatMap((options) => {
    const trusted = options.filter((option) => isTrusted(option, day));
    return trusted.find(({ isPayer }) => isPayer) ?? trusted[0] ?? [];
  });
  return [...new Map(best.map((option) => [option.item.invoiceId, option])).values()];
}

/** No amounts add up. */
function unsettled({ amountCents, bookedOn, currency }: Judged, places: Option[][]): Verdict {
  // The number on money out is mostly a supplier's.
  const isOurs = ({ item, isPayer }: Option) => amountCents > 0 || item.openCents < 0 || isPayer;
  const named = namedIn(places, bookedOn)
    .filter(isOurs)
    .map(({ item }) => item);
  const [first] = named;
  if (!first) return { status: 'unmatched', allocations: [] };
  if (first.currency !== currency) return suggested('otherCurrency', [allocate(first, first.openCents)]);
  if (amountCents < 0) return suggested('refund', [allocate(first, amountCents)]);

  const open = named.filter((item) => item.openCents > 0 && item.currency === currency);
  if (open.length === 0) return suggested('alreadyPaid', [allocate(first, amountCents)]);
  let rest = amountCents;
  const allocations = open.flatMap((item) => {
    const share = item === open.at(-1) ? rest : Math.min(rest, item.openCents);
    rest -= share;
    return share > 0 ? allocate(item, share) : [];
  });
  const missing = sumOf(open, (item) => item.openCents) - amountCents;
  const isDiscount = Math.abs(missing - sumOf(open, (item) => item.cashDiscount?.cents ?? Infinity)) <= open.length;
  return suggested(missing < 0 ? 'overpayment' : isDiscount ? 'lateCashDiscount' : 'partPayment', allocations);
}

/** The bank's charges are part of the amount, but are not the invoice's. */
function judgeReturn({ amountCents, bookedOn, details: { originalCents } }: Judged, places: Option[][]): Verdict {
  const [item, ...others] = namedIn(places, bookedOn).map((option) => option.item);
  if (!item) return { status: 'unmatched', reason: 'returnedDebit', allocations: [] };
  const cents = item.debit?.amountCents ?? item.debitedCents;
  const charges = -amountCents - cents;
  const fits =
    cents > 0 && (originalCents === cents || (!originalCents && charges >= 0 && charges <= MAX_RETURN_CHARGES));
  const recorded = recordedOn(item, -(originalCents ?? (cents || -amountCents)), bookedOn);
  const wasCredited = item.debitedCents >= cents || item.debit?.isCollected;
  // Whatever has paid the invoice may be the debit's credit under another name.
  const isUnclear = !fits || (!wasCredited && item.openCents <= 0);
  if (others.length > 0 || (isUnclear && !recorded)) {
    return suggested('returnedDebit', [allocate(item, -(originalCents ?? -amountCents))]);
  }
  // If its credit has not been imported, there is nothing to take back.
  const allocation = recorded ?? allocate(item, wasCredited ? -cents : 0);
  return { status: 'matched', reason: 'returnedDebit', allocations: [{ ...allocation, debitId: item.debit?.id }] };
}
