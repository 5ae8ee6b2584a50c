import type { Schemas } from 'einmal/client';
import { Download } from 'lucide-react';
import type { Period } from '../../../domain/calendar.js';
import { api, save } from '../core/api.js';
import { counted, moment, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { DatevNumbers, datevValuesOf } from '../settings/datev.js';
import { SettingsForm } from '../settings/settings-form.js';
import { Action } from '../ui/button.js';
import { Fields } from '../forms/field.js';
import { More } from '../ui/layout.js';
import { Loaded, type Loading } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { Step } from './step.js';

type Content = 'sales' | 'payments';
type Summary = Schemas['BatchSummary'];

const nameOf = (content: Content) => (content === 'sales' ? t('Umsätze', 'Sales') : t('Zahlungen', 'Payments'));

const summaryOf = ({ bookings, controlTotalCents }: Summary) =>
  `${counted(bookings, ['Buchung', 'Buchungen'], ['booking', 'bookings'])}, ${t('Kontrollsumme', 'control total')} ${money(controlTotalCents)}`;

/** DATEV books a batch as often as it is imported, so the buttons hand out only what no export has had. */
export function DatevStep({ period }: { period: Period }) {
  const settings = useAnswer('GET /v1/settings');
  const datev = settings.data?.datev;
  const enabled = !!(datev?.adviserNumber && datev.clientNumber);
  const sales = useAnswer('GET /v1/exports/datev/pending', { query: { ...period, content: 'sales' } }, { enabled });
  const payments = useAnswer(
    'GET /v1/exports/datev/pending',
    { query: { ...period, content: 'payments' } },
    { enabled },
  );
  const isDone = enabled && [sales, payments].every(({ data, error }) => !error && data?.bookings === 0);
  return (
    <Step title={t('DATEV-Export', 'DATEV export')} tone={isDone && 'good'}>
      <Loaded query={settings}>
        {(all) =>
          enabled ? (
            <>
              <Pending content="sales" period={period} query={sales} />
              <Pending content="payments" period={period} query={payments} />
              {datev.debtors === 'perCustomer' && (
                <div className="row apart">
                  <strong>{t('Debitoren', 'Debtors')}</strong>
                  <Action
                    icon={Download}
                    run={() => save(api.download('GET /v1/exports/datev-debtors', { query: period }))}
                  >
                    {t('Debitoren laden', 'Download the debtors')}
                  </Action>
                </div>
              )}
              <Earlier period={period} />
            </>
          ) : (
            <SettingsForm values={datevValuesOf(all.datev)} right="account">
              <p className="quiet">
                {t(
                  'Falls Ihre Kanzlei mit DATEV arbeitet: Diese Nummern nennt sie Ihnen.',
                  'If your tax adviser uses DATEV, they will give you these numbers.',
                )}
              </p>
              <Fields>
                <DatevNumbers />
              </Fields>
            </SettingsForm>
          )
        }
      </Loaded>
    </Step>
  );
}

function Pending({ content, period, query }: { content: Content; period: Period; query: Loading<Summary> }) {
  async function exportNew() {
    const wanted = { ...period, content };
    // Someone else may have exported since this screen was read, and an empty file would pass for a batch.
    if ((await api.call('GET /v1/exports/datev/pending', { query: wanted })).bookings === 0) return;
    await save(api.download('GET /v1/exports/datev', { query: { ...wanted, onlyNew: true } }));
  }
  return (
    <Loaded query={query}>
      {(pending) => (
        <div className="row apart">
          <p>
            <Two below={pending.bookings > 0 ? summaryOf(pending) : t('Nichts Neues.', 'Nothing new.')}>
              <strong>{nameOf(content)}</strong>
            </Two>
          </p>
          {pending.bookings > 0 && (
            <Action icon={Download} run={exportNew}>
              {t(`${nameOf(content)} exportieren`, `Export ${nameOf(content).toLowerCase()}`)}
            </Action>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Earlier({ period }: { period: Period }) {
  const { timeZone } = useSession().settings;
  const history = useAnswer('GET /v1/exports/datev/history', { query: { limit: 1000 } }).data?.data ?? [];
  const earlier = history.filter(({ from, to }) => (from ?? '') <= period.to && (to ?? period.to) >= period.from);
  const again = (route: 'datev' | 'datev-documents', number: number, text: string) => (
    <Action look="plain" run={() => save(api.download(`GET /v1/exports/${route}`, { query: { export: number } }))}>
      {text}
    </Action>
  );
  return (
    earlier.length > 0 && (
      <More title={t('Bisherige Exporte', 'Earlier exports')} open>
        <Table
          rows={earlier}
          columns={[
            [
              'Export',
              (record) => (
                <Two
                  below={`${moment(record.createdAt, timeZone)} · ${record.actor}`}
                >{`${record.number}. ${nameOf(record.content)}: ${summaryOf(record)}`}</Two>
              ),
              'text',
            ],
            [
              t('Aktion', 'Action'),
              ({ number, content, documents }) => (
                <div className="row">
                  {content === 'sales' &&
                    documents > 0 &&
                    again('datev-documents', number, t('Belege dazu', 'Its documents'))}
                  {again('datev', number, t('Erneut laden', 'Download again'))}
                </div>
              ),
              'actions',
            ],
          ]}
        />
      </More>
    )
  );
}
