import type { Line } from './invoice.js';
import type { Fault } from './rule-violation.js';

/** 1,000 lines with 1 kB of text in 30 rows each: some 600 pages. All other fields are bounded by their own limits. */
export const MAX_TEXT_BYTES = 1024 * 1024;
export const MAX_TEXT_ROWS = 30_000;

/** Keeps a document small enough to be drawn. */
export function sizeFaults(lines: Line[]): Fault[] {
  let bytes = 0;
  let rows = 0;
  const count = (text: string | undefined) => {
    if (text === undefined) return;
    bytes += Buffer.byteLength(text);
    rows++;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) rows++;
  };
  for (const line of lines) {
    const { name, description, note, sku, buyerSku, orderLine, objectReference, accountingReference } = line;
    [name, description, note, sku, buyerSku, orderLine, objectReference, accountingReference].forEach(count);
    line.attributes?.forEach(({ name, value }) => count(name + value));
    line.classifications?.forEach(({ id }) => count(id));
  }
  if (bytes <= MAX_TEXT_BYTES && rows <= MAX_TEXT_ROWS) return [];
  const message =
    `Their texts have ${bytes} bytes in ${rows} rows, and the limits are ${MAX_TEXT_BYTES} and ${MAX_TEXT_ROWS}. ` +
    'Send the details as an attachment.';
  return [{ path: 'lines', message }];
}
