import { Download, Send } from 'lucide-react';
import { api, save } from '../core/api.js';
import { day, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { Form } from '../forms/form.js';
import { Day } from '../forms/inputs.js';
import { reminderName, RemindButton } from '../reminders/remind-button.js';
import { Action } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { Card } from '../ui/layout.js';
import { Failure } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { SendForm } from './sending.js';
import type { Document } from './status.js';

export function Reminders({ document }: { document: Document }) {
  const { may } = useSession();
  const path = { id: document.id };
  const query = useAnswer('GET /v1/invoices/{id}/reminders', { path });
  const isOverdue = document.state.paymentStatus === 'overdue';
  if (query.error) return <Failure query={query} />;
  if (!query.data || (!isOverdue && query.data.data.length === 0)) return null;
  const { data: reminders, paused, pausedUntil } = query.data;
  const pause = (
    <Form<{ until?: string }>
      send={(body) => api.call('PUT /v1/invoices/{id}/reminders/pause', { path, body })}
      submit={t('Aussetzen', 'Pause')}
    >
      <Day name="until" label={t('Bis', 'Until')} hint={t('Leer: bis auf Weiteres.', 'Empty: until further notice.')} />
    </Form>
  );
  const pausedText = pausedUntil
    ? t(`Ausgesetzt bis ${day(pausedUntil)}.`, `Paused until ${day(pausedUntil)}.`)
    : t('Bis auf Weiteres ausgesetzt.', 'Paused until further notice.');
  return (
    <Card title={t('Mahnungen', 'Reminders')} about={paused && pausedText}>
      {reminders.length > 0 && (
        <Table
          rows={reminders}
          columns={[
            [
              t('Schreiben', 'Letter'),
              ({ level, issueDate, totalCents, currency }) => (
                <Two below={`${day(issueDate)} · ${money(totalCents, currency)}`}>{reminderName(level)}</Two>
              ),
            ],
            [
              t('Aktion', 'Action'),
              ({ id, level }) => (
                <>
                  {may.issue && (
                    <DialogButton
                      look="plain"
                      icon={Send}
                      label={t(`${reminderName(level)} senden`, `Send: ${reminderName(level)}`)}
                      dialog={<SendForm document={document} reminderId={id} />}
                    />
                  )}
                  <Action
                    look="plain"
                    icon={Download}
                    label={`${reminderName(level)} PDF`}
                    run={() => save(api.download('GET /v1/reminders/{id}/pdf', { path: { id } }))}
                  />
                </>
              ),
              'actions',
            ],
          ]}
        />
      )}
      {may.issue && isOverdue && (
        <div className="row">
          {paused ? (
            <Action run={() => api.call('DELETE /v1/invoices/{id}/reminders/pause', { path })}>
              {t('Wieder mahnen', 'Resume reminders')}
            </Action>
          ) : (
            <>
              <RemindButton
                invoiceId={document.id}
                number={document.number}
                email={document.recipient.email}
                level={reminders.length + 1}
              />
              <DialogButton look="plain" title={t('Mahnungen aussetzen', 'Pause reminders')} dialog={pause}>
                {t('Aussetzen', 'Pause')}
              </DialogButton>
            </>
          )}
        </div>
      )}
    </Card>
  );
}
