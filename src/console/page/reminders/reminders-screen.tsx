import { BellOff } from 'lucide-react';
import { day, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useList } from '../core/queries.js';
import { addressOf } from '../core/router.js';
import { useSession } from '../core/session.js';
import { DocumentLink } from '../documents/links.js';
import { LinkButton } from '../ui/button.js';
import { Card, Empty, Screen } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { reminderName, RemindButton } from './remind-button.js';

export default function RemindersScreen() {
  const { may, remindsAutomatically } = useSession();
  const due = useList('GET /v1/reminders/due');
  const empty = (
    <Empty
      icon={BellOff}
      title={t('Keine Mahnung ist fällig', 'No reminder is due')}
      about={t(
        'Überfällige Rechnungen erscheinen hier, sobald ihre Frist verstrichen ist.',
        'Overdue invoices appear here once their grace period has passed.',
      )}
      actions={
        <LinkButton href={addressOf('documents', { status: 'unpaid' })}>
          {t('Offene Rechnungen ansehen', 'See unpaid invoices')}
        </LinkButton>
      }
    />
  );
  return (
    <Screen
      title={t('Mahnungen', 'Reminders')}
      about={
        remindsAutomatically
          ? t('Fällige Mahnungen gehen von selbst hinaus.', 'Reminders go out by themselves when they are due.')
          : t('Nichts geht hinaus, bevor Sie es auslösen.', 'Nothing goes out until you say so.')
      }
      actions={
        may.administer && (
          <LinkButton href={addressOf('settings/reminders')}>
            {t('Stufen und Fristen', 'Levels and periods')}
          </LinkButton>
        )
      }
    >
      <Card>
        <LoadedList query={due} empty={empty}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                [
                  t('Rechnung', 'Invoice'),
                  (row) => (
                    <Two below={row.recipientName}>
                      <DocumentLink id={row.invoiceId} number={row.number} />
                    </Two>
                  ),
                  'text',
                ],
                [t('Fällig seit', 'Due since'), ({ dueDate }) => day(dueDate), 'named'],
                [t('Nächste Stufe', 'Next level'), ({ level }) => reminderName(level)],
                [t('Offen', 'Open'), ({ openCents, currency }) => money(openCents, currency), 'amount'],
                may.issue && [t('Aktion', 'Action'), (row) => <RemindButton {...row} />, 'actions'],
              ]}
            />
          )}
        </LoadedList>
      </Card>
    </Screen>
  );
}
