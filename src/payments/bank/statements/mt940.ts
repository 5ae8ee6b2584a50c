import { daysBetween, yearOf, type Day } from '../../../domain/calendar.js';
import { unpacked } from './sepa-text.js';
import { at, checkCount, TooLarge, Unreadable, type StatementFile, type Transaction } from './transaction.js';
import { accountOf, balanceWarnings, centsOf, currencyOf, dayOf, noDay, quoted, tidy } from './values.js';
import type { Balances } from './values.js';

const TAG = /^:(2[0158]|28C|6[02][FM]|6[145]|86|NS):/;
const BALANCE = /^([CD])\d{6}([A-Z]{3})([\d,]+)/;
/** Value date, booking date, side, a letter of the currency, amount. */
const ENTRY = /^(\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)| {4})?(RC|RD|C|D)[A-Z]?(\d+,\d*) ?[A-Z]/;
const RETURNED_DEBIT = /^(108|109|181)\?/;
const MAX_LINES = 2_000_000;
const CUT_OFF = 'A statement has no closing balance (:62F:). The file seems to be cut off.';

export const isMt940 = (start: string) => /^:20:/m.test(start) && /^:25:/m.test(start);

export function readMt940(text: string): StatementFile {
  const file: StatementFile = { format: 'MT940', transactions: [], warnings: [] };
  let account: string | undefined;
  let open: Balances | undefined;
  let isWhole = false;
  /** The entry that a following `:86:` describes. */
  let last: Transaction | undefined;

  for (const { tag, value, line } of fieldsOf(text)) {
    at(`Line ${line}`, () => {
      if (tag === '86' && last) describe(last, value);
      if (tag !== 'NS') last = undefined;
      if (tag === '20') isWhole = false;
      if (tag === '25') account = accountOf(value);
      if (tag.startsWith('60')) {
        if (open) throw new Unreadable(CUT_OFF);
        const { cents, currency } = balanceOf(value);
        open = { account, currency, opening: cents, moved: 0 };
      }
      if (tag !== '61' && !tag.startsWith('62')) return;
      if (!open) throw new Unreadable('There is no opening balance (:60F:) before it. MT942 holds no booked entries.');
      if (tag === '61') {
        last = entryOf(value, open);
        open.moved += last.amountCents;
        if (last.amountCents !== 0) checkCount(file.transactions.push(last));
      } else {
        file.warnings.push(...balanceWarnings({ ...open, closing: balanceOf(value).cents }));
        [open, isWhole] = [undefined, true];
      }
    });
  }
  if (open || !isWhole) throw new Unreadable(CUT_OFF);
  return file;
}

/** Each field with its lines joined. A line may break anywhere, even inside a word. */
function* fieldsOf(text: string): Generator<{ tag: string; value: string; line: number }> {
  // A blank at a line's end is part of the text, unless every line has been padded.
  const isPadded = /^:20:.*[ \t]$/m.test(text.slice(0, 10_000));
  let field = { tag: '', value: '', line: 0 };
  let line = 0;
  for (const [, written = ''] of text.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    if (++line > MAX_LINES) throw new TooLarge('It has over two million lines.');
    const content = isPadded ? written.trimEnd() : written;
    const [marker, tag] = TAG.exec(content) ?? [];
    if (marker && tag) {
      yield field;
      field = { tag, value: content.slice(marker.length), line };
    } else if (content.trim() && field.value.length < 4000) field.value += content;
  }
  yield field;
}

function balanceOf(value: string) {
  const [, side, code, amount] = BALANCE.exec(value) ?? [];
  if (!side) throw new Unreadable(`${quoted(value)} is no balance.`);
  const currency = currencyOf(code);
  return { cents: (side === 'C' ? 1 : -1) * centsOf(amount, currency), currency };
}

function entryOf(value: string, { account, currency }: Balances): Transaction {
  const [, year, month, day, bookedMonth, bookedDay, side, amount] = ENTRY.exec(value) ?? [];
  if (!side) throw new Unreadable(`${quoted(value)} is no entry.`);
  // Interest is given a value date of 30 February.
  const valued = dayOf(Number(year), Number(month), bookedDay ? 1 : Number(day)) ?? noDay(value);
  const bookedOn = bookedDay ? (nearest(valued, Number(bookedMonth), Number(bookedDay)) ?? noDay(value)) : valued;
  const amountCents = (side === 'C' || side === 'RD' ? 1 : -1) * centsOf(amount, currency);
  const original = /\/OCMT\/[A-Z]{3}(\d{1,9},\d{0,2})\//.exec(value)?.[1];
  const details = { originalCents: original ? centsOf(original, currency) : undefined };
  return { account, bookedOn, amountCents, entryCents: amountCents, feeCents: 0, currency, text: '', details };
}

/** A booking date has no year, and New Year may lie between it and the value date. */
function nearest(valued: Day, month: number, day: number): Day | undefined {
  return [0, 1, -1]
    .map((offset) => dayOf(yearOf(valued) + offset, month, day))
    .find((candidate) => candidate && Math.abs(daysBetween(valued, candidate)) < 184);
}

function describe(transaction: Transaction, value: string): void {
  const [, ...parts] = /^\d{3}\?\d\d/.test(value) ? value.split(/\?(\d\d)/) : ['', '20', value];
  const subfields = (numbers: RegExp) =>
    parts.filter((_, index) => index % 2 === 1 && numbers.test(parts[index - 1]!)).join('');
  const packed = subfields(/2\d|6[0-3]/);
  const { text, original, ...ids } = unpacked(packed);
  const isReturn = RETURNED_DEBIT.test(value) || undefined;
  const originalCents = original ? centsOf(original, transaction.currency) : transaction.details.originalCents;
  transaction.text = text || (tidy(subfields(/00/)) ?? '');
  transaction.partyIban = accountOf(subfields(/31/));
  transaction.partyName = tidy(subfields(/3[23]/));
  transaction.details = { ...ids, isReturn, originalCents: isReturn && originalCents };
}
