import type { Payment } from '../../account.js';
import type { Day } from '../../calendar.js';
import type { Invoice } from '../../invoice.js';
import { monthOf } from './periods.js';
import { documentPostings, postingsLess, settlementPostings, type Posting } from './postings.js';
import { makesWay, versionsOf, type History, type Sale } from './sale.js';

/** A link of either chain. */
export type Entry = Invoice | Payment;

export const isPayment = (entry: Entry): entry is Payment => 'bookedOn' in entry;
export const dayOf = (entry: Entry): Day => (isPayment(entry) ? entry.bookedOn : entry.issueDate);

export const NO_HISTORY: History = { documents: [], payments: [] };

/** What `history` has beyond an earlier state of it, in the order it was recorded. */
export function entriesSince(before: History, history: History): Entry[] {
  const payments = history.payments.slice(before.payments.length);
  const entries: Entry[] = [];
  for (const document of history.documents.slice(before.documents.length)) {
    while (entries.length + before.documents.length > 0 && payments[0] && payments[0].createdAt < document.createdAt) {
      entries.push(payments.shift()!);
    }
    entries.push(document);
  }
  return entries.concat(payments);
}

export function withEntry({ documents, payments }: History, entry: Entry): History {
  return isPayment(entry)
    ? { documents, payments: [...payments, entry] }
    : { documents: [...documents, entry], payments };
}

/** What each entry since `before` posts. Payments that post nothing are left out. `versions` are those of `history`. */
export function postingsSince(before: History, history: History, versions: Sale[]) {
  const settles = settlementPostings(versions.at(-1)).length > 0 || versions[0]?.invoice.type === 'downPayment';
  let known = before;
  let settled = settles ? settlementPostings(versionsOf(known).at(-1)) : [];
  const all: { entry: Entry; postings: Posting[] }[] = [];
  for (const entry of entriesSince(before, history)) {
    const postings = isPayment(entry) ? [] : documentPostings(entry, history, versions);
    if (settles) known = withEntry(known, entry);
    if (settles && (isPayment(entry) || !makesWay(entry, history.documents))) {
      const now = settlementPostings(versionsOf(known).at(-1));
      postings.push(...postingsLess(now, settled).map((posting) => dated(posting, entry)));
      settled = now;
    }
    if (!isPayment(entry) || postings.length > 0) all.push({ entry, postings });
  }
  return all;
}

/** A down payment is taxed when it was received, even if it is booked on a later day. */
function dated(posting: Posting, entry: Entry): Posting {
  if (!isPayment(entry) || entry.method === 'writeOff' || monthOf(entry.paidOn) === monthOf(entry.bookedOn))
    return posting;
  return { ...posting, period: { suppliedOn: entry.paidOn, countsOn: entry.paidOn } };
}
