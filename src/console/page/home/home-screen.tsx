import type { Answer } from 'einmal/client';
import { CircleCheck } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { day, invoiceCount, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useAnswer, useList } from '../core/queries.js';
import { addressOf, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { NewInvoiceButton } from '../documents/new-invoice.js';
import { openSums } from '../documents/sums.js';
import { Card, Screen } from '../ui/layout.js';
import { Loaded, LoadedList, Waiting } from '../ui/loaded.js';
import { FirstSteps } from './first-steps.js';
import { Revenue } from './revenue.js';

const Entries = lazy(() => import('../attention/entries.js'));

export default function HomeScreen({ query }: Place) {
  const { today, settings } = useSession();
  const year = Number(query.year) || Number(today.slice(0, 4));
  const overview = useAnswer('GET /v1/overview', { query: { year } }, { placeholderData: (before) => before });
  const latest = useAnswer('GET /v1/invoices', { query: { order: 'desc', limit: 1 } });
  const attention = useList('GET /v1/attention', { query: { limit: 8 } });
  const isNew = latest.data?.data.length === 0;
  const calm = (
    <p className="row quiet">
      <CircleCheck aria-hidden /> {t('Nichts wartet auf Sie.', 'Nothing is waiting for you.')}
    </p>
  );
  return (
    <Screen title={settings.seller.name} about={day(today, { dateStyle: 'full' })} actions={<NewInvoiceButton />}>
      {isNew ? <FirstSteps /> : <Loaded query={overview}>{(data) => <Figures {...data} />}</Loaded>}
      <Card title={t('Zu erledigen', 'Needs attention')}>
        <LoadedList query={attention} empty={calm}>
          {(entries) => (
            <Suspense fallback={<Waiting />}>
              <Entries entries={entries} />
            </Suspense>
          )}
        </LoadedList>
      </Card>
      {!isNew && overview.data && <Revenue {...overview.data} />}
    </Screen>
  );
}

function Figures({ year, revenue, unpaid, overdue, refundOwed }: Answer<'GET /v1/overview'>) {
  const owed = (title: string, status: string, { count, sums }: typeof unpaid, tone = '') => (
    <a className={`card figure ${count > 0 ? tone : ''}`} href={addressOf('documents', { status })}>
      <span>{title}</span>
      <strong>{openSums(sums)}</strong>
      <small>{invoiceCount(count)}</small>
    </a>
  );
  return (
    <div className="figures">
      {owed(t('Offen', 'Unpaid'), 'unpaid', unpaid)}
      {owed(t('Davon überfällig', 'Of that overdue'), 'overdue', overdue, 'bad')}
      {refundOwed.count > 0 && owed(t('Zu erstatten', 'To refund'), 'refundOwed', refundOwed, 'warning')}
      <a className="card figure" href={addressOf('documents', { from: `${year}-01-01`, to: `${year}-12-31` })}>
        <span>{`${t('Umsatz', 'Revenue')} ${year}`}</span>
        <strong>{money(revenue.netCents)}</strong>
        <small>{t('netto, nach Belegdatum', 'net, by date of issue')}</small>
      </a>
    </div>
  );
}
