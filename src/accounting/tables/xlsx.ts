import { writeXlsxStream } from 'hucre/xlsx';
import { minorUnitDigits } from '../../domain/money.js';
import type { Column, ColumnType, Table } from './table.js';

const LAYOUT: Record<ColumnType, { width: number; numFmt?: string }> = {
  text: { width: 24 },
  integer: { width: 10, numFmt: '0' },
  decimal: { width: 10 },
  cents: { width: 16, numFmt: '#,##0.00' },
  foreignCents: { width: 16, numFmt: '#,##0.00#' },
  date: { width: 12, numFmt: 'dd\\.mm\\.yyyy' },
  boolean: { width: 10 },
};

function cell<Row>(row: Row, { key, type }: Column<Row>) {
  const value = (row[key] ?? null) as string | number | boolean | null;
  if (value === null) return null;
  if (type === 'date') return new Date(value as string);
  // A cell holds a binary fraction. One division gives the nearest, which prints as the exact decimal.
  if (type === 'cents') return (value as number) / 100;
  if (type === 'foreignCents') return (value as number) / 10 ** minorUnitDigits((row as { currency: string }).currency);
  // Readers take `_x0041_` for "A" unless its underscore is escaped, which the library leaves undone.
  return typeof value === 'string' ? value.replace(/_(?=x[\dA-Fa-f]{4}_)/g, '_x005F_') : value;
}

/** Text goes into string cells, which are never formulas. Rows past Excel's limit continue on further sheets. */
export function toXlsx<Row>({ title, columns, pages }: Table<Row>): AsyncIterable<Uint8Array> {
  async function* rows() {
    for await (const page of pages) for (const row of page) yield columns.map((column) => cell(row, column));
  }
  return writeXlsxStream(rows(), {
    name: title,
    freezePane: { rows: 1 },
    columns: columns.map(({ title: header, type }) => ({
      ...LAYOUT[type],
      header,
      width: Math.max(LAYOUT[type].width, header.length + 2),
    })),
  });
}
