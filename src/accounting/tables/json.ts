import type { Table } from './table.js';

/** `{...facts, data, count, totals}`. `limit` shortens `data`; `count` and `totals` still cover every row. */
export async function* toJson<Row>(table: Table<Row>, facts: object, limit = Infinity): AsyncGenerator<string> {
  const sums = new Map(table.totals.map((key) => [key, 0]));
  let opening = JSON.stringify({ ...facts, data: [] }).slice(0, -2);
  let count = 0;
  for await (const rows of table.pages) {
    for (const [key, sum] of sums) {
      sums.set(
        key,
        rows.reduce((total, row) => total + Number(row[key] ?? 0), sum),
      );
    }
    if (rows.length > 0 && count < limit) {
      yield (opening || ',') + JSON.stringify(rows.slice(0, limit - count)).slice(1, -1);
      opening = '';
    } else {
      // A generator can only be stopped where it yields.
      yield '';
    }
    count += rows.length;
  }
  yield `${opening}],"count":${count},"totals":${JSON.stringify(Object.fromEntries(sums))}}`;
}
