import { useState } from 'react';
import { addDays } from '../../../domain/calendar.js';
import { api } from '../core/api.js';
import { moment } from '../core/format.js';
import { t } from '../core/language.js';
import { useList } from '../core/queries.js';
import { addressOf } from '../core/router.js';
import { useSession } from '../core/session.js';
import { Form } from '../forms/form.js';
import { Select, Text } from '../forms/inputs.js';
import { Action, LinkButton } from '../ui/button.js';
import { Copyable } from '../ui/copy.js';
import { Notice } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import type { Document } from './status.js';

/** Mails the document, or one of its reminders. */
export function SendForm({ document, reminderId }: { document: Document; reminderId?: string }) {
  const { sendsMail, may } = useSession();
  if (!sendsMail) {
    const setUp = may.administer && (
      <LinkButton href={addressOf('settings/mail')}>{t('Einrichten', 'Set it up')}</LinkButton>
    );
    return (
      <Notice tone="neutral" actions={setUp}>
        {t(
          'Der E-Mail-Versand ist noch nicht eingerichtet. Bis dahin können Sie das PDF laden oder einen Link teilen.',
          'E-mail is not set up yet. Until then you can download the PDF or share a link.',
        )}
      </Notice>
    );
  }
  const route = reminderId ? 'POST /v1/reminders/{id}/send' : 'POST /v1/invoices/{id}/send';
  return (
    <Form<{ to: string }>
      values={{ to: document.recipient.email }}
      send={({ to }, idempotencyKey) =>
        api.call(route, { path: { id: reminderId ?? document.id }, body: { to, idempotencyKey } })
      }
      submit={t('Senden', 'Send')}
      done={t('Die E-Mail ist unterwegs.', 'The e-mail is on its way.')}
    >
      <Text
        name="to"
        type="email"
        label={t('An', 'To')}
        hint={
          document.sandbox &&
          t('Ein Testkonto schreibt nur an die eigene Adresse.', 'A sandbox mails only its own address.')
        }
        required
      />
    </Form>
  );
}

export function Share({ document: { id } }: { document: Document }) {
  const { settings, today } = useSession();
  const links = useList('GET /v1/invoices/{id}/links', { path: { id } });
  const [made, setMade] = useState<{ id: string; url: string }>();
  const expiryOf = (days: string | null) => (days ? `${addDays(today, Number(days))}T23:59:59Z` : undefined);
  async function revoke(linkId: string) {
    await api.call('DELETE /v1/invoices/{id}/links/{linkId}', { path: { id, linkId } });
    if (linkId === made?.id) setMade(undefined);
  }
  return (
    <>
      <p>
        {t(
          'Wer den Link hat, kann dieses eine PDF ohne Anmeldung öffnen.',
          'Whoever has the link can open this one PDF without signing in.',
        )}
      </p>
      {made ? (
        <Copyable label="Link" text={made.url} />
      ) : (
        <Form<{ days: string | null }, { id: string; url: string }>
          values={{ days: '30' }}
          send={({ days }) =>
            api.call('POST /v1/invoices/{id}/links', { path: { id }, body: { expiresAt: expiryOf(days) } })
          }
          submit={t('Link erstellen', 'Create a link')}
          then={setMade}
        >
          <Select
            name="days"
            label={t('Gültig', 'Valid')}
            options={[
              ['7', t('7 Tage', 'for 7 days')],
              ['30', t('30 Tage', 'for 30 days')],
              [null, t('bis zum Widerruf', 'until revoked')],
            ]}
          />
        </Form>
      )}
      <LoadedList query={links} empty={null}>
        {(rows) => (
          <Table
            rows={rows}
            columns={[
              [t('Erstellt', 'Created'), ({ createdAt }) => moment(createdAt, settings.timeZone), 'named'],
              [
                t('Gültig bis', 'Valid until'),
                ({ expiresAt }) => expiresAt && moment(expiresAt, settings.timeZone),
                'named',
              ],
              [
                t('Aktion', 'Action'),
                (link) => (
                  <Action look="plain" run={() => revoke(link.id)}>
                    {t('Widerrufen', 'Revoke')}
                  </Action>
                ),
                'actions',
              ],
            ]}
          />
        )}
      </LoadedList>
    </>
  );
}
