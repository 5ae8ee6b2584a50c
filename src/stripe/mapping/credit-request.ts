import { spread } from '../../domain/allocation.js';
import type { Account } from '../../domain/account.js';
import type { CreditItemRequest, CreditRequest } from '../../domain/corrections/correction-request.js';
import { creditItemsOf } from '../../domain/corrections/credit-items.js';
import { Remainder } from '../../domain/corrections/remainder.js';
import type { Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { grossOf, sameRate } from '../../domain/vat.js';
import type { Part, Reversal } from './reversals.js';

/** Credits the lines that Stripe's credit note names. Where it does not tell, the amount is spread over the rates. */
export function creditRequestOf({ grossCents, parts }: Reversal, { invoice, corrections }: Account): CreditRequest {
  const remainder = new Remainder(invoice, corrections);
  const targets = parts.map((part) => (part.gross > 0 ? targetOf(part, invoice) : undefined));
  if (targets.length === 0 || targets.includes(undefined) || grossCents > remainder.grossCents) return { grossCents };
  const shares = spread(
    grossCents,
    parts.map(({ gross }) => gross),
  );
  const named = targets
    .map((target, at) => ({ ...target, grossCents: shares[at] }))
    .filter((it) => it.grossCents !== 0);
  const items = withinWhatIsLeft(named, invoice, remainder);
  return items ? { items, expectedGrossCents: grossCents } : { grossCents };
}

function targetOf({ shipping, index, ratePercent }: Part, invoice: Invoice): CreditItemRequest | undefined {
  if (shipping) return invoice.charges.length === 1 ? { charge: 0 } : undefined;
  // Only an invoice that was built from Stripe's is known to have its lines in the same places.
  const own = invoice.source === 'stripe' && index !== undefined ? invoice.lines[index] : undefined;
  if (own && own.vatRatePercent === (ratePercent ?? own.vatRatePercent)) return { line: index };
  const line = invoice.lines.findIndex(({ vatRatePercent }) => vatRatePercent === ratePercent);
  return line >= 0 && invoice.vatBreakdown.length > 1 ? { line } : undefined;
}

/**
 * An earlier plain refund was spread over all rates, so a line that Stripe now credits in full can be more than its
 * rate has left. That much of the earlier refund must have been for the other rates, and is taken from them now.
 */
function withinWhatIsLeft(items: CreditItemRequest[], invoice: Invoice, remainder: Remainder) {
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
  const excess = sumOf(rates, (it) => it.excess);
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
