import { getFile, Refusal, type Query } from './api.js';
import { h, nodesOf, notice, quiet, small, type Child } from './dom.js';
import { t } from './language.js';

/** Long enough for the browser to have begun saving. */
const KEEP_FILE_MS = 60_000;

function summaryOf({ status, problem }: Refusal): string {
  if (problem.code === 'DATEV_NOT_CONFIGURED') {
    return t('Berater- und Mandantennummer fehlen noch.', 'The adviser and client numbers are not set yet.');
  }
  if (status === 401) return t('Dieser Schlüssel ist unbekannt oder widerrufen.', 'This key is unknown or revoked.');
  if (status === 403) {
    return t('Der Schlüssel braucht die Rolle accountant oder admin.', 'The key needs the role accountant or admin.');
  }
  if (status === 404) return t('Das wurde nicht gefunden.', 'That was not found.');
  return t('Das hat nicht geklappt.', 'That did not work.');
}

export function explanationOf(error: unknown): Child {
  if (!(error instanceof Refusal)) return t('Der Dienst ist nicht erreichbar.', 'The service cannot be reached.');
  const details = error.status >= 500 ? `${error.message} ${error.problem.correlationId ?? ''}` : error.message;
  return [summaryOf(error), ![401, 403, 404].includes(error.status) && h('small', { lang: 'en' }, details)];
}

export function failure(...content: Child[]): HTMLElement {
  return Object.assign(notice('bad', content), { role: 'alert' });
}

/** A place for content that is still being read, and for the reason if that fails. */
export function later(content: Promise<Child>): HTMLElement {
  const place = h('div', { className: 'stack', ariaBusy: 'true' }, quiet(t('Wird geladen …', 'Loading …')));
  void content
    .catch((error: unknown) => failure(explanationOf(error)))
    .then((loaded) => {
      place.replaceChildren(...nodesOf(loaded));
      place.ariaBusy = null;
    });
  return place;
}

/** A button that ignores clicks while its work runs. It is never disabled, as that would drop the keyboard's focus. */
export function action(label: string, work: () => Promise<unknown>, className = ''): HTMLButtonElement {
  const button = h('button', { type: 'button', className }, label);
  button.onclick = async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = 'true';
    document.getElementById('failure')?.remove();
    await work().catch(announce);
    button.ariaBusy = null;
  };
  return button;
}

function announce(error: unknown): void {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  const message = Object.assign(failure(explanationOf(error)), { id: 'failure' });
  message.append(small(h('button', { className: 'plain', onclick: () => message.remove() }, t('Schließen', 'Close'))));
  document.body.append(message);
}

export async function download(path: string, query: Query = {}): Promise<void> {
  const file = await getFile(path, query);
  const href = URL.createObjectURL(file);
  h('a', { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** Links to the period before and the one after. Their ids keep the keyboard's focus on them. */
export function stepper(earlier: [label: string, href: string], next: [label: string, href: string]): Child {
  return [
    h('a', { id: 'earlier', className: 'button', href: earlier[1] }, `‹ ${earlier[0]}`),
    h('a', { id: 'next', className: 'button', href: next[1] }, `${next[0]} ›`),
  ];
}
