import { api } from '../core/api.js';
import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Confirm } from '../forms/confirm.js';
import { FieldFault } from '../forms/faults.js';
import { Fields } from '../forms/field.js';
import { Check, Decimal, Text } from '../forms/inputs.js';
import { Card } from '../ui/layout.js';
import { SettingsForm, type Settings } from './settings-form.js';

interface Server {
  host?: string;
  port?: number;
  user?: string;
  password?: string;
}

/** Port 465 speaks TLS from the start, and the others upgrade to it. A whole URL in place of the host goes as it is. */
function smtpUrlOf({ host, port, user, password }: Server): string | undefined {
  if (!host && (user || password))
    throw new FieldFault('server.host', t('Bitte auch den Server angeben.', 'Please name the server too.'));
  if (!host || host.includes('://')) return host?.trim();
  const credentials = user ? `${encodeURIComponent(user.trim())}:${encodeURIComponent(password ?? '')}@` : '';
  return `${port === 465 ? 'smtps' : 'smtp'}://${credentials}${host.trim()}${port ? `:${port}` : ''}`;
}

export function MailSettings({ email, seller }: Settings) {
  const { may } = useSession();
  const values = { email: email ?? {}, server: {} as Server };
  const off = email && may.administer && (
    <Confirm
      look="plain"
      title={t('E-Mail abschalten', 'Switch e-mail off')}
      effect={t(
        'Die Zugangsdaten werden gelöscht, und es geht keine E-Mail mehr hinaus.',
        'The credentials are deleted, and no e-mail goes out any more.',
      )}
      run={() => api.call('PATCH /v1/settings', { body: { email: null } })}
    >
      {t('Abschalten', 'Switch off')}
    </Confirm>
  );
  return (
    <SettingsForm
      key={String(!email)}
      values={values}
      settingsOf={({ email, server }) => ({ email: { ...email, smtpUrl: smtpUrlOf(server) } })}
      fieldOf={(path) => (path === 'email.smtpUrl' ? 'server.host' : path)}
    >
      <Card
        title={t('Ihr Mailserver', 'Your mail server')}
        about={
          email
            ? t(
                'Ein Server ist hinterlegt. Leere Felder lassen ihn, wie er ist.',
                'A server is stored. Empty fields leave it as it is.',
              )
            : t('Die SMTP-Daten nennt Ihr E-Mail-Anbieter.', 'Your e-mail provider has these SMTP details.')
        }
        actions={off}
      >
        <Fields>
          <Text name="server.host" label="Server" placeholder="smtp.example.com" required={!email} span={4} />
          <Decimal name="server.port" label="Port" placeholder="587" span={2} />
          <Text name="server.user" label={t('Benutzername', 'User name')} span={3} />
          <Text
            name="server.password"
            type="password"
            autoComplete="new-password"
            label={t('Passwort', 'Password')}
            span={3}
          />
        </Fields>
      </Card>
      <Card title={t('Versand', 'Sending')}>
        <Fields>
          <Text name="email.from" label={t('Absender', 'Sender')} placeholder={seller.email} required span={3} />
          <Text name="email.bcc" type="email" label={t('Blindkopie an', 'Blind copy to')} span={3} />
          <Check
            name="email.automatic"
            label={t('Jeden neuen Beleg sofort senden', 'Send every new document at once')}
            hint={t('Sofern der Empfänger eine E-Mail-Adresse hat.', 'If its recipient has an e-mail address.')}
          />
        </Fields>
      </Card>
    </SettingsForm>
  );
}
