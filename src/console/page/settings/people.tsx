import type { Schemas } from 'einmal/client';
import { UserPlus, Users } from 'lucide-react';
import { api } from '../core/api.js';
import { day } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { useList } from '../core/queries.js';
import { Confirm } from '../forms/confirm.js';
import { Form } from '../forms/form.js';
import { optionsOf, Select, Text } from '../forms/inputs.js';
import { Action } from '../ui/button.js';
import { Copyable } from '../ui/copy.js';
import { DialogButton, openDialog } from '../ui/dialog.js';
import { Card, Empty } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { ROLES } from '../words/names.js';

type Role = Schemas['Role'];
type Link = { inviteUrl: string; expiresAt: string };

export const RoleField = () => (
  <Select
    name="role"
    label={t('Rolle', 'Role')}
    options={optionsOf(ROLES)}
    hint={t(
      'Die Buchhaltung liest, exportiert und schließt Monate ab, schreibt aber keine Rechnungen. Die Verwaltung darf alles.',
      'An accountant reads, exports and closes months, but writes no invoices. An admin may do everything.',
    )}
  />
);

function showLink({ inviteUrl, expiresAt }: Link, email: string) {
  openDialog(
    t(`Link für ${email}`, `A link for ${email}`),
    <>
      <p>
        {t(
          `Geben Sie diesen Link weiter. Er gilt einmal, bis zum ${day(expiresAt)}.`,
          `Pass this link on. It works once, until ${day(expiresAt)}.`,
        )}
      </p>
      <Copyable label="Link" text={inviteUrl} />
    </>,
  );
}

export function People() {
  const users = useList('GET /v1/users');
  const invite = (
    <Form<{ email: string; role: Role }, Link>
      values={{ role: 'accountant' }}
      send={(body) => api.call('POST /v1/users', { body })}
      then={(link, { email }) => showLink(link, email)}
      submit={t('Link erstellen', 'Create the link')}
    >
      <Text name="email" type="email" label={t('E-Mail', 'E-mail')} required />
      <RoleField />
    </Form>
  );
  return (
    <Card
      title={t('Personen', 'People')}
      actions={
        <DialogButton icon={UserPlus} dialog={invite}>
          {t('Einladen', 'Invite')}
        </DialogButton>
      }
    >
      <LoadedList
        query={users}
        empty={
          <Empty
            icon={Users}
            title={t('Noch niemand', 'Nobody yet')}
            about={t(
              'Laden Sie sich selbst ein, um sich mit Passwort anzumelden, und Ihre Steuerkanzlei.',
              'Invite yourself, to sign in with a password, and your tax adviser.',
            )}
          />
        }
      >
        {(rows) => (
          <Table
            rows={rows}
            columns={[
              [
                'Person',
                ({ email, role, status }) => (
                  <Two below={nameIn(ROLES, role) + (status === 'invited' ? t(' · eingeladen', ' · invited') : '')}>
                    {email}
                  </Two>
                ),
                'text',
              ],
              [t('Aktion', 'Action'), (user) => <Actions {...user} />, 'actions'],
            ]}
          />
        )}
      </LoadedList>
    </Card>
  );
}

function Actions({ id, email, role }: Schemas['UserAnswer']) {
  const path = { id };
  const changeRole = (
    <Form<{ role: Role }>
      values={{ role }}
      send={(body) => api.call('PATCH /v1/users/{id}', { path, body })}
      submit={t('Speichern', 'Save')}
    >
      <RoleField />
    </Form>
  );
  return (
    <div className="row">
      <DialogButton look="plain" title={email} dialog={changeRole}>
        {t('Rolle', 'Role')}
      </DialogButton>
      <Action
        look="plain"
        run={async () => showLink(await api.call('POST /v1/users/{id}/invitations', { path }), email)}
      >
        {t('Neuer Link', 'New link')}
      </Action>
      <Confirm
        look="plain"
        title={email}
        effect={t('Die Person wird sofort überall abgemeldet.', 'The person is signed out everywhere at once.')}
        run={() => api.call('DELETE /v1/users/{id}', { path })}
      >
        {t('Entfernen', 'Remove')}
      </Confirm>
    </div>
  );
}
