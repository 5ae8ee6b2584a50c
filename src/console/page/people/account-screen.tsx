import { useState } from 'react';
import { api } from '../core/api.js';
import { nameIn, t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Form } from '../forms/form.js';
import { Text } from '../forms/inputs.js';
import { Card, Facts, Screen } from '../ui/layout.js';
import { ROLES } from '../words/names.js';
import { NewPassword } from './password-field.js';

export default function AccountScreen() {
  const { name, role, tenant, userId } = useSession();
  const [round, setRound] = useState(0);
  return (
    <Screen title={t('Ihr Zugang', 'Your account')}>
      <div className="stack narrow">
        <Card>
          <Facts
            of={[
              [userId ? t('E-Mail', 'E-mail') : t('API-Schlüssel', 'API key'), name],
              [t('Rolle', 'Role'), nameIn(ROLES, role)],
              [t('Unternehmen', 'Business'), tenant.name],
            ]}
          />
        </Card>
        {userId && (
          <Card
            title={t('Passwort ändern', 'Change your password')}
            about={t('Andere Geräte werden abgemeldet.', 'Other devices are signed out.')}
          >
            <Form<{ password: string; newPassword: string }>
              key={round}
              send={(values) =>
                api.call('POST /v1/password', { body: { ...values, email: name, tenantId: tenant.id } })
              }
              then={() => setRound(round + 1)}
              submit={t('Ändern', 'Change')}
              done={t('Das Passwort ist geändert.', 'The password is changed.')}
            >
              <Text
                name="password"
                type="password"
                autoComplete="current-password"
                label={t('Bisheriges Passwort', 'Current password')}
                required
              />
              <NewPassword name="newPassword" />
            </Form>
          </Card>
        )}
      </div>
    </Screen>
  );
}
