import Papa from 'papaparse';
import { minorUnitDigits } from '../../domain/money.js';
import { germanAmount, germanDate, germanDecimal, inertText } from './german-text.js';
import type { Column, Pages } from './table.js';

const BYTE_ORDER_MARK = '\uFEFF';

function cell<Row>(row: Row, { key, type }: Column<Row>): string {
  const value = row[key];
  if (value === null || value === undefined) return '';
  switch (type) {
    case 'text':
      return inertText(value as string);
    case 'integer':
      return String(value);
    case 'decimal':
      return germanDecimal(value as number);
    case 'cents':
      return germanAmount(value as number);
    case 'foreignCents':
      return germanAmount(value as number, minorUnitDigits((row as { currency: string }).currency));
    case 'date':
      return germanDate(value as string);
    case 'boolean':
      return value ? 'ja' : 'nein';
  }
}

function lines(cells: string[][]): string {
  return cells.length === 0 ? '' : `${Papa.unparse(cells, { delimiter: ';' })}\r\n`;
}

/** Excel reads a CSV file as UTF-8 only if it begins with the byte-order mark. */
export function csvHeading<Row>(columns: Column<Row>[]): string {
  return BYTE_ORDER_MARK + lines([columns.map(({ title }) => title)]);
}

/** Exactly one line a row. */
export function csvLines<Row>(columns: Column<Row>[], rows: Row[]): string {
  return lines(rows.map((row) => columns.map((column) => cell(row, column))));
}

/** CSV as German Excel expects it: semicolons, decimal commas, `TT.MM.JJJJ`. */
export async function* toCsv<Row>(columns: Column<Row>[], pages: Pages<Row>): AsyncGenerator<string> {
  yield csvHeading(columns);
  for await (const rows of pages) yield csvLines(columns, rows);
}
