import type { Schemas } from 'einmal/client';
import { api } from '../core/api.js';
import { day } from '../core/format.js';
import { nameIn, t, type Words } from '../core/language.js';
import { useList } from '../core/queries.js';
import { Confirm } from '../forms/confirm.js';
import { Form } from '../forms/form.js';
import { Check, Text } from '../forms/inputs.js';
import { Copyable } from '../ui/copy.js';
import { DialogButton, openDialog } from '../ui/dialog.js';
import { Card } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { ROLES } from '../words/names.js';
import { RoleField } from './people.js';

const EVENTS: Record<Schemas['WebhookEvent'], Words> = {
  'invoice.issued': ['Rechnung ausgestellt', 'Invoice issued'],
  'invoice.corrected': ['Rechnung korrigiert', 'Invoice corrected'],
  'invoice.paid': ['Rechnung bezahlt', 'Invoice paid'],
  'sale.needs_attention': ['Verkauf zu klären', 'Sale needs settling'],
  'attention.raised': ['Etwas ist zu erledigen', 'Something needs attention'],
};

function showSecret(label: string, secret: string) {
  openDialog(
    label,
    <>
      <p>
        {t(
          'Bitte jetzt kopieren: Später lässt sich das nicht mehr anzeigen.',
          'Copy this now: it cannot be shown again.',
        )}
      </p>
      <Copyable label={label} text={secret} />
    </>,
  );
}

export const Integrations = () => (
  <>
    <Keys />
    <Webhooks />
  </>
);

function Keys() {
  const keys = useList('GET /v1/api-keys');
  const title = t('API-Schlüssel', 'API keys');
  const add = (
    <Form<Schemas['ApiKeyInput'], Schemas['NewApiKey']>
      values={{ role: 'issuer' }}
      send={(body) => api.call('POST /v1/api-keys', { body })}
      then={({ apiKey }) => showSecret(t('Ihr Schlüssel', 'Your key'), apiKey)}
      submit={t('Erstellen', 'Create')}
    >
      <Text name="name" label="Name" required />
      <RoleField />
    </Form>
  );
  return (
    <Card
      title={title}
      about={
        <>
          {t('Für Programme, die Rechnungen anfordern.', 'For programs that ask for invoices.')}{' '}
          <a href="docs">{t('Zur API', 'See the API')}</a>
        </>
      }
      actions={<DialogButton dialog={add}>{t('Neuer Schlüssel', 'New key')}</DialogButton>}
    >
      <LoadedList query={keys} empty={null}>
        {(rows) => (
          <Table
            rows={rows}
            columns={[
              [
                'Name',
                ({ name, role, createdAt }) => <Two below={`${nameIn(ROLES, role)} · ${day(createdAt)}`}>{name}</Two>,
                'text',
              ],
              [
                t('Aktion', 'Action'),
                ({ id, name }) => (
                  <Confirm
                    look="plain"
                    title={name}
                    effect={t(
                      'Wer diesen Schlüssel benutzt, wird sofort abgewiesen.',
                      'Whoever uses this key is turned away at once.',
                    )}
                    run={() => api.call('DELETE /v1/api-keys/{id}', { path: { id } })}
                  >
                    {t('Widerrufen', 'Revoke')}
                  </Confirm>
                ),
                'actions',
              ],
            ]}
          />
        )}
      </LoadedList>
    </Card>
  );
}

function Webhooks() {
  const endpoints = useList('GET /v1/webhook-endpoints');
  const add = (
    <Form<Schemas['WebhookEndpointInput'], Schemas['NewWebhookEndpoint']>
      values={{ events: ['invoice.issued'] }}
      send={(body) => api.call('POST /v1/webhook-endpoints', { body })}
      then={({ secret }) => showSecret(t('Geheimnis für die Signatur', 'Signing secret'), secret)}
      submit={t('Erstellen', 'Create')}
    >
      <Text name="url" label="URL" placeholder="https://" required />
      {Object.entries(EVENTS).map(([event, words]) => (
        <Check key={event} name="events" member={event} label={t(...words)} />
      ))}
    </Form>
  );
  return (
    <Card
      title="Webhooks"
      about={t('Melden einem anderen Programm, was hier geschieht.', 'Tell another program what happens here.')}
      actions={<DialogButton dialog={add}>{t('Neuer Webhook', 'New webhook')}</DialogButton>}
    >
      <LoadedList query={endpoints} empty={null}>
        {(rows) => (
          <Table
            rows={rows}
            columns={[
              [
                'URL',
                ({ url, events }) => <Two below={events.map((event) => nameIn(EVENTS, event)).join(', ')}>{url}</Two>,
                'text',
              ],
              [
                t('Aktion', 'Action'),
                ({ id }) => (
                  <Confirm
                    look="plain"
                    title={t('Webhook entfernen', 'Remove the webhook')}
                    effect={t('An diese Adresse geht nichts mehr.', 'Nothing goes to this address any more.')}
                    run={() => api.call('DELETE /v1/webhook-endpoints/{id}', { path: { id } })}
                  >
                    {t('Entfernen', 'Remove')}
                  </Confirm>
                ),
                'actions',
              ],
            ]}
          />
        )}
      </LoadedList>
    </Card>
  );
}
