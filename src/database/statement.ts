export type Cell = string | number | boolean | null | undefined;

/** A table's columns, each with its SQL type and the way to get its value from a row. */
export type Columns<Row> = Record<string, readonly [sqlType: string, valueOf: (row: Row) => Cell]>;

const SEPARATOR = '\x1f';

/**
 * Collects the parameters of one statement. Rows travel as one text per column: PostgreSQL takes at most 65,535
 * parameters, and splitting a text costs it far less than parsing an array literal or JSON.
 */
export class Statement {
  readonly parameters: unknown[] = [];

  value(value: unknown, sqlType: string): string {
    return `$${this.parameters.push(value)}::${sqlType}`;
  }

  /** A SELECT that yields `rows` in order. An empty text arrives as NULL. */
  select<Row>(columns: Columns<Row>, rows: readonly Row[]): string {
    return `SELECT ${this.columns(columns, rows).join(', ')}`;
  }

  columns<Row>(columns: Columns<Row>, rows: readonly Row[]): string[] {
    return Object.entries(columns).map(
      ([name, [sqlType, valueOf]]) => `${this.column(rows.map(valueOf), sqlType)} AS ${name}`,
    );
  }

  /** An entry of a SELECT list that yields `cells` in order. */
  column(cells: Cell[], sqlType: string): string {
    cells.forEach(check);
    return `unnest(string_to_array(${this.value(cells.join(SEPARATOR), 'text')}, chr(31), ''))::${sqlType}`;
  }
}

/** Joins writes to different rows into one statement, to save round trips under the ledger lock. */
export function allAtOnce(writes: (string | undefined)[]): string | undefined {
  const steps = writes.filter((write) => write !== undefined).map((write, index) => `step${index} AS (${write})`);
  return steps.length > 0 ? `WITH ${steps.join(', ')} SELECT` : undefined;
}

/** A timestamp column as `toISOString` writes it. */
export const isoInstant = (column: string) => `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

function check(cell: Cell): void {
  // Cleaned text and JSON hold no control character. One that got here would shift every later row.
  if (typeof cell === 'string' && cell.includes(SEPARATOR)) throw new Error('A control character reached a row.');
}
