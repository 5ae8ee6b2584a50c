/**
 * `cents` is an amount in EUR. `foreignCents` is one in minor units of the row's `currency`.
 * `decimal` is a rate, quantity or percentage. `date` is a day, `YYYY-MM-DD`.
 */
export type ColumnType = 'text' | 'integer' | 'decimal' | 'cents' | 'foreignCents' | 'date' | 'boolean';

export interface Column<Row> {
  key: keyof Row & string;
  /** The German heading in CSV and XLSX files. */
  title: string;
  type: ColumnType;
  /** For a column of codes: what files show in their place. */
  german?(code: string): string;
}

/** A line below the rows of a file. Its caption stands in the first column. */
export interface Footer<Row> {
  caption?: string;
  cells?: Partial<Row>;
}

/** Rows in batches. A source holds no database connection between two batches. */
export type Pages<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

export interface Table<Row> {
  /** The German name of the worksheet, at most 31 characters. */
  title: string;
  columns: Column<Row>[];
  /** The columns whose sums make the JSON answer's `totals`. */
  totals: (keyof Row & string)[];
  pages: Pages<Row>;
  /** Beside `data` in JSON. */
  facts?: object;
  /** Asked for once all rows are read: what JSON has after `totals`, and files below theirs. */
  conclusion?(): { facts?: object; footers: Footer<Row>[] };
}

export function column<Key extends string>(key: Key, title: string, type: ColumnType = 'text') {
  return { key, title, type };
}

export function codeColumn<Key extends string>(key: Key, title: string, words: Record<string, string>) {
  return { ...column(key, title), german: (code: string) => words[code] ?? code };
}

/** Keeps the sums of a table's `totals` while its rows are read. */
export class Totals<Row> {
  readonly sums: Record<string, number>;

  constructor(private readonly table: Table<Row>) {
    this.sums = Object.fromEntries(table.totals.map((key) => [key, 0]));
  }

  add(rows: Row[]): void {
    for (const key of this.table.totals) for (const row of rows) this.sums[key]! += Number(row[key] ?? 0);
  }

  /** The totals row, and what the table adds. */
  footers(): Footer<Row>[] {
    return [{ caption: 'Summe', cells: this.sums as Partial<Row> }, ...(this.table.conclusion?.().footers ?? [])];
  }
}

export async function* mapPages<From, To>(pages: Pages<From>, map: (row: From) => To | To[]): AsyncGenerator<To[]> {
  for await (const page of pages) yield page.flatMap(map);
}
