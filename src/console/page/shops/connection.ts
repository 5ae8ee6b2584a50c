import { useQuery } from '@tanstack/react-query';
import type { Answer } from 'einmal/client';
import { reader, unless } from '../core/api.js';
import { SOURCES, type Source } from '../words/names.js';

export type Connection = Answer<`GET /v1/${Source}`>;

export const SOURCE_NAMES = Object.keys(SOURCES) as Source[];

/** Each source's connection, or `null`. An issuer may not read them. */
export function useConnections(enabled = true) {
  return useQuery({
    queryKey: ['connections'],
    async queryFn({ signal }) {
      const read = async (source: Source) => [
        source,
        await unless<Connection>(404, reader.call(`GET /v1/${source}`, { signal })),
      ];
      return Object.fromEntries(await Promise.all(SOURCE_NAMES.map(read))) as Record<Source, Connection | null>;
    },
    enabled,
  });
}
