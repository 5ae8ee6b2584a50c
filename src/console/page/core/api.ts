import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { Einmal, RefusedError } from 'einmal/client';

/** The service's address, with the path prefix of any proxy in front of it. */
export const SERVICE_URL = new URL('.', location.href).href;

const connection = { url: SERVICE_URL, session: true } as const;

/** For reading. A person is waiting, so it gives up early, and the page says so. */
export const reader = new Einmal({ ...connection, timeoutMs: 15_000, retry: { attempts: 1 } });

/** For writing and for long reports. The client repeats only what is safe to repeat. */
export const api = new Einmal({ ...connection, retry: { attempts: 3, maxPauseMs: 2000 } });

/** For verifying the hash chain, which may read years of documents before it answers. */
export const patient = new Einmal({ ...connection, timeoutMs: 20 * 60_000, retry: { attempts: 1 } });

export const SESSION_KEY = ['session'];

export function isRefusal(error: unknown, code: string): error is RefusedError {
  return error instanceof RefusedError && error.problem.code === code;
}

function noticeEndedSession(error: unknown): void {
  if (isRefusal(error, 'UNAUTHORIZED')) void queries.invalidateQueries({ queryKey: SESSION_KEY });
}

const OUTAGE_POLL_MS = 5000;

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeEndedSession }),
  // Any write may change what any screen shows, and so may one whose answer was lost.
  mutationCache: new MutationCache({
    onSettled: (...[, , , , { meta }]) => void (meta?.quiet || queries.invalidateQueries()),
  }),
  defaultOptions: {
    queries: {
      retry: false,
      gcTime: 30 * 60_000,
      // The service may run on this very machine, so being offline says nothing.
      networkMode: 'always',
      refetchInterval: ({ state }) => (state.error && !(state.error instanceof RefusedError) ? OUTAGE_POLL_MS : false),
    },
    mutations: { networkMode: 'always' },
  },
});

/** `null` for a refusal that is no failure, such as a 404 for what is not set up. */
export function unless<Found>(status: number, answer: Promise<Found>): Promise<Found | null> {
  return answer.catch((error: unknown) => {
    if (error instanceof RefusedError && error.problem.status === status) return null;
    throw error;
  });
}

/** `crypto.randomUUID` would do, but a page on plain HTTP does not get it. */
export const newKey = () => `console-${crypto.getRandomValues(new BigUint64Array(2)).join('-')}`;

/** Saves a download under the name that the service gives it. */
export async function save(download: Promise<Response>, fallbackName = 'einmal'): Promise<void> {
  const response = await download;
  const name = /filename="([^"]+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name ?? fallbackName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
