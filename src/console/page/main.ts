import { dayIn } from '../../domain/calendar.js';
import { apiKey, get, leaveScreen, Refusal, type Schemas } from './api.js';
import { explanationOf, failure } from './controls.js';
import { documentScreen } from './document.js';
import { documentsScreen } from './documents.js';
import { h, type Child } from './dom.js';
import { language, switchLanguage, t } from './language.js';
import { monthEndScreen } from './month-end/month-end.js';
import { overviewScreen } from './overview.js';
import { addressOf, type Screen, type ScreenName } from './screen.js';
import { signInScreen } from './sign-in.js';
import { stripeScreen } from './stripe.js';

const SCREENS: Record<ScreenName, Screen> = {
  overview: overviewScreen,
  documents: documentsScreen,
  document: documentScreen,
  'month-end': monthEndScreen,
  stripe: stripeScreen,
};

function header(current: ScreenName): HTMLElement {
  const tab = (name: ScreenName, label: string) => {
    const isCurrent = name === (current === 'document' ? 'documents' : current);
    return h('a', { href: addressOf(name), ariaCurrent: isCurrent ? 'page' : null }, label);
  };
  const button = (id: string, label: string, change: () => void) =>
    h('button', { id, className: 'plain', onclick: () => (change(), show()) }, label);
  const tabs = [
    tab('overview', t('Übersicht', 'Overview')),
    tab('documents', t('Belege', 'Documents')),
    tab('month-end', t('Monatsabschluss', 'Month-end')),
    tab('stripe', 'Stripe'),
  ];
  const buttons = [
    Object.assign(button('language', t('English', 'Deutsch'), switchLanguage), { lang: t('en', 'de') }),
    apiKey.get() && button('sign-out', t('Abmelden', 'Sign out'), apiKey.forget),
  ];
  const brand = h('strong', 'brand', h('img', { src: 'console/icon.svg', alt: '', width: 24, height: 24 }), 'einmal');
  return h(
    'header',
    '',
    h('div', 'row', brand, apiKey.get() && h('nav', 'tabs', tabs), h('div', 'row account', buttons)),
  );
}

async function contentOf(name: ScreenName, query: URLSearchParams, left: AbortSignal): Promise<Child> {
  if (!apiKey.get()) return signInScreen(show);
  try {
    const [settings, { closedThrough }] = await Promise.all([
      get<Schemas['SettingsAnswer']>('settings'),
      get<Schemas['PeriodsAnswer']>('periods'),
    ]);
    return await SCREENS[name]({ settings, closedThrough, today: dayIn(settings.timeZone, Date.now()), query, left });
  } catch (error) {
    if (!(error instanceof Refusal && [401, 403].includes(error.status))) return failure(explanationOf(error));
    apiKey.forget();
    return signInScreen(show, explanationOf(error));
  }
}

/** Draws the screen that the address names. The focus stays on a control that is drawn again, else goes to the top. */
async function show(): Promise<void> {
  const left = leaveScreen();
  const [, wanted = '', query] = /^#([^?]*)(.*)/.exec(location.hash) ?? [];
  const name = Object.hasOwn(SCREENS, wanted) ? (wanted as ScreenName) : 'overview';
  const content = await contentOf(name, new URLSearchParams(query), left);
  if (left.aborted) return;
  const focusedId = document.activeElement?.id ?? '';
  document.body.replaceChildren(header(name), h('main', 'stack', content));
  const title = document.querySelector('h1');
  document.documentElement.lang = language();
  document.title = title ? `${title.textContent} · einmal` : 'einmal';
  scrollTo(0, 0);
  (document.getElementById(focusedId) ?? document.querySelector<HTMLElement>('[autofocus]') ?? title)?.focus();
}

addEventListener('hashchange', show);
await show();
