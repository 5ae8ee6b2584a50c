import type { Schemas } from 'einmal/client';
import { useState } from 'react';
import { api } from '../core/api.js';
import { t } from '../core/language.js';
import { enter } from '../core/session.js';
import { Form } from '../forms/form.js';
import { Text } from '../forms/inputs.js';
import { Action, Button } from '../ui/button.js';
import { Card, Notice, Screen } from '../ui/layout.js';
import { Email } from './password-field.js';

type Credentials = Schemas['SignInInput'];
type SignedIn = Schemas['SignedIn'];

const signIn = (body: Credentials) => api.call('POST /v1/session', { body });

export default function SignIn() {
  const [way, setWay] = useState<'password' | 'key' | 'lost'>('password');
  const [choice, setChoice] = useState<{ first: SignedIn; credentials: Credentials }>();
  const other = (to: typeof way, text: string) =>
    way !== to && (
      <Button look="plain" onClick={() => setWay(to)}>
        {text}
      </Button>
    );
  if (choice) return <SellerChoice {...choice} />;
  return (
    <Screen title={way === 'lost' ? t('Passwort vergessen', 'Lost password') : t('Anmelden', 'Sign in')}>
      <Card>
        {way === 'lost' ? (
          <LostPassword />
        ) : (
          <Form<Credentials, SignedIn>
            key={way}
            // The session of the first seller would take the page away before the choice is made.
            quiet
            send={signIn}
            fieldOf={(path) => (way === 'key' ? 'apiKey' : path)}
            then={(first, credentials) =>
              first.otherTenants.length > 0 ? setChoice({ first, credentials }) : enter(first)
            }
            submit={t('Anmelden', 'Sign in')}
          >
            {way === 'password' && <Email />}
            {way === 'password' && (
              <Text
                name="password"
                type="password"
                autoComplete="current-password"
                label={t('Passwort', 'Password')}
                required
              />
            )}
            {way === 'key' && (
              <Text name="apiKey" type="password" label={t('API-Schlüssel', 'API key')} required autoFocus />
            )}
          </Form>
        )}
      </Card>
      <div className="row centered">
        {other('password', t('Mit Passwort anmelden', 'Use a password'))}
        {other('lost', t('Passwort vergessen?', 'Lost your password?'))}
        {other('key', t('Mit API-Schlüssel', 'Use an API key'))}
      </div>
    </Screen>
  );
}

/** For someone who works for several sellers, as an accountant may. */
function SellerChoice({ first, credentials }: { first: SignedIn; credentials: Credentials }) {
  return (
    <Screen title={t('Für wen arbeiten Sie?', 'Whose books?')}>
      <Card>
        {[first.tenant, ...first.otherTenants].map(({ id, name, mode }) => (
          <Action key={id} run={async () => enter(await signIn({ ...credentials, tenantId: id }))}>
            {name} {mode === 'sandbox' && t('(Testkonto)', '(sandbox)')}
          </Action>
        ))}
      </Card>
    </Screen>
  );
}

function LostPassword() {
  const [isAsked, setAsked] = useState(false);
  return (
    <>
      {isAsked ? (
        <Notice tone="good">
          {t(
            'Wenn die Adresse bekannt und der E-Mail-Versand eingerichtet ist, ist ein Link unterwegs.',
            'If the address is known and e-mail is set up, a link is on its way.',
          )}
        </Notice>
      ) : (
        <Form<{ email: string }>
          send={(body) => api.call('POST /v1/password-resets', { body })}
          then={() => setAsked(true)}
          submit={t('Link anfordern', 'Ask for a link')}
        >
          <Email />
        </Form>
      )}
      <p className="quiet">
        {t(
          'Einen Link kann Ihnen auch jemand aus der Verwaltung geben, oder dieser Befehl auf dem Server:',
          'An admin can give you a link too, and so can this command on the server:',
        )}{' '}
        <code>einmal password-link EMAIL</code>
      </p>
    </>
  );
}
