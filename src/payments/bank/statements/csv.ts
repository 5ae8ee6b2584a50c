import Papa from 'papaparse';
import { amountIn, dayInCell, decimalMarkOf, looksLikeDay, slashOrderOf, type SlashOrder } from './csv-cells.js';
import { findHeader, type Column, type Header } from './csv-header.js';
import { speaksOfReturn, unpacked } from './sepa-text.js';
import { at, checkCount, Unreadable, type StatementFile, type Transaction } from './transaction.js';
import { accountOf, currencyOf, idOf, tidy } from './values.js';

type Row = { line: number } & Partial<Record<Column, string>>;

const TOTAL = /^(summe|gesamt|total|saldo|kontostand|endsaldo)/i;

export function readCsv(given: string): StatementFile {
  const text = given.replace(/\r\n?/g, '\n');
  const header = findHeader(text);
  const rows = bookedRows(text, header);
  const mark = decimalMarkOf(
    rows.map(({ amount, debit }) => amount || debit || ''),
    header.layout.decimalMark ?? ',',
  );
  const slashOrder = slashOrderOf(rows.map(({ day = '' }) => day));
  const transactions = rows.map((row) => at(`Row ${row.line}`, () => transactionOf(row, header, mark, slashOrder)));
  // With other columns, a bank's file tells of the same transaction in other words.
  const format = `${header.layout.bank} CSV/${header.places.size}`;
  return { format, transactions: transactions.filter((one) => one.amountCents), warnings: [] };
}

function bookedRows(text: string, { layout, delimiter, places, width, rows: titleRows }: Header): Row[] {
  const rows: Row[] = [];
  const needed = Math.max(...places.values()) + 1;
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // Else it splits the whole text into lines at once.
    fastMode: false,
    step({ data: cells, errors }) {
      if (++line <= titleRows) return;
      if (errors.some(({ code }) => code === 'MissingQuotes') || (errors.length > 0 && cells.join().includes('\n'))) {
        throw new Unreadable(`Row ${line}: A quotation mark is not closed.`);
      }
      const row: Row = { line };
      for (const [column, place] of places) row[column] = cells[place]?.trim().replace(/^"(.*)"$/s, '$1');
      const { day = '', status, type = '' } = row;
      if (!looksLikeDay(day) && (!(row.amount || row.debit) || cells.some((cell) => TOTAL.test(cell)))) return;
      if (cells.length < needed || cells.slice(width).some((cell) => cell.trim())) {
        throw new Unreadable(`Row ${line}: It has ${cells.length} columns, but the headings have ${width}.`);
      }
      if (status !== undefined && layout.booked?.test(status) === false) return;
      if (!layout.skipped?.test(tidy(status) ?? '') && !layout.skipped?.test(type)) checkCount(rows.push(row));
    },
  });
  return rows;
}

function transactionOf(row: Row, header: Header, mark: string, slashOrder: SlashOrder): Transaction {
  const currency = row.currency ? currencyOf(row.currency) : 'EUR';
  const cents = (cell: string | undefined) => (cell ? amountIn(cell, currency, mark) : 0);
  const bookedOn = dayInCell(row.day ?? '', slashOrder);
  if (!row.amount && !row.debit) throw new Unreadable('It has no amount.');
  const amountCents = cents(row.amount) - Math.abs(cents(row.debit));
  const { text, original, ...ids } = unpacked(tidy([row.text, row.subject, row.note].join(' ')));
  const isReturn = speaksOfReturn(`${row.type} ${text}`);
  return {
    account: accountOf(row.account) ?? header.account,
    bookedOn,
    amountCents,
    entryCents: amountCents,
    feeCents: 0 - cents(row.fee),
    currency,
    partyName: tidy(amountCents < 0 && header.places.has('payee') ? row.payee : row.party),
    partyIban: accountOf(row.iban),
    text,
    uniqueId: idOf(row.uniqueId),
    details: {
      endToEndId: idOf(row.endToEndId) ?? ids.endToEndId,
      mandateId: idOf(row.mandateId) ?? ids.mandateId,
      batchId: idOf(row.batchId),
      isReturn,
      originalCents: isReturn && (Math.abs(cents(row.original || original)) || undefined),
    },
  };
}
