import type { Table } from '../../database/writes.js';
import type { Day } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { destinationOf } from '../../domain/supply.js';
import { dayOf, isPayment, type Entry } from '../../domain/tax/counting/entries.js';
import type { CountedCase } from '../../domain/tax/counting/parts.js';
import { PRINTED_KINDS, type Posting, type PostingKind } from '../../domain/tax/counting/postings.js';

/** A posting as its row holds it. */
export interface StoredPosting {
  kind: PostingKind;
  taxCase: CountedCase;
  vatRatePercent: number;
  destination: string;
  netEurCents: number;
  vatEurCents: number;
  /** In the document's currency. */
  grossCents: number;
  /** Both only where the VAT counts in another month. */
  suppliedOn?: Day;
  countsOn?: Day;
}

/** What one document or payment posts. */
export interface PostingRow {
  entry: Entry;
  postings: Posting[];
}

export const eurCentsOf = (amounts: { netEurCents: number; vatEurCents: number }) =>
  amounts.netEurCents + amounts.vatEurCents;

export const chainOf = (entry: Entry) => (isPayment(entry) ? 'p' : 'd');
export const countryOf = (entry: Entry) => (isPayment(entry) ? undefined : destinationOf(entry));

/** DATEV takes no row of 0,00. */
export function isBooked(kind: PostingKind, eurCents: number): boolean {
  return kind !== 'requested' && eurCents !== 0;
}

const bookedCents = ({ kind, part }: Posting) => (isBooked(kind, eurCentsOf(part)) ? eurCentsOf(part) : 0);

/** One short text takes a third of the room of a row for each. */
export function postingsText(postings: Posting[]): string {
  let text = '';
  for (const { kind, part, period } of postings) {
    const { label, netEurCents, vatEurCents, grossCents } = part;
    text += `${text && ';'}${kind} ${label.taxCase} ${label.vatRatePercent} ${label.destination} ${netEurCents} ${vatEurCents} ${grossCents}`;
    if (period) text += ` ${period.suppliedOn} ${period.countsOn}`;
  }
  return text;
}

export function readPostings(text: string): StoredPosting[] {
  return text.split(';').map((posting) => {
    const [kind, taxCase, rate, destination = '', net, vat, gross, suppliedOn, countsOn] = posting.split(' ');
    return {
      kind: kind as PostingKind,
      taxCase: taxCase as CountedCase,
      vatRatePercent: Number(rate),
      destination,
      netEurCents: Number(net),
      vatEurCents: Number(vat),
      grossCents: Number(gross),
      suppliedOn,
      countsOn,
    };
  });
}

/** SQL for a document's total in EUR, from its row of `postings`. */
export const PRINTED_EUR_CENTS = `(
  SELECT sum(cell[5]::bigint + cell[6]::bigint) FROM string_to_table(amounts, ';') posting, string_to_array(posting, ' ') cell
  WHERE cell[1] IN ('${PRINTED_KINDS.join("', '")}'))`;

export const POSTINGS: Table<PostingRow> = {
  name: 'postings',
  columns: {
    chain: ['"char"', ({ entry }) => chainOf(entry)],
    day: ['date', ({ entry }) => dayOf(entry)],
    position: ['bigint', ({ entry }) => entry.position],
    bookings: ['smallint', ({ postings }) => sumOf(postings, (posting) => Number(bookedCents(posting) !== 0))],
    booked_cents: ['bigint', ({ postings }) => sumOf(postings, bookedCents)],
    country: ['text', ({ entry }) => countryOf(entry)],
    amounts: ['text', ({ postings }) => postingsText(postings)],
  },
};
