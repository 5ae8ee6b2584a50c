import { fileStem } from '../download.js';
import type { NamedFile } from '../tables/zip.js';
import type { Year } from './batch.js';
import type { Chart } from './chart.js';
import { batchHeader } from './extf-header.js';
import { extfRow } from './extf-row.js';
import { encodeExtf } from './extf-text.js';

const MAX_ROWS_PER_FILE = 99_999;

export const isOneFile = (years: Year[]) => years.length === 1 && years[0]!.bookings <= MAX_ROWS_PER_FILE;

/**
 * A file for each fiscal year, and more where one is full. Each must be read to its end before the next is asked for.
 * `title` describes them in DATEV, and `ending` ends their names.
 */
export async function* extfFiles(
  years: Year[],
  chart: Chart,
  title: string,
  ending: string,
): AsyncGenerator<NamedFile> {
  let part = 0;
  for (const year of years) {
    const pages = year.read();
    let page = await pages.next();
    async function* content() {
      yield encodeExtf(batchHeader(chart, year, title));
      for (let room = MAX_ROWS_PER_FILE; !page.done; page = await pages.next()) {
        const overflow = page.value.findIndex((bookings) => (room -= bookings.length) < 0);
        const fitting = page.value.splice(0, overflow < 0 ? Infinity : overflow);
        yield encodeExtf(fitting.flat().map(extfRow).join(''));
        if (overflow >= 0) return;
      }
    }
    do {
      const name = `${fileStem('EXTF_Buchungsstapel', year)}${isOneFile(years) ? '' : `_${++part}`}${ending}.csv`;
      yield { name, content: content() };
    } while (!page.done);
  }
}
