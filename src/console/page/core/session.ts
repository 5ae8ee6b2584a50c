import { useQuery } from '@tanstack/react-query';
import type { Schemas } from 'einmal/client';
import { createContext, use } from 'react';
import { dayIn } from '../../../domain/calendar.js';
import { api, queries, reader, SESSION_KEY, unless } from './api.js';
import { forgetAll } from './storage.js';

type Session = Schemas['Session'];

export const SessionContext = createContext<Session | null>(null);

/** Its data is `null` while nobody is signed in. */
export function useSessionQuery() {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: ({ signal }) => unless(401, reader.call('GET /v1/session', { signal })),
  });
}

/** Who is signed in. `may` only decides what the page offers: the service checks every request. */
export function useSession() {
  const session = use(SessionContext)!;
  const { role, settings } = session;
  const may = { issue: role !== 'accountant', account: role !== 'issuer', administer: role === 'admin' };
  return { ...session, may, today: dayIn(settings.timeZone, Date.now()) };
}

export type Right = keyof ReturnType<typeof useSession>['may'];

// All tabs share the cookie. One that went on showing another seller would write into these books.
const tabs = new BroadcastChannel('einmal');
tabs.onmessage = () => void queries.resetQueries();

/** Nothing that one person has read may show to the next. */
export function enter(session: Session | null): void {
  queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
  queries.setQueryData(SESSION_KEY, session);
  tabs.postMessage('session');
}

export async function signOut(): Promise<void> {
  await api.call('DELETE /v1/session');
  forgetAll('draft:');
  enter(null);
}
