import { useQuery } from '@tanstack/react-query';
import type { Schemas } from 'einmal/client';
import { api, reader } from '../core/api.js';
import { t } from '../core/language.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Check, Text } from '../forms/inputs.js';
import { SellerAddress, SellerTaxNumbers, SmallBusiness } from '../settings/seller-fields.js';
import { Card, Screen } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { arrive, ToSignIn } from './invitation.js';
import { Email, NewPassword } from './password-field.js';

type Values = Omit<Schemas['SetupInput'], 'token'> & { isSandbox?: boolean };

export default function Setup({ token }: { token: string }) {
  const link = useQuery({
    queryKey: ['setup', token],
    queryFn: () => reader.call('POST /v1/setup/look-up', { body: { token } }).then(() => true),
  });
  function send({ isSandbox, ...values }: Values) {
    return api.call('POST /v1/setup', { body: { ...values, token, mode: isSandbox ? 'sandbox' : 'live' } });
  }
  return (
    <Screen
      title={t('Willkommen bei einmal', 'Welcome to einmal')}
      about={t('Diese Angaben genügen für Ihre erste Rechnung.', 'This is all that your first invoice needs.')}
    >
      <Loaded query={link}>
        {() => (
          <Form<Values, Schemas['SignedIn']> send={send} then={arrive} quiet submit={t('Einrichten', 'Set up')}>
            <Card
              title={t('Ihr Unternehmen', 'Your business')}
              about={t(
                'So steht es auf Ihren Rechnungen. Sie können es später ändern.',
                'As your invoices will show it. You can change it later.',
              )}
            >
              <Fields>
                <SellerAddress />
                <SellerTaxNumbers />
                <Text
                  name="seller.iban"
                  label="IBAN"
                  hint={t('Wohin Ihre Kunden überweisen.', 'Where your customers pay.')}
                />
                <SmallBusiness />
              </Fields>
            </Card>
            <Card title={t('Ihr Zugang', 'Your account')}>
              <Email />
              <NewPassword />
              <Check
                name="isSandbox"
                label={t('Nur zum Ausprobieren', 'Only to try it out')}
                hint={t(
                  'Alle Belege sind dann als Test gekennzeichnet. Das lässt sich nicht umstellen.',
                  'Every document then says that it is a test. This cannot be switched later.',
                )}
              />
            </Card>
          </Form>
        )}
      </Loaded>
      {link.error && <ToSignIn />}
    </Screen>
  );
}
