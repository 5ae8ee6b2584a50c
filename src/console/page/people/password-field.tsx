import { t } from '../core/language.js';
import { Text } from '../forms/inputs.js';

export const NewPassword = ({ name = 'password' }: { name?: string }) => (
  <Text
    name={name}
    type="password"
    autoComplete="new-password"
    label={t('Neues Passwort', 'New password')}
    hint={t('Mindestens 10 Zeichen.', 'At least 10 characters.')}
    required
  />
);

export const Email = () => (
  <Text name="email" type="email" autoComplete="username" label={t('E-Mail', 'E-mail')} required />
);
