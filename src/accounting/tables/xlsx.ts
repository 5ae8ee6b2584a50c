import { minorUnitDigits } from '../../domain/money.js';
import { Totals, type Column, type ColumnType, type Table } from './table.js';

const LAYOUT: Record<ColumnType, { width: number; numFmt?: string }> = {
  text: { width: 24 },
  integer: { width: 10, numFmt: '0' },
  decimal: { width: 10 },
  cents: { width: 16, numFmt: '#,##0.00' },
  foreignCents: { width: 16, numFmt: '#,##0.00#' },
  date: { width: 12, numFmt: 'dd\\.mm\\.yyyy' },
  boolean: { width: 10 },
};

function cell<Row>(row: Partial<Row>, { key, type, german }: Column<Row>) {
  const value = (row[key] ?? null) as string | number | boolean | null;
  if (value === null) return null;
  if (german) return german(value as string);
  if (type === 'date') return new Date(value as string);
  // A cell holds a binary fraction. One division gives the nearest, which prints as the exact decimal.
  if (type === 'cents') return (value as number) / 100;
  if (type === 'foreignCents')
    return (value as number) / 10 ** minorUnitDigits((row as Row & { currency: string }).currency);
  // Readers take `_x0041_` for "A" unless its underscore is escaped, which the library leaves undone.
  return typeof value === 'string' ? value.replace(/_(?=x[\dA-Fa-f]{4}_)/g, '_x005F_') : value;
}

/** Text goes into string cells, which are never formulas. Rows past Excel's limit continue on further sheets. */
export async function* toXlsx<Row>(table: Table<Row>): AsyncIterable<Uint8Array> {
  const { writeXlsxStream } = await import('hucre/xlsx');
  const { title, columns, pages } = table;
  const totals = new Totals(table);
  async function* rows() {
    for await (const page of pages) {
      totals.add(page);
      for (const row of page) yield columns.map((column) => cell(row, column));
    }
    for (const { caption, cells = {} } of totals.footers()) {
      yield columns.map((column, index) => (index === 0 && caption) || cell(cells, column));
    }
  }
  yield* writeXlsxStream(rows(), {
    name: title,
    freezePane: { rows: 1 },
    columns: columns.map(({ title: header, type }) => ({
      ...LAYOUT[type],
      header,
      width: Math.max(LAYOUT[type].width, header.length + 2),
    })),
  });
}
