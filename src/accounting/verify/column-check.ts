import { isoInstant, type Columns } from '../../database/statement.js';

// It cannot occur in cleaned text.
const BETWEEN_CELLS = '\x1f';

/** Compares stored columns with what they were derived from. They travel as one text, which is far cheaper to read. */
export class ColumnCheck<Row> {
  private readonly columns;

  constructor(columns: Columns<Row>, except: string[] = []) {
    this.columns = Object.entries(columns)
      .filter(([name]) => !except.includes(name))
      .map(([name, [sqlType, valueOf]]) => ({ name, sqlType, valueOf }));
  }

  sql(table: string): string {
    const cells = this.columns.map(({ name, sqlType }) =>
      sqlType === 'timestamptz' ? isoInstant(`${table}.${name}`) : `${table}.${name}`,
    );
    return `concat(${cells.join(`, '${BETWEEN_CELLS}', `)})`;
  }

  /** The names of the columns that differ. */
  differences(stored: string, row: Row): string[] {
    const expected = this.columns.map(({ valueOf }) => valueOf(row));
    if (stored === expected.join(BETWEEN_CELLS)) return [];
    const cells = stored.split(BETWEEN_CELLS);
    const differing = this.columns.filter(({ sqlType }, index) => {
      // A very small number is written 1e-7 here and 0.0000001 there.
      const cell = sqlType === 'numeric' && cells[index] ? Number(cells[index]) : cells[index];
      return String(cell) !== String(expected[index] ?? '');
    });
    return differing.length > 0 || cells.length === expected.length ? differing.map(({ name }) => name) : ['a text'];
  }
}
