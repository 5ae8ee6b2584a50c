import { daysBetween, type Day } from '../../../domain/calendar.js';
import { allocate, centsOf, type Allocation, type OpenItem, type Option } from './verdict.js';

/** A payment recorded by hand is dated when somebody saw it, or sent it. */
const RECORDED_WITHIN_DAYS = 14;
const SURELY_RECORDED_WITHIN_DAYS = 3;
const MAX_STEPS = 20_000;
const MAX_SPLITS = 20;

/** One invoice's part in a way to explain a transaction. */
export interface Share {
  option: Option;
  /** The index of the place in the text. */
  place: number;
  allocation: Allocation;
}

/** The payment of this amount that was recorded by hand around this day. */
export function recordedOn(item: OpenItem, amountCents: number, day: Day, withinDays = RECORDED_WITHIN_DAYS) {
  const distance = ({ paidOn }: { paidOn: Day }) => Math.abs(daysBetween(paidOn, day));
  const near = item.recorded.filter(
    (payment) => payment.amountCents === amountCents && distance(payment) <= withinDays,
  );
  const [payment] = near.sort((a, b) => distance(a) - distance(b));
  return payment && allocate(item, amountCents, { paymentId: payment.id, recorded: true });
}

/** A direct debit is booked whatever is open by then, since the money has moved. */
export function collected(item: OpenItem, debit: { id: string; amountCents: number }, day: Day): Allocation {
  return { ...(recordedOn(item, debit.amountCents, day) ?? allocate(item, debit.amountCents)), debitId: debit.id };
}

/** The amounts with which someone could mean to settle an invoice on this day. */
function waysToPay(item: OpenItem, day: Day): Allocation[] {
  const { openCents, cashDiscount, debit } = item;
  if (debit && !debit.isCollected && day >= debit.collectOn) return [collected(item, debit, day)];
  const ways: Allocation[] = [];
  for (const amountCents of new Set(item.recorded.map((payment) => payment.amountCents))) {
    const [near, far] = [SURELY_RECORDED_WITHIN_DAYS, undefined].map((days) =>
      recordedOn(item, amountCents, day, days),
    );
    // It may as well be the second of two equal instalments, so both ways stand, and a person is asked.
    if (far && !near && amountCents === openCents) ways.push(allocate(item, openCents));
    if (far) ways.push(far);
  }
  if (openCents === 0 || ways.some((way) => way.amountCents === openCents)) return ways;
  ways.push(allocate(item, openCents));
  if (openCents < 0) return ways;
  if (cashDiscount && day <= cashDiscount.until && cashDiscount.cents < openCents) {
    ways.push(allocate(item, openCents - cashDiscount.cents, { cashDiscountCents: cashDiscount.cents }));
  }
  return [...ways, ...item.charges.map((charge) => allocate(item, openCents, charge))];
}

/**
 * The ways to take at most one invoice from each place so that the amounts add up. Buyers round Skonto either way, so
 * each discount allows for a cent. `isComplete` is false if there were too many to try.
 */
export function splitsOf(
  amountCents: number,
  day: Day,
  places: Option[][],
): { splits: Share[][]; isComplete: boolean } {
  const choices = places.map((options, place) =>
    options.flatMap((option) =>
      waysToPay(option.item, day).map((allocation): Share => ({ option, place, allocation })),
    ),
  );
  const boundsOf = (bound: typeof Math.min, slack: number) =>
    choices.reduceRight(
      (sums, shares) => [sums[0]! + slack + bound(0, ...shares.map((share) => centsOf(share.allocation))), ...sums],
      [slack * choices.length],
    );
  const [least, most] = [boundsOf(Math.min, -1), boundsOf(Math.max, 1)];
  const splits: Share[][] = [];
  let steps = 0;

  function extend(taken: Share[], place: number, rest: number): void {
    if (rest < least[place]! || rest > most[place]! || ++steps > MAX_STEPS || splits.length >= MAX_SPLITS) return;
    if (place === choices.length) {
      const discounted = taken.filter(({ allocation }) => allocation.cashDiscountCents);
      if (Math.abs(rest) <= discounted.length) splits.push(rounded(taken, discounted.slice(0, Math.abs(rest)), rest));
      return;
    }
    for (const share of choices[place]!) {
      if (taken.some(({ option }) => option.item.invoiceId === share.option.item.invoiceId)) continue;
      extend([...taken, share], place + 1, rest - centsOf(share.allocation));
    }
    extend(taken, place + 1, rest);
  }
  extend([], 0, amountCents);
  return { splits, isComplete: steps <= MAX_STEPS && splits.length < MAX_SPLITS };
}

function rounded(shares: Share[], moved: Share[], rest: number): Share[] {
  return shares.map((share) => {
    if (!moved.includes(share)) return share;
    const amountCents = share.allocation.amountCents + Math.sign(rest);
    const cashDiscountCents = share.allocation.openCents - amountCents || undefined;
    return { ...share, allocation: { ...share.allocation, amountCents, cashDiscountCents } };
  });
}
