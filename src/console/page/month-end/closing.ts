import type { Day } from '../../../domain/calendar.js';
import { post } from '../api.js';
import { action } from '../controls.js';
import { h, quiet } from '../dom.js';
import { day, t } from '../language.js';
import type { Context } from '../screen.js';
import type { Finding } from './step.js';

export async function closing(through: Day, context: Context, onClosed: () => void): Promise<Finding> {
  const { closedThrough, today } = context;
  if (closedThrough && closedThrough >= through) {
    const text = t(
      `Die Bücher sind bis zum ${day(closedThrough)} abgeschlossen.`,
      `The books are closed through ${day(closedThrough)}.`,
    );
    return { tone: 'good', content: quiet(text) };
  }
  if (through >= today) {
    return { tone: 'neutral', content: quiet(t('Der Monat ist noch nicht vorbei.', 'The month is not over yet.')) };
  }
  const effect = t(
    `Danach nimmt der Dienst keinen Beleg mehr an, der auf den ${day(through)} oder früher datiert ist.`,
    `From then on the service takes no document dated ${day(through)} or earlier.`,
  );
  async function close() {
    if (!(await confirmed(effect))) return;
    await post('periods/close', { through });
    context.closedThrough = through;
    onClosed();
  }
  return {
    tone: 'neutral',
    content: h('div', 'row apart', quiet(effect), action(t('Monat abschließen', 'Close the month'), close, 'primary')),
  };
}

function confirmed(effect: string): Promise<boolean> {
  const title = t('Endgültig abschließen?', 'Close for good?');
  const warning = t(
    'Das gilt auch für alle früheren Monate und lässt sich nicht zurücknehmen.',
    'This covers all earlier months too, and cannot be undone.',
  );
  const buttons = [
    h('button', { autofocus: true, onclick: () => dialog.close() }, t('Abbrechen', 'Cancel')),
    h(
      'button',
      { className: 'primary', onclick: () => dialog.close('yes') },
      t('Endgültig abschließen', 'Close for good'),
    ),
  ];
  const content = h('div', 'stack', h('h2', '', title), quiet(`${effect} ${warning}`), h('div', 'row', buttons));
  const dialog = h('dialog', { className: 'card', ariaLabel: title }, content);
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}
