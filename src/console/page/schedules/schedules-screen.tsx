import { Plus, Repeat } from 'lucide-react';
import { api } from '../core/api.js';
import { day } from '../core/format.js';
import { t } from '../core/language.js';
import { useList } from '../core/queries.js';
import { addressOf } from '../core/router.js';
import { useSession } from '../core/session.js';
import { Confirm } from '../forms/confirm.js';
import { LinkButton } from '../ui/button.js';
import { Badge, Card, Empty, Screen } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { RHYTHMS } from './rhythms.js';

export default function SchedulesScreen() {
  const { may } = useSession();
  const schedules = useList('GET /v1/schedules');
  const add = may.issue && (
    <LinkButton look="primary" icon={Plus} href={addressOf('schedule')}>
      {t('Neue Serie', 'New schedule')}
    </LinkButton>
  );
  const empty = (
    <Empty
      icon={Repeat}
      title={t('Noch keine Serie', 'No schedule yet')}
      about={t(
        'Für Miete, Wartung oder ein Abo: einmal anlegen, und jeder Zeitraum erhält seine Rechnung.',
        'For rent, maintenance or a subscription: set it up once, and each period gets its invoice.',
      )}
    />
  );
  const actions = (name: string) => (
    <div className="row">
      <Confirm
        look="plain"
        title={t(`„${name}“ beenden`, `End “${name}”`)}
        effect={t(
          'Es entstehen keine weiteren Rechnungen. Die bisherigen bleiben.',
          'No further invoices are issued. The earlier ones stay.',
        )}
        run={() => api.call('DELETE /v1/schedules/{name}', { path: { name } })}
      >
        {t('Beenden', 'End')}
      </Confirm>
      <LinkButton href={addressOf('schedule', { name })}>{t('Bearbeiten', 'Edit')}</LinkButton>
    </div>
  );
  return (
    <Screen title={t('Serienrechnungen', 'Schedules')} actions={add}>
      <Card>
        <LoadedList query={schedules} empty={empty}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                [
                  t('Serie', 'Schedule'),
                  ({ name, invoice }) => (
                    <Two below={invoice.recipient?.name}>
                      <strong>{name}</strong>
                    </Two>
                  ),
                  'text',
                ],
                [t('Rhythmus', 'Rhythm'), ({ every }) => t(...RHYTHMS[every]), 'end'],
                [
                  t('Berechnet bis', 'Invoiced through'),
                  ({ invoicedThrough }) => invoicedThrough && day(invoicedThrough),
                  'named',
                ],
                [
                  t('Nächste Rechnung', 'Next invoice'),
                  ({ nextOn }) => (nextOn ? day(nextOn) : <Badge>{t('keine', 'none')}</Badge>),
                  'named',
                ],
                may.issue && [t('Aktion', 'Action'), ({ name }) => actions(name), 'actions'],
              ]}
            />
          )}
        </LoadedList>
      </Card>
    </Screen>
  );
}
