import { spread } from '../../domain/allocation.js';
import type { Account } from '../../domain/account.js';
import type { CreditItemRequest, CreditRequest } from '../../domain/corrections/correction-request.js';
import { creditItemsOf } from '../../domain/corrections/credit-items.js';
import { Remainder } from '../../domain/corrections/remainder.js';
import type { Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { grossOf, sameRate } from '../../domain/vat.js';
import type { Item, Part } from '../observed-sale.js';
import { isShipping } from './lines.js';

/** The sale's items, and whether the invoice was built from them, so that it has them in the same places. */
export interface Origin {
  items: Item[];
  isOwnInvoice: boolean;
}

/**
 * The ways to credit what a refund names, best first: by returned units, and by amounts. Where it names nothing, the
 * amount is spread over the rates.
 */
export function creditRequestsOf(grossCents: number, parts: Part[], origin: Origin, account: Account): CreditRequest[] {
  const { invoice, corrections } = account;
  const remainder = new Remainder(invoice, corrections);
  const found = parts.map((part) => (part.grossCents > 0 ? targetsOf(part, origin, invoice) : []));
  const targets = found.flat();
  if (targets.length === 0 || found.some(({ length }) => length === 0) || grossCents > remainder.grossCents) {
    return [{ grossCents }];
  }
  const weights = targets.map((target) => target.grossCents);
  const namedCents = Math.min(grossCents, sumOf(weights, Number));
  const shares = spread(namedCents, weights);
  const named = targets
    .map(({ line, charge }, at) => ({ line, charge, grossCents: shares[at] }))
    .filter((it) => it.grossCents !== 0);
  const items = withinWhatIsLeft(named, grossCents - namedCents, invoice, remainder);
  const byUnits = targets.map((it) => (it.quantity ? { line: it.line, quantity: it.quantity } : it));
  return [
    ...(targets.some(({ quantity }) => quantity) ? [{ items: byUnits, expectedGrossCents: grossCents }] : []),
    items ? { items, expectedGrossCents: grossCents } : { grossCents },
  ];
}

type Target = CreditItemRequest & { grossCents: number };

function targetsOf(part: Part, { items, isOwnInvoice }: Origin, invoice: Invoice): Target[] {
  const named = items.filter(({ id, grossCents }) => id !== undefined && id === part.itemId && grossCents > 0);
  if (named.length === 0) return atRate(part.ratePercent, part.grossCents, invoice);
  const shares = spread(
    part.grossCents,
    named.map(({ grossCents }) => grossCents),
  );
  const targets = named.map((item, at): Target[] => {
    const grossCents = shares[at]!;
    const ratePercent = part.ratePercent ?? item.taxes[0]?.ratePercent;
    const peers = items.filter((other) => isShipping(other) === isShipping(item));
    const index = peers.indexOf(item);
    if (isShipping(item) && invoice.charges.length === peers.length) return [{ charge: index, grossCents }];
    const line = isOwnInvoice && !isShipping(item) ? invoice.lines[index] : undefined;
    if (!line || line.vatRatePercent !== (ratePercent ?? line.vatRatePercent)) {
      return atRate(ratePercent, grossCents, invoice);
    }
    return [{ line: index, grossCents, quantity: named.length === 1 ? part.quantity : undefined }];
  });
  return targets.some(({ length }) => length === 0) ? [] : targets.flat();
}

function atRate(ratePercent: number | undefined, grossCents: number, invoice: Invoice): Target[] {
  const line = invoice.lines.findIndex(({ vatRatePercent }) => vatRatePercent === ratePercent);
  return line >= 0 && invoice.vatBreakdown.length > 1 ? [{ line, grossCents }] : [];
}

/**
 * An earlier plain refund was spread over all rates, so a line that is now credited in full can be more than its
 * rate has left. That much of the earlier refund must have been for the other rates, and is taken from them now.
 * What a refund pays beyond the lines that it names is spread in the same way.
 */
function withinWhatIsLeft(items: CreditItemRequest[], unnamedCents: number, invoice: Invoice, remainder: Remainder) {
  const { amounts } = creditItemsOf(invoice, remainder, { items }, []);
  const rates = invoice.vatBreakdown.map((rate) => {
    const wanted = sumOf(amounts, (amount) => (sameRate(amount.rate, rate) ? amount.grossCents : 0));
    const left = Math.max(grossOf(remainder.at(rate)), 0);
    return {
      rate,
      taken: Math.min(wanted, left),
      spare: Math.max(left - wanted, 0),
      excess: Math.max(wanted - left, 0),
    };
  });
  const excess = unnamedCents + sumOf(rates, (it) => it.excess);
  if (excess === 0) return items;
  const extra = spread(
    excess,
    rates.map(({ spare }) => spare),
  );
  const lines = [...items.flatMap(({ line }) => line ?? []), ...invoice.lines.keys()];
  const moved = rates
    .map(({ rate, taken }, at) => ({
      line: lines.find((line) => sameRate(invoice.lines[line]!, rate)),
      grossCents: taken + extra[at]!,
    }))
    .filter(({ grossCents }) => grossCents > 0);
  return moved.every(({ line }) => line !== undefined) ? moved : undefined;
}
