import { useInfiniteQuery, useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { Answer, Input, Route } from 'einmal/client';
import { useEffect, useState } from 'react';
import { reader } from './api.js';

export type ReadRoute = Extract<Route, `GET ${string}`>;
type ListRoute = { [R in ReadRoute]: Answer<R> extends { nextCursor: string | null } ? R : never }[ReadRoute];
export type RowOf<R extends Route> = Answer<R> extends { data: (infer Row)[] } ? Row : never;

const PAGE_SIZE = 30;

/** TypeScript cannot follow a route that is itself a type parameter. The callers' arguments are checked. */
const read = reader.call.bind(reader) as <Result>(route: string, input: object) => Promise<Result>;

type Options<Data> = Pick<UseQueryOptions<Data>, 'enabled' | 'refetchInterval' | 'placeholderData'>;

export function useAnswer<R extends ReadRoute>(route: R, input?: Input<R>, options?: Options<Answer<R>>) {
  return useQuery<Answer<R>>({
    queryKey: [route, input],
    queryFn: ({ signal }) => read<Answer<R>>(route, { ...input, signal }),
    ...options,
  });
}

/** For a form, which takes its values once: hides what the cache holds until it has been read again. */
export function fresh<Data>(query: UseQueryResult<Data>) {
  return { ...query, data: query.isFetchedAfterMount ? query.data : undefined };
}

/** A list that grows page by page. */
export function useList<R extends ListRoute>(route: R, input?: Input<R>) {
  type Page = { data: RowOf<R>[]; nextCursor: string | null };
  const { query } = (input ?? {}) as { query?: object };
  return useInfiniteQuery({
    queryKey: [route, input, 'pages'],
    queryFn: ({ signal, pageParam: cursor }) =>
      read<Page>(route, { ...input, query: { limit: PAGE_SIZE, ...query, cursor }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => pages.flatMap((page) => page.data),
  });
}

/** The value, once typing has paused. */
export function useSettled<Value extends string | undefined>(value: Value, delayMs = 250): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
