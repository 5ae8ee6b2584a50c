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
}

export function column<Key extends string>(key: Key, title: string, type: ColumnType = 'text') {
  return { key, title, type };
}

export async function* mapPages<From, To>(pages: Pages<From>, map: (row: From) => To | To[]): AsyncGenerator<To[]> {
  for await (const page of pages) yield page.flatMap(map);
}
