import { Totals, type Table } from './table.js';

/** `{...facts, data, count, totals}`. `limit` shortens `data`; `count` and `totals` still cover every row. */
export async function* toJson<Row>(table: Table<Row>, facts: object, limit = Infinity): AsyncGenerator<string> {
  const totals = new Totals(table);
  let opening = JSON.stringify({ ...facts, data: [] }).slice(0, -2);
  let count = 0;
  for await (const rows of table.pages) {
    totals.add(rows);
    if (rows.length > 0 && count < limit) {
      yield (opening || ',') + JSON.stringify(rows.slice(0, limit - count)).slice(1, -1);
      opening = '';
    } else {
      // A generator can only be stopped where it yields.
      yield '';
    }
    count += rows.length;
  }
  yield `${opening}],${JSON.stringify({ count, totals: totals.sums, ...table.conclusion?.().facts }).slice(1)}`;
}
