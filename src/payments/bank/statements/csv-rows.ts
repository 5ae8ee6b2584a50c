import Papa from 'papaparse';
import { looksLikeDay } from './csv-cells.js';
import type { Column, Header } from './csv-header.js';
import { TooLarge, Unreadable } from './transaction.js';
import { plain } from './values.js';

export type Row = { line: number } & Partial<Record<Column, string>>;

const TOTAL = /^(summe|gesamt|total|saldo|kontostand|endsaldo)/i;
const MAX_LINES = 1_000_000;
const MAX_CELLS = 9_000_000;

/** With line ends that the parser knows, and as it was before a spreadsheet took its decimal commas for separators. */
export function mended(given: string): string {
  const text = given.replace(/\r(?!\n)/g, '\n');
  if (countOf('\n', text) > MAX_LINES || [';', ',', '\t', '|'].some((mark) => countOf(mark, text) > MAX_CELLS)) {
    throw new TooLarge('It has too many rows or columns.');
  }
  if (!/^"[^";\n]+;""/.test(text)) return text;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: ',', newline: '\n' });
  if (errors.length > 0) throw new Unreadable('A spreadsheet has torn its columns apart. Download it again.');
  return data.map((cells) => cells.filter((cell) => cell.trim()).join()).join('\n');
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = -1; count <= MAX_CELLS && (at = text.indexOf(character, at + 1)) >= 0;) count++;
  return count;
}

/** Visits the rows that are booked, without titles, totals and empty ones. */
export function eachRow(text: string, header: Header, visit: (row: Row) => 'stop' | undefined | void): void {
  const { layout, delimiter, places, width } = header;
  const needed = Math.max(...places.values()) + 1;
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // Else it splits the whole text into lines at once.
    fastMode: false,
    step({ data: cells, errors }, parser) {
      if (++line <= header.rows) return;
      if (errors.some(({ code }) => code === 'MissingQuotes') || (errors.length > 0 && cells.join().includes('\n'))) {
        throw new Unreadable(`Row ${line}: A quotation mark is not closed.`);
      }
      const row: Row = { line };
      for (const [column, place] of places) row[column] = cells[place]?.trim().replace(/^"(.*)"$/s, '$1');
      const { day = '', status, type } = row;
      const isTotal = TOTAL.test(day || (cells.find((cell) => cell.trim()) ?? ''));
      if (!looksLikeDay(day) && (isTotal || !(row.amount || row.debit))) return;
      if (cells.length < needed || cells.slice(width).some((cell) => cell.trim())) {
        throw new Unreadable(`Row ${line}: It has ${cells.length} columns, but the headings have ${width}.`);
      }
      if (status !== undefined && layout.booked?.test(plain(status)) === false) return;
      if (!layout.skipped?.test(plain(`${status} ${type}`)) && visit(row) === 'stop') parser.abort();
    },
  });
}
