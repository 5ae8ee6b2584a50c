import type { Day, Period } from '../../domain/calendar.js';
import type { Query } from './api.js';
import { action, download } from './controls.js';
import { card, h } from './dom.js';
import { day, t } from './language.js';

/** A line of a list of files, with a button for each format. */
export function fileLine(title: string, path: string, query: Query): HTMLElement {
  const formats = path.startsWith('reports/') ? ['csv', 'xlsx'] : [undefined];
  const buttons = formats.map((format) => {
    const label = format?.toUpperCase() ?? 'ZIP';
    const button = action(label, () => download(path, { ...query, format }), 'plain');
    return Object.assign(button, { ariaLabel: `${title} ${label}` });
  });
  return h('div', 'row', h('span', '', title), buttons);
}

export function filesCard(period: Period, today: Day): HTMLElement {
  const asOf = period.to < today ? period.to : today;
  const line = (title: string, path: string) => fileLine(title, path, { ...period });
  const list = h(
    'div',
    'files',
    line(t('Umsatzsteuer', 'VAT report'), 'reports/vat'),
    line(t('Rechnungsausgangsbuch', 'Journal'), 'reports/journal'),
    line(t('Zusammenfassende Meldung', 'EC sales list'), 'reports/ec-sales'),
    line('One-Stop-Shop', 'reports/oss'),
    line(t('Zahlungen', 'Payments'), 'reports/payments'),
    fileLine(`${t('Offene Posten am', 'Open items on')} ${day(asOf)}`, 'reports/open-items', { asOf }),
    line(t('Belegarchiv', 'Document archive'), 'exports/documents'),
    line(t('GoBD-Datenüberlassung', 'GoBD audit package'), 'exports/gobd'),
  );
  return card(h('h2', '', t('Berichte und Archive', 'Reports and archives')), list);
}
