import { IsOptional, isUUID, Max, MaxLength, Min } from 'class-validator';
import { Field } from './input/field.js';
import { integer } from './input/number-forms.js';
import { text } from './input/text-forms.js';
import { invalid } from './problem.js';

const DEFAULT_LIMIT = 100;

export class PageQuery {
  @Field(integer, { default: DEFAULT_LIMIT }) @Min(1) @Max(1000) limit?: number;
  @Field(text, 'The `nextCursor` of the page before.') @IsOptional() @MaxLength(1400) cursor?: string;
}

export interface Page<Item> {
  data: Item[];
  /** `null` on the last page. */
  nextCursor: string | null;
}

/** How many rows to fetch: one more than the page holds shows whether another page follows. */
export function rowsFor(query: PageQuery): number {
  return (query.limit ?? DEFAULT_LIMIT) + 1;
}

export function pageOf<Item>(rows: Item[], query: PageQuery, cursorOf: (last: Item) => string | number): Page<Item> {
  const data = rows.slice(0, rowsFor(query) - 1);
  const last = data.at(-1);
  return { data, nextCursor: last !== undefined && rows.length > data.length ? String(cursorOf(last)) : null };
}

function checkedCursor({ cursor }: PageQuery, isValid: (cursor: string) => boolean): string | undefined {
  if (cursor === undefined || isValid(cursor)) return cursor;
  throw invalid([{ path: 'cursor', message: 'Must be the nextCursor of a page of this list.' }]);
}

export function numberCursor(query: PageQuery): number | undefined {
  const cursor = checkedCursor(query, (given) => /^\d{1,15}$/.test(given));
  return cursor === undefined ? undefined : Number(cursor);
}

export function idCursor(query: PageQuery): string | undefined {
  return checkedCursor(query, isUUID);
}
