import { useQuery } from '@tanstack/react-query';
import type { Schemas } from 'einmal/client';
import { api, reader } from '../core/api.js';
import { t } from '../core/language.js';
import { addressOf, redirect } from '../core/router.js';
import { enter } from '../core/session.js';
import { Form } from '../forms/form.js';
import { Card, Screen } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { NewPassword } from './password-field.js';

/** Leaves the link, whose token is spent, and goes home. */
export function arrive(session: Schemas['SignedIn']): void {
  enter(session);
  redirect(addressOf(''));
}

export const ToSignIn = () => (
  <p className="row centered">
    <a href={addressOf('')}>{t('Zur Anmeldung', 'Go to sign-in')}</a>
  </p>
);

export default function Invitation({ token }: { token: string }) {
  const link = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => reader.call('POST /v1/invitations/look-up', { body: { token } }),
  });
  const { data } = link;
  return (
    <Screen
      title={data?.hasPassword ? t('Neues Passwort', 'A new password') : t('Willkommen', 'Welcome')}
      about={
        data && t(`Wählen Sie Ihr Passwort für ${data.tenant.name}.`, `Choose your password for ${data.tenant.name}.`)
      }
    >
      <Loaded query={link}>
        {({ email }) => (
          <Card>
            <Form<{ password: string }, Schemas['SignedIn']>
              send={({ password }) => api.call('POST /v1/invitations/accept', { body: { token, password } })}
              then={arrive}
              quiet
              submit={t('Speichern und anmelden', 'Save and sign in')}
            >
              <label className="field">
                <strong className="hint">{t('E-Mail', 'E-mail')}</strong>
                <span className="control">
                  <input readOnly autoComplete="username" value={email} />
                </span>
              </label>
              <NewPassword />
            </Form>
          </Card>
        )}
      </Loaded>
      {link.error && <ToSignIn />}
    </Screen>
  );
}
