import Papa from 'papaparse';
import { looksLikeDay } from './csv-cells.js';
import type { Column, Header } from './csv-header.js';
import { TooLarge, Unreadable } from './transaction.js';
import { plain } from './values.js';

export type Row = { line: number } & Partial<Record<Column, string>>;

const TOTAL = /^(summe|gesamt|total|saldo|kontostand|endsaldo)/i;
const MAX_ROWS = 1_000_000;
/** The text is parsed in pieces, which bounds the memory that any one row can take. */
const CHUNK_SIZE = 128 * 1024;
const MAX_MENDED = 1024 * 1024;

/** With line ends that the parser knows, and as it was before a spreadsheet took its decimal commas for separators. */
export function mended(given: string): string {
  const text = given.replace(/\r(?!\n)/g, '\n');
  if (text.length > MAX_MENDED || !/^"[^";\n]+;""/.test(text)) return text;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: ',', newline: '\n' });
  if (errors.length > 0) throw new Unreadable('A spreadsheet has torn its columns apart. Download it again.');
  return data.map((cells) => cells.filter((cell) => cell.trim()).join()).join('\n');
}

/** Visits the rows that are booked, without titles, totals and empty ones. */
export function eachRow(text: string, header: Header, visit: (row: Row) => 'stop' | undefined | void): void {
  let [line, chunks] = [0, 0];
  const chunk = ({ data, errors }: Papa.ParseResult<string[]>, parser: Papa.Parser) => {
    if (line > MAX_ROWS) throw new TooLarge('It has over a million rows.');
    const faults = new Map(errors.map(({ row, code }) => [row, code]));
    const isLast = ++chunks * CHUNK_SIZE >= text.length;
    if (data.length === 0 && !isLast)
      throw new Unreadable(`Row ${line + 1}: It is far too long, or a quotation mark is not closed.`);
    for (const [index, cells] of data.entries()) {
      if (++line <= header.rows) continue;
      const fault = faults.get(index);
      // A stray quotation mark does no harm unless it swallows the rows after it.
      if (fault === 'MissingQuotes' || (fault && cells.join().includes('\n')))
        throw new Unreadable(`Row ${line}: A quotation mark is not closed.`);
      const row = bookedRow(cells, header, line);
      if (row && visit(row) === 'stop') return parser.abort();
    }
  };
  const options = { delimiter: header.delimiter, newline: '\n' as const, chunkSize: CHUNK_SIZE, chunk };
  Papa.parse<string[]>(text, options);
}

function bookedRow(cells: string[], { layout, places, width }: Header, line: number): Row | undefined {
  const row: Row = { line };
  for (const [column, place] of places) row[column] = cells[place]?.trim().replace(/^"(.*)"$/s, '$1');
  const { day = '', status, type } = row;
  const isTotal = TOTAL.test(day || (cells.find((cell) => cell.trim()) ?? ''));
  if (!looksLikeDay(day) && (isTotal || !(row.amount || row.debit))) return undefined;
  if (places.values().some((place) => place >= cells.length) || cells.slice(width).some((cell) => cell.trim())) {
    throw new Unreadable(`Row ${line}: It has ${cells.length} columns, but the headings have ${width}.`);
  }
  const isBooked = status === undefined || (layout.booked?.test(plain(status)) ?? true);
  return isBooked && !layout.skipped?.test(plain(`${status} ${type}`)) ? row : undefined;
}
