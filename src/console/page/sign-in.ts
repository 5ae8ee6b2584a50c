import { apiKey } from './api.js';
import { failure } from './controls.js';
import { h, quiet, small, type Child } from './dom.js';
import { t } from './language.js';

export function signInScreen(onKey: () => void, refusal?: Child): Child {
  // The pattern keeps out what no header can hold, such as the typographic quotes around a pasted key.
  const key = h('input', { id: 'key', type: 'password', required: true, autofocus: true, pattern: '\\s*[!-~]+\\s*' });
  key.autocomplete = 'current-password';
  function onsubmit(event: Event) {
    event.preventDefault();
    apiKey.set(key.value.trim());
    onKey();
  }
  return h(
    'form',
    { className: 'card stack sign-in', onsubmit },
    h('h1', '', t('Anmelden', 'Sign in')),
    quiet(t('Belege, Umsatzsteuer und Monatsabschluss.', 'Documents, VAT and the month-end.')),
    h('label', '', t('API-Schlüssel', 'API key'), key),
    refusal && failure(refusal),
    h('button', 'primary', t('Anmelden', 'Sign in')),
    small(
      t(
        'Sie brauchen einen Schlüssel mit der Rolle accountant oder admin. Er bleibt nur in diesem Tab gespeichert.',
        'You need a key with the role accountant or admin. It is kept only in this tab.',
      ),
    ),
  );
}
