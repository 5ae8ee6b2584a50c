import Papa from 'papaparse';
import { LAYOUTS, type Layout } from './csv-layouts.js';
import { Unreadable } from './transaction.js';
import { accountOf, plain } from './values.js';

export type Column = keyof Layout['required'] | keyof Layout['optional'];

export interface Header {
  layout: Layout;
  delimiter: string;
  /** How many rows come before the first transaction. */
  rows: number;
  width: number;
  places: Map<Column, number>;
  /** The seller's own, if a title row names it. */
  account?: string;
}

const MAX_TITLE_ROWS = 40;
const BANKS = [...new Set(LAYOUTS.map(({ bank }) => bank))].join(', ');

export function findHeader(text: string): Header {
  const start = text.slice(0, 20_000);
  let nearest: { bank: string; missing: string; known: number } | undefined;
  for (const delimiter of [';', ',', '\t', '|']) {
    const { data } = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: MAX_TITLE_ROWS });
    for (const [index, row] of data.entries()) {
      const headings = row.map((heading) => plain(heading));
      // The last: ING has a "Währung" for the balance, and then one for the amount.
      const placeOf = (names: string) =>
        names
          .split('|')
          .map((name) => headings.lastIndexOf(plain(name)))
          .find((place) => place >= 0);
      for (const layout of LAYOUTS) {
        const missing = Object.values(layout.required).filter((names) => placeOf(names) === undefined);
        if (missing.length > 1) continue;
        const places = new Map<Column, number>();
        for (const [column, names] of Object.entries({ ...layout.optional, ...layout.required })) {
          const place = placeOf(names);
          if (place !== undefined) places.set(column as Column, place);
        }
        if (missing[0] && places.size > (nearest?.known ?? 0))
          nearest = { bank: layout.bank, missing: missing[0], known: places.size };
        if (missing[0]) continue;
        return { layout, delimiter, rows: index + 1, width: row.length, places, account: ibanIn(data.slice(0, index)) };
      }
    }
  }
  throw new Unreadable(
    nearest
      ? `It has no column "${nearest.missing}", which the CSV of ${nearest.bank} has. If it is another bank's, export camt or MT940.`
      : `It is no camt, no MT940, and has the headings of no known CSV (${BANKS}). Export camt or MT940.`,
  );
}

function ibanIn(titles: string[][]): string | undefined {
  return titles
    .flat()
    .map((cell) => /^[A-Z]{2}\d\d[A-Z0-9]{11,30}(?=$|\/)/.exec(accountOf(cell) ?? '')?.[0])
    .find(Boolean);
}
