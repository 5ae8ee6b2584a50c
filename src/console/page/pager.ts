import { h, quiet, type Child } from './dom.js';
import { t } from './language.js';
import { addressOf, type ScreenName } from './screen.js';

/** The API pages only forwards, so the address keeps the cursors of all pages so far. */
const cursorsOf = (query: URLSearchParams) => query.get('pages')?.split('_') ?? [];

export const pagerCursor = (query: URLSearchParams) => cursorsOf(query).at(-1);

export function pager(screen: ScreenName, query: URLSearchParams, nextCursor: string | null): Child {
  const cursors = cursorsOf(query);
  if (cursors.length === 0 && nextCursor === null) return undefined;
  const link = (label: string, pages: string[]) =>
    h(
      'a',
      { className: 'button', href: addressOf(screen, { ...Object.fromEntries(query), pages: pages.join('_') }) },
      label,
    );
  const links = [
    cursors.length > 0 && link(t('‹ Neuere', '‹ Newer'), cursors.slice(0, -1)),
    nextCursor !== null && link(t('Ältere ›', 'Older ›'), [...cursors, nextCursor]),
  ];
  return h('div', 'row apart', quiet(`${t('Seite', 'Page')} ${cursors.length + 1}`), h('div', 'row', links));
}
