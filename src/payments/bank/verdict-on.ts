import { liveDebitOf, type Receivable } from '../standing.js';
import type { Lead } from './leads.js';
import type { FoundDebit } from './look-ups.js';
import { judge } from './matching/judge.js';
import { collected } from './matching/shares.js';
import { allocate, type Verdict } from './matching/verdict.js';
import { openItemOf } from './open-item.js';

/** Judges a lead by the books as they are now. */
export function verdictOn(lead: Lead, receivables: Map<string, Receivable>): Verdict {
  const verdict = lead.verdict ?? byDebits(lead, receivables) ?? byText(lead, receivables);
  if (lead.row.reason !== 'possibleRepeat' || lead.verdict) return verdict;
  const asks = lead.row.amountCents > 0 || verdict.allocations.length > 0;
  return { status: asks ? 'suggested' : 'unmatched', reason: 'possibleRepeat', allocations: verdict.allocations };
}

function byText({ row, places }: Lead, receivables: Map<string, Receivable>): Verdict {
  const withItems = places.map((options) =>
    options.map((option) => ({ ...option, item: openItemOf(receivables.get(option.item.id)!, row) })),
  );
  return judge(row, withItems);
}

function byDebits({ row, runs, debit }: Lead, receivables: Map<string, Receivable>): Verdict | undefined {
  const itemOf = ({ invoiceId }: FoundDebit) => openItemOf(receivables.get(invoiceId)!, row);
  const liveOf = ({ id, invoiceId }: FoundDebit) => {
    const live = liveDebitOf(receivables.get(invoiceId)!);
    return live?.id === id ? live : undefined;
  };
  if (debit && row.amountCents < 0) {
    const item = itemOf(debit);
    // It must not be taken for the return of a later debit.
    if (!liveOf(debit))
      return { status: 'suggested', reason: 'returnedDebit', allocations: [allocate(item, -debit.amountCents)] };
    const details = { isReturn: true as const, originalCents: debit.amountCents };
    return judge({ ...row, details }, [[{ item, trust: 'named', isPayer: true }]]);
  }
  const wasReturned =
    debit &&
    receivables.get(debit.invoiceId)!.debits.some(({ id, status }) => id === debit.id && status === 'returned');
  // Its return was imported first and took nothing back, so the two cancel out.
  if (wasReturned) return { status: 'matched', reason: 'directDebit', allocations: [] };
  const isPending = (one: FoundDebit) => liveOf(one)?.status === 'pending';
  const credited = [...runs, ...(debit?.amountCents === row.amountCents ? [[debit]] : [])].find((all) =>
    all.some(isPending),
  );
  if (!credited) return undefined;
  const allocations = credited.filter(isPending).map((one) => collected(itemOf(one), one, row.bookedOn));
  return { status: 'matched', reason: 'directDebit', allocations };
}
