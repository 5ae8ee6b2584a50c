import type { Day } from '../../domain/calendar.js';
import { day } from '../../http/input/day-form.js';
import { Reading } from '../../http/input/reading.js';
import { invalid } from '../../http/problem.js';
import type { Candidate } from './candidates.js';
import { limitTo, wordsOf, type Filter, type Walk } from './filter.js';
import { findDocuments, nextStride, passing } from './find-documents.js';
import { statesWith } from './status-filter.js';

/** Up to this many matches are sorted. With more, following the due dates soon meets enough of them. */
const FEW = 2000;

type Place = Pick<Candidate, 'dueDate' | 'position'>;

export const dueCursorOf = ({ dueDate, position }: Place) => `${dueDate}_${position}`;

/** The next unpaid invoices by due date, then by position. `filters` holds the one for the due dates in `range`. */
export async function findByDueDate(filters: Filter[], walk: Walk, range: [Day, Day], cursor?: string) {
  const { descending, count } = walk;
  const start = descending
    ? { dueDate: range[1], position: walk.lastPosition + 1 }
    : { dueDate: range[0], position: 0 };
  const past = cursor ? placeOf(cursor) : start;
  const all = filters.length > 1 && (await findDocuments(filters, { ...walk, count: FEW + 1 }));
  if (!all || all.length > FEW) return followDueDates(filters, walk, range, past);
  const compare = (one: Place, other: Place) =>
    (descending ? -1 : 1) *
    (one.dueDate === other.dueDate ? one.position - other.position : one.dueDate < other.dueDate ? -1 : 1);
  return all
    .filter((found) => compare(found, past) > 0)
    .sort(compare)
    .slice(0, count);
}

async function followDueDates(filters: Filter[], walk: Walk, [first, last]: [Day, Day], past: Place) {
  const { beyond, upTo, order } = wordsOf(walk);
  const found: Candidate[] = [];
  for (let count = walk.count; found.length < walk.count;) {
    const places = await walk.database.query<Place>(
      `SELECT due_date AS "dueDate", position FROM ${statesWith('open')}
         AND (due_date, position) ${beyond} ($2::date, $3::bigint) AND due_date ${upTo} $4::date
       ORDER BY due_date ${order}, position ${order} ${limitTo(count)}`,
      [walk.tenantId, past.dueDate, past.position, walk.descending ? first : last],
    );
    const positions = places.map(({ position }) => position);
    const passed = await passing(walk, filters, positions);
    found.push(...passed);
    if (places.length < count) break;
    past = places.at(-1) as Place;
    count = nextStride(count, passed.length, walk.count - found.length);
  }
  return found.slice(0, walk.count);
}

function placeOf(cursor: string): Place {
  const [, written, position] = /^(.+)_(\d{1,15})$/.exec(cursor) ?? [];
  const dueDate = written === 'infinity' ? written : day.read(written, new Reading('UTC'));
  if (!dueDate) throw invalid([{ path: 'cursor', message: 'Must be the nextCursor of a page of this list.' }]);
  return { dueDate, position: Number(position) };
}
