import type { Period } from '../../../domain/calendar.js';
import { api, save } from '../core/api.js';
import { day } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { SOURCE_NAMES, useConnections } from '../shops/connection.js';
import { Action } from '../ui/button.js';
import { Card } from '../ui/layout.js';
import { SOURCES, TAX_RETURNS, type Source } from '../words/names.js';

type Report =
  'vat' | 'ec-sales' | 'oss' | 'vat-details' | 'journal' | 'payments' | 'open-items' | 'duplicates' | Source;

function FileLine({ title, formats }: { title: string; formats: Record<string, () => Promise<Response>> }) {
  return (
    <div className="file">
      <span>{title}</span>
      {Object.entries(formats).map(([format, download]) => (
        <Action key={format} look="plain" label={`${title} ${format}`} run={() => save(download())}>
          {format}
        </Action>
      ))}
    </div>
  );
}

export function ReportFiles({
  title,
  report,
  query,
}: {
  title: string;
  report: Report;
  query: Partial<Period> & { asOf?: string };
}) {
  const download = (format: 'csv' | 'xlsx') => () =>
    api.download(`GET /v1/reports/${report}`, { query: { ...query, format } });
  return <FileLine title={title} formats={{ XLSX: download('xlsx'), CSV: download('csv') }} />;
}

export function Files({ period, actions }: { period: Period; actions: React.ReactNode }) {
  const { today } = useSession();
  const connections = useConnections().data;
  const asOf = period.to < today ? period.to : today;
  const report = (name: Report, title = nameIn(TAX_RETURNS, name)) => (
    <ReportFiles key={name} title={title} report={name} query={period} />
  );
  const archive = (name: 'documents' | 'gobd', title: string) => (
    <FileLine title={title} formats={{ ZIP: () => api.download(`GET /v1/exports/${name}`, { query: period }) }} />
  );
  return (
    <Card
      title={t('Berichte und Archive', 'Reports and archives')}
      about={`${day(period.from)} – ${day(period.to)}`}
      actions={actions}
    >
      <div className="files">
        {report('journal', t('Rechnungsausgangsbuch', 'Journal'))}
        {report('payments', t('Zahlungen', 'Payments'))}
        {report('vat')}
        {report('ec-sales')}
        {report('oss')}
        <ReportFiles
          title={`${t('Offene Posten am', 'Open items on')} ${day(asOf)}`}
          report="open-items"
          query={{ asOf }}
        />
        {report('duplicates', t('Ähnliche Rechnungen', 'Look-alike invoices'))}
        {SOURCE_NAMES.map(
          (source) =>
            connections?.[source] &&
            report(source, t(`Abgleich mit ${SOURCES[source]}`, `Reconciliation with ${SOURCES[source]}`)),
        )}
        {archive('documents', t('Alle Belege', 'All documents'))}
        {archive('gobd', t('GoBD-Datenüberlassung', 'GoBD audit package'))}
      </div>
    </Card>
  );
}
