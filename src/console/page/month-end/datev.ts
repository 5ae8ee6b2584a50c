import type { Period } from '../../../domain/calendar.js';
import { get, type Schemas } from '../api.js';
import { action, download } from '../controls.js';
import { h, notice, quiet, small, type Child } from '../dom.js';
import { documentCount, moment, money, t } from '../language.js';
import type { Context } from '../screen.js';
import type { Finding, Step } from './step.js';

const summaryOf = ({ documents, controlTotalCents }: Schemas['BatchSummary']) =>
  `${documentCount(documents)}, ${t('Kontrollsumme', 'control total')} ${money(controlTotalCents)}`;

/** DATEV books a batch as often as it is imported, so the main button hands out only what no export has had. */
export async function datev(period: Period, { settings }: Context, step: Step): Promise<Finding> {
  if (!settings.datev?.adviserNumber || !settings.datev.clientNumber) {
    const text = t(
      'Berater- und Mandantennummer fehlen. Der Verkäufer trägt sie in den Einstellungen unter „datev“ ein.',
      'The adviser and client numbers are missing. The seller enters them in the settings, under "datev".',
    );
    return { tone: 'warning', content: notice('warning', text) };
  }
  const [pending, history] = await Promise.all([
    get<Schemas['BatchSummary']>('exports/datev/pending', { ...period }),
    get<Schemas['DatevExportPage']>('exports/datev/history', { limit: 1000 }),
  ]);
  const earlier = history.data.filter(({ from, to }) => (from ?? '') <= period.to && (to ?? period.to) >= period.from);
  const exportNew = () => download('exports/datev', { ...period, onlyNew: true }).finally(() => step.refresh());
  const isDone = pending.documents === 0;
  const state = isDone
    ? quiet(t('Es ist nichts mehr zu exportieren.', 'Nothing is left to export.'))
    : h(
        'div',
        'row apart',
        quiet(`${t('Noch nicht exportiert', 'Not yet exported')}: ${summaryOf(pending)}`),
        action(t('Buchungsstapel exportieren', 'Export the batch'), exportNew, 'primary'),
      );
  return {
    tone: isDone ? 'good' : 'neutral',
    content: [state, earlier.map((record) => exportLine(record, settings.timeZone))],
  };
}

function exportLine(record: Schemas['ExportRecord'], timeZone: string): Child {
  const again = (label: string, path: string) => action(label, () => download(path, { export: record.number }));
  return h(
    'div',
    'row apart export',
    h(
      'p',
      '',
      `Export ${record.number}: ${summaryOf(record)}`,
      small(`${moment(record.createdAt, timeZone)} · ${record.actor}`),
    ),
    h(
      'div',
      'row',
      again(t('Belege dazu', 'Its documents'), 'exports/datev-documents'),
      again(t('Stapel erneut laden', 'Batch again'), 'exports/datev'),
    ),
  );
}
