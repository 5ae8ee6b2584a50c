import type { Schemas } from 'einmal/client';
import { nameIn, t, type Words } from '../core/language.js';
import { Fields } from '../forms/field.js';
import { Check, Decimal, Select, Text } from '../forms/inputs.js';
import { Rows } from '../forms/rows.js';
import { Card, More } from '../ui/layout.js';
import { DEBTOR_ACCOUNTS, MONEY_ACCOUNTS, REVENUE_ACCOUNTS } from './datev-accounts.js';
import { SettingsForm, type Settings } from './settings-form.js';

export const DatevNumbers = () => (
  <>
    <Decimal name="datev.adviserNumber" label={t('Beraternummer', 'Adviser number')} span={2} />
    <Decimal name="datev.clientNumber" label={t('Mandantennummer', 'Client number')} span={2} />
    <Select
      name="datev.chart"
      label={t('Kontenrahmen', 'Chart of accounts')}
      options={[
        ['SKR03', 'SKR03'],
        ['SKR04', 'SKR04'],
      ]}
      span={2}
    />
  </>
);

/** With the service's defaults, so that a choice shows what holds. */
export const datevValuesOf = (datev: Schemas['DatevSettingsDto'] = {}) => ({
  datev: { chart: 'SKR03', debtors: 'collective', bankPayments: true, providerFees: 'exempt', ...datev },
});

function Numbers({ group, names }: { group: string; names: Record<string, Words> }) {
  return (
    <Fields>
      {Object.keys(names).map((name) => (
        <Text key={name} name={`datev.${group}.${name}`} label={nameIn(names, name)} inputMode="numeric" span={3} />
      ))}
    </Fields>
  );
}

export function DatevSettings({ datev }: Settings) {
  return (
    <SettingsForm values={datevValuesOf(datev)} right="account">
      <Card
        title={t('Kanzlei und Mandant', 'Adviser and client')}
        about={t('Diese Angaben nennt Ihnen Ihre Steuerkanzlei.', 'Your tax adviser will give you these.')}
      >
        <Fields>
          <DatevNumbers />
          <Text
            name="datev.fiscalYearStart"
            label={t('Beginn des Wirtschaftsjahrs', 'Start of the fiscal year')}
            placeholder={t('01.01.', '01-01')}
            span={3}
          />
          <Decimal
            name="datev.accountLength"
            label={t('Sachkontenlänge', 'Length of account numbers')}
            placeholder="4"
            span={3}
          />
          <Select
            name="datev.debtors"
            label={t('Debitoren', 'Debtors')}
            span={3}
            options={[
              ['collective', t('Ein Sammelkonto', 'One collective account')],
              ['perCustomer', t('Ein Konto je Kunde', 'One account per customer')],
            ]}
          />
          <Select
            name="datev.providerFees"
            label={t('Gebühren der Zahlungsdienste', "Payment providers' fees")}
            span={3}
            options={[
              ['exempt', t('Steuerfrei', 'Exempt')],
              ['reverseCharge', 'Reverse Charge'],
            ]}
          />
          <Check
            name="datev.bankPayments"
            label={t('Bankzahlungen mit exportieren', 'Export bank payments too')}
            hint={t(
              'Abschalten, wenn die Kanzlei das Konto selbst bucht.',
              'Switch off if your adviser books the bank account.',
            )}
          />
        </Fields>
      </Card>
      <Card
        title={t('Abweichende Konten', 'Other accounts')}
        about={t('Leere Felder folgen dem Kontenrahmen.', 'Empty fields follow the chart.')}
      >
        <More title={t('Erlöskonten', 'Revenue accounts')}>
          <Numbers group="accounts" names={REVENUE_ACCOUNTS} />
        </More>
        <More title={t('BU-Schlüssel', 'Tax keys')}>
          <Numbers group="taxKeys" names={REVENUE_ACCOUNTS} />
        </More>
        <More title={t('Debitoren nach Zahlungsart', 'Debtors by payment method')}>
          <Numbers group="accounts" names={DEBTOR_ACCOUNTS} />
        </More>
        <More title={t('Geldkonten', 'Money accounts')}>
          <Numbers group="accounts" names={MONEY_ACCOUNTS} />
          <Rows
            name="datev.clearingAccounts"
            title={t('Zahlungsdienst', 'Provider')}
            add={t('Eigenes Konto für einen Zahlungsdienst', "A provider's own account")}
            blank={() => ({ provider: 'paypal' })}
          >
            {(path) => (
              <Fields>
                <Text name={`${path}.provider`} label={t('Zahlungsdienst', 'Provider')} required span={3} />
                <Text name={`${path}.account`} label={t('Konto', 'Account')} inputMode="numeric" required span={3} />
              </Fields>
            )}
          </Rows>
        </More>
      </Card>
    </SettingsForm>
  );
}
