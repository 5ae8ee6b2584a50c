import { minorUnitDigits } from '../../domain/money.js';
import { seekInBlocks } from './blocks.js';
import { either, nextOf, queryPositions, seekAny, type Filter, type Shelf } from './filter.js';
import { seekInOrder } from './index-seeks.js';
import { grossKey, ofTenant } from './indexes.js';
import { bitsOf } from './search-signature.js';
import { amountsIn, holdsAll, needleOf, wordsIn } from './search-words.js';

const TESTED_BITS = 40;
/** Each costs a search of its own. Further numbers count as text. */
const MOST_AMOUNTS = 3;
const CURRENCY_DIGITS = [0, 2, 3];

/** Documents that hold every word of `q`, as text or as their total, or that gained exactly `q` as a key or reference. */
export async function searchFilters(shelf: Shelf, q: string): Promise<Filter[]> {
  const words = wordsIn(q);
  const amounts = words.filter((word) => amountsIn(word, 3).length > 0).slice(0, MOST_AMOUNTS);
  const others = words.filter((word) => !amounts.includes(word));
  const filters = amounts.map((word) => either(textFilter([word]), amountFilter(word)));
  if (others.length > 0 || amounts.length === 0) filters.push(textFilter(words.length > 0 ? others : [q]));
  const gained = await gainedLater(shelf, q);
  return filters.map((filter) => either(filter, gained));
}

export function textFilter(words: string[]): Filter {
  const needles = words.map(needleOf);
  const bits = bitsOf(needles, TESTED_BITS).map((bit) => `get_bit(signature, ${bit}) = 1`);
  const foundIn = (text: string) => needles.map((_, at) => `strpos(${text}, $${at + 2}) > 0`).join(' AND ');
  return {
    // CASE keeps the cheap test first, and hides the bits from the planner, which would take every match for rare.
    seek: seekInBlocks(
      `search_blocks WHERE tenant_id = $1 AND CASE WHEN ${bits.join(' AND ')} THEN ${foundIn('lines')} END`,
      `unnest(string_to_array(lines, chr(10))) WITH ORDINALITY AS found (line, place) WHERE ${foundIn('line')}`,
      needles,
    ),
    passes: ({ searchText }) => holdsAll(searchText, words),
  };
}

export const seekGross = (cents: number) => seekInOrder(`invoices WHERE ${grossKey('$1', '$2')}`, cents);

function amountFilter(word: string): Filter {
  return {
    seek: seekAny(CURRENCY_DIGITS.flatMap((digits) => amountsIn(word, digits)).map(seekGross)),
    passes: ({ grossCents, currency }) => amountsIn(word, minorUnitDigits(currency)).includes(grossCents),
  };
}

async function gainedLater(shelf: Shelf, q: string): Promise<Filter> {
  const positions = await queryPositions(
    shelf,
    `SELECT position FROM (
       SELECT invoice_id FROM idempotency_keys WHERE tenant_id = $1 AND key = $2 UNION
       SELECT invoice_id FROM payments WHERE reference = $2 AND ${ofTenant('$1')}) AS wanted,
     LATERAL (SELECT position FROM invoices WHERE id = invoice_id LIMIT 1) AS found`,
    [shelf.tenantId, q],
  );
  const known = new Set(positions);
  return { seek: (walk) => nextOf(positions, walk), passes: ({ position }) => known.has(position) };
}
