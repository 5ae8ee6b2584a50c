import { Retry } from '../attention/remedies.js';
import { moment } from '../core/format.js';
import { nameIn, t, type Words } from '../core/language.js';
import { useList } from '../core/queries.js';
import { Card } from '../ui/layout.js';
import { Explained, LoadedList, Original } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { explainProblem } from '../words/explain.js';
import { SOURCES } from '../words/names.js';
import type { Settings } from './settings-form.js';

const ACTIONS: Record<string, Words> = {
  'tenant.created': ['Unternehmen angelegt', 'Business created'],
  'tenant.limited': ['Anfragen begrenzt', 'Requests limited'],
  'tenant.held': ['Betrieb angehalten', 'Work held'],
  'tenant.resumed': ['Betrieb freigegeben', 'Work resumed'],
  'tenant.keysLost': ['Verlorene Idempotenzschlüssel vermerkt', 'Lost idempotency keys recorded'],
  'settings.changed': ['Einstellungen geändert', 'Settings changed'],
  'series.changed': ['Nummernkreis geändert', 'Series changed'],
  'period.closed': ['Zeitraum abgeschlossen', 'Period closed'],
  'apiKey.created': ['API-Schlüssel erstellt', 'API key created'],
  'apiKey.revoked': ['API-Schlüssel widerrufen', 'API key revoked'],
  'webhookEndpoint.created': ['Webhook erstellt', 'Webhook created'],
  'webhookEndpoint.removed': ['Webhook entfernt', 'Webhook removed'],
  'user.created': ['Person angelegt', 'Person created'],
  'user.invited': ['Person eingeladen', 'Person invited'],
  'user.linkCreated': ['Link für ein Passwort erstellt', 'Password link created'],
  'user.passwordSet': ['Passwort gesetzt', 'Password set'],
  'user.roleChanged': ['Rolle geändert', 'Role changed'],
  'user.removed': ['Person entfernt', 'Person removed'],
  ...Object.fromEntries(
    Object.entries(SOURCES).map(([source, name]): [string, Words] => [
      `${source}.changed`,
      [`Verbindung zu ${name} geändert`, `${name} connection changed`],
    ]),
  ),
};

export function Logs({ timeZone }: Settings) {
  const failed = useList('GET /v1/operations', { query: { status: 'failed' } });
  const changes = useList('GET /v1/audit-log', { query: { order: 'desc' } });
  return (
    <>
      <Card title={t('Gescheiterte Hintergrundarbeit', 'Failed background work')}>
        <LoadedList
          query={failed}
          empty={<p className="quiet">{t('Nichts ist gescheitert.', 'Nothing has failed.')}</p>}
        >
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                [
                  t('Ursache', 'Cause'),
                  ({ kind, createdAt, problem }) => (
                    <Two below={`${moment(createdAt, timeZone)} · ${kind}`}>
                      {problem && <Explained {...explainProblem(problem)} />}
                    </Two>
                  ),
                  'text',
                ],
                [t('Aktion', 'Action'), ({ id }) => <Retry operationId={id} />, 'actions'],
              ]}
            />
          )}
        </LoadedList>
      </Card>
      <Card title={t('Änderungen', 'Changes')} about={t('Wer wann was eingestellt hat.', 'Who set what, and when.')}>
        <LoadedList query={changes} empty={null}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                [
                  t('Änderung', 'Change'),
                  ({ action, details }) => (
                    <>
                      {nameIn(ACTIONS, action)}
                      <Original>{JSON.stringify(details, null, 1)}</Original>
                    </>
                  ),
                  'text',
                ],
                [
                  t('Wer und wann', 'Who and when'),
                  ({ actor, at }) => <Two below={moment(at, timeZone)}>{actor}</Two>,
                  'text',
                ],
              ]}
            />
          )}
        </LoadedList>
      </Card>
    </>
  );
}
