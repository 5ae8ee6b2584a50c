import { hash } from 'node:crypto';
import { sumOf } from '../../../domain/money.js';
import type { StatementFile, Transaction } from './transaction.js';
import { plain } from './values.js';

export interface Row extends Transaction {
  format: string;
  /** The same in every file that tells of this transaction in the same words. */
  fingerprint: string;
  /** Another file may have told of it in other words. Only a person can say. */
  mayRepeat?: boolean;
}

export type KnownRow = Pick<
  Row,
  'account' | 'format' | 'fingerprint' | 'amountCents' | 'entryCents' | 'partyName' | 'partyIban' | 'text'
> & { isBooked?: boolean };

/** Up to this many, texts are searched for within each other. */
const FEW = 20;

/** A German account by its number alone, since files give an IBAN, a bank code and a number, or only the number. */
function accountKey(account = ''): string {
  const number = /^(?:DE\d{10}|[A-Z0-9]{8,11}\/)?(\d{1,10})(?:[A-Z]{3})?$/.exec(account)?.[1];
  return number ? String(Number(number)) : plain(account.replace(/(?<=^[A-Z]{2}\d{20})\/?[A-Z]{3}$/, ''));
}

/** Two equal transfers differ in nothing but their count in the file. */
export function rowsOf({ format, transactions }: StatementFile, defaultAccount?: string): Row[] {
  const counts = new Map<string, number>();
  const accounts = new Map<string | undefined, { account?: string; key: string }>();
  return transactions.map((transaction) => {
    const { bookedOn, amountCents, currency, details, partyIban, partyName, text } = transaction;
    const named = transaction.account ?? defaultAccount;
    const own = accounts.getOrInsertComputed(named, () => ({ account: named, key: accountKey(named) }));
    // A spreadsheet drops the zeros that a number begins with.
    const words =
      details.uniqueId ?? `${plain(partyIban ?? partyName).replace(/^0+/, '')} ${plain(text).replace(/^0+/, '')}`;
    const key = [own.key, bookedOn, amountCents, currency, words].join(' ');
    const fingerprintOf = (count: number) => hash('sha256', `${key} ${count}`).slice(0, 32);
    const first = fingerprintOf(1);
    const count = (counts.get(first) ?? 0) + 1;
    counts.set(first, count);
    const fingerprint = count === 1 ? first : fingerprintOf(count);
    return Object.assign(transaction, { account: own.account, format, fingerprint });
  });
}

/**
 * Compares the rows of one slot (one day, and one amount of the entry) with those that are known of it.
 * `fresh` are the ones to add. `itemised` are known
 * rows that stood for a whole batch, whose items have now come.
 */
export function compare<Known extends KnownRow>(rows: Row[], known: Known[]): { fresh: Row[]; itemised: Known[] } {
  if (known.length === 0) return { fresh: rows, itemised: [] };
  const fingerprintsOf = (some: KnownRow[]) => new Set(some.map(({ fingerprint }) => fingerprint));
  const [told, had] = [fingerprintsOf(rows), fingerprintsOf(known)];
  /** Known rows that nothing in this file has been found to stand for. */
  const spare = new Set(known.filter(({ fingerprint }) => !told.has(fingerprint)));
  const unknown = rows.filter(({ fingerprint }) => !had.has(fingerprint));
  const itemised: Known[] = [];
  const fresh = [...Map.groupBy(unknown, (row) => `${row.format} ${row.account}`).values()].flatMap((group) => {
    const others = () => [...spare].filter((other) => isFromOtherSource(group[0]!, other));
    const sameWords = pairUp(group, others(), wordsOf, spare);
    const rest = withoutBatches(
      group.filter((row) => !sameWords.has(row)),
      others(),
      spare,
      itemised,
    );
    const sameAmount = pairUp(rest, others(), () => '', spare);
    return rest.flatMap((row) => {
      const twin = sameAmount.get(row);
      if (!twin) return row;
      return holdsSameWords(row, twin) ? [] : { ...row, mayRepeat: true };
    });
  });
  return { fresh, itemised };
}

const wordsOf = (row: KnownRow) => plain(row.text);

/** One source always uses the same words, so what it words differently is another transaction. */
function isFromOtherSource(row: Row, other: KnownRow): boolean {
  if (!row.account || !other.account) return row.format !== other.format || !row.account !== !other.account;
  return row.format !== other.format && accountKey(row.account) === accountKey(other.account);
}

/** Gives each row a twin with the same amount and key, and no other party. Twins are no longer spare. */
function pairUp<Known extends KnownRow>(
  rows: Row[],
  others: Known[],
  keyOf: (row: KnownRow) => string,
  spare: Set<Known>,
): Map<Row, Known> {
  const twins = new Map<Row, Known>();
  const nameOf = (row: KnownRow) => plain(row.partyName).slice(0, 20);
  for (const partyOf of [(row: KnownRow) => row.partyIban ?? '', nameOf, () => '']) {
    const key = (row: KnownRow) => `${row.amountCents} ${partyOf(row)} ${keyOf(row)}`;
    const waiting = Map.groupBy(
      others.filter((other) => spare.has(other)),
      key,
    );
    for (const row of rows) {
      const candidates = twins.has(row) ? [] : (waiting.get(key(row)) ?? []);
      const near = candidates
        .slice(-FEW)
        .filter((other) => !row.partyIban || (other.partyIban ?? row.partyIban) === row.partyIban);
      const twin = near.find((other) => holdsSameWords(row, other)) ?? near.at(-1);
      if (!twin) continue;
      candidates.splice(candidates.lastIndexOf(twin), 1);
      spare.delete(twin);
      twins.set(row, twin);
    }
  }
  return twins;
}

/** Some banks put the payer's name or their own notes around the text. */
function holdsSameWords(one: KnownRow, other: KnownRow): boolean {
  const [short = '', long = ''] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  const place = long.indexOf(short);
  const runsOn = /\d\d/.test(long.substr(place + short.length - 1, 2));
  return short.length >= 6 && place >= 0 && !runsOn;
}

const isLump = (row: KnownRow) => row.amountCents === row.entryCents && !row.partyIban && row.format !== 'camt.054';
const isItem = (row: KnownRow) => row.amountCents !== row.entryCents || row.format === 'camt.054';

/** A batch counts once, whether its total came first or its items. */
function withoutBatches<Known extends KnownRow>(rows: Row[], others: Known[], spare: Set<Known>, itemised: Known[]) {
  const entryCents = rows[0]?.entryCents ?? 0;
  const lumps = others.filter(isLump);
  let knownBatches = Math.floor(sumOf(others.filter(isItem), (item) => item.amountCents) / entryCents);
  let [lump, openCents]: [Known | undefined, number] = [undefined, 0];
  return rows.filter((row) => {
    if (isLump(row)) return knownBatches-- <= 0;
    if (!isItem(row)) return true;
    if (openCents === 0) {
      [lump, openCents] = [lumps.pop(), entryCents];
      if (lump) spare.delete(lump);
      if (lump && !lump.isBooked) itemised.push(lump);
    }
    openCents -= row.amountCents;
    return !lump?.isBooked;
  });
}
