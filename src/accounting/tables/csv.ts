import Papa from 'papaparse';
import { minorUnitDigits } from '../../domain/money.js';
import { germanAmount, germanDate, germanDecimal, inertText } from './german-text.js';
import { Totals, type Column, type Pages, type Table } from './table.js';

const BYTE_ORDER_MARK = '\uFEFF';

function cell<Row>(row: Partial<Row>, { key, type, german }: Column<Row>): string {
  const value = row[key];
  if (value === null || value === undefined) return '';
  switch (type) {
    case 'text':
      return inertText(german ? german(value as string) : (value as string));
    case 'integer':
      return String(value);
    case 'decimal':
      return germanDecimal(value as number);
    case 'cents':
      return germanAmount(value as number);
    case 'foreignCents':
      return germanAmount(value as number, minorUnitDigits((row as Row & { currency: string }).currency));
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

/** With its totals below the rows. */
export async function* reportToCsv<Row>(table: Table<Row>): AsyncGenerator<string> {
  const { columns } = table;
  const totals = new Totals(table);
  yield csvHeading(columns);
  for await (const rows of table.pages) {
    totals.add(rows);
    yield csvLines(columns, rows);
  }
  yield lines(
    totals
      .footers()
      .map(({ caption, cells = {} }) =>
        columns.map((column, index) => (index === 0 && caption) || cell(cells, column)),
      ),
  );
}
