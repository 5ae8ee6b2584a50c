import type { Line } from './invoice.js';
import type { Fault } from './rule-violation.js';

// 1,000 lines with 1,000 characters in 30 rows each are some 600 pages. All other fields have limits of their own.
const MAX_CHARACTERS = 1024 * 1024;
const MAX_ROWS = 30_000;
/** A character beyond Latin, Greek and Cyrillic takes that much more work to set. */
const OTHER_SCRIPT_WEIGHT = 10;
const OTHER_SCRIPTS = /[\u0530-\u1cff\u2301-\uffff]/g;

/** Keeps a document small enough to be drawn. */
export function sizeFaults(lines: Line[]): Fault[] {
  let characters = 0;
  let rows = 0;
  const count = (text: string | undefined) => {
    if (text === undefined) return;
    characters += text.length + (OTHER_SCRIPT_WEIGHT - 1) * (text.match(OTHER_SCRIPTS)?.length ?? 0);
    rows++;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) rows++;
  };
  for (const line of lines) {
    const { name, description, note, sku, buyerSku, orderLine, objectReference, accountingReference } = line;
    [name, description, note, sku, buyerSku, orderLine, objectReference, accountingReference].forEach(count);
    line.attributes?.forEach(({ name, value }) => count(name + value));
    line.classifications?.forEach(({ id }) => count(id));
  }
  if (characters <= MAX_CHARACTERS && rows <= MAX_ROWS) return [];
  const message =
    `Their texts have ${characters} characters in ${rows} rows, and the limits are ${MAX_CHARACTERS} and ${MAX_ROWS}. ` +
    `One of another script than Latin, Greek or Cyrillic counts as ${OTHER_SCRIPT_WEIGHT}. Attach the details as a file.`;
  return [{ path: 'lines', message }];
}
