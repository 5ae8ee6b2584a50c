import { storeOf } from './store.js';

// The place is in the fragment, which never reaches a server: links hold tokens, and a proxy may add a path prefix.

export interface Place {
  /** `['documents', id]` for `#/documents/ID`. */
  path: string[];
  query: Partial<Record<string, string>>;
  /** Names the entry in the browser's history. */
  visit: number;
}

type Query = Record<string, string | number | null | undefined>;

const scrollPositions = new Map<number, number>();
const origins = new Map<number, string>();

function currentPlace(): Place {
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '');
  return {
    path: path.split('/').map(decoded),
    query: Object.fromEntries(new URLSearchParams(query.join('?'))),
    visit: history.state as number,
  };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export const place = storeOf(currentPlace());

history.scrollRestoration = 'manual';
addEventListener('popstate', () => {
  scrollPositions.set(place.get().visit, scrollY);
  const [left, reached] = [place.get(), currentPlace()];
  if (!scrollPositions.has(reached.visit)) origins.set(reached.visit, addressOf(left.path));
  place.set(reached);
});

/** Goes back if that leads to the link's screen, which then has its filters and its position again. */
export function returnTo(address: string, event: { preventDefault(): void }): void {
  if (origins.get(place.get().visit) !== address) return;
  event.preventDefault();
  history.back();
}

/** Where the page stood when this entry of the history was left. */
export const scrollPositionOf = ({ visit }: Place) => scrollPositions.get(visit) ?? 0;

export function addressOf(path: string | string[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== '');
  const search = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `#/${Array.isArray(path) ? path.map(encodeURIComponent).join('/') : path}${search && `?${search}`}`;
}

/** Goes to an address that takes this one's place in the history, so Back does not return to a spent form. */
export function redirect(address: string): void {
  history.replaceState(null, '', address);
  place.set(currentPlace());
}

/** Changes the filters of the screen. Focus and scroll position stay. */
export function setQuery(changes: Query): void {
  const { path, query } = place.get();
  history.replaceState(history.state, '', addressOf(path, { ...query, ...changes }));
  place.set(currentPlace());
}
