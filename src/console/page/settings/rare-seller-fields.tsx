import { t } from '../core/language.js';
import { Country } from '../forms/country.js';
import { Fields } from '../forms/field.js';
import { Text } from '../forms/inputs.js';
import { Rows } from '../forms/rows.js';
import { Card, More } from '../ui/layout.js';

/** What EN 16931 can say about a seller, and few buyers ask for. */
export const RareSellerFields = () => (
  <Card title={t('Selten gebraucht', 'Rarely needed')}>
    <More title={t('Register und Kennungen', 'Register and identifiers')}>
      <Fields>
        <Text name="seller.tradingName" label={t('Geschäftsbezeichnung', 'Trading name')} />
        <Text name="seller.street3" label={t('Dritte Adresszeile', 'Third address line')} span={3} />
        <Text name="seller.region" label={t('Bundesland', 'State')} span={3} />
        <Text name="seller.registrationNumber" label={t('Registernummer', 'Registration number')} span={4} />
        <Text name="seller.registrationScheme" label={t('Schema (ICD)', 'Scheme (ICD)')} span={2} />
        <Text name="seller.electronicAddress.id" label={t('Elektronische Adresse', 'Electronic address')} span={4} />
        <Text name="seller.electronicAddress.scheme" label={t('Schema (EAS)', 'Scheme (EAS)')} span={2} />
      </Fields>
      <Rows
        name="seller.identifiers"
        title={t('Kennung', 'Identifier')}
        add={t('Kennung hinzufügen', 'Add an identifier')}
        blank={() => ({ id: null })}
      >
        {(path) => (
          <Fields>
            <Text name={`${path}.id`} label={t('Kennung, etwa GLN', 'Identifier, such as a GLN')} required span={4} />
            <Text name={`${path}.scheme`} label={t('Schema (ICD)', 'Scheme (ICD)')} span={2} />
          </Fields>
        )}
      </Rows>
    </More>
    <More title={t('Weitere Konten und Zahlungsempfänger', 'Further accounts and payee')}>
      <Rows
        name="seller.otherAccounts"
        title={t('Konto', 'Account')}
        add={t('Konto hinzufügen', 'Add an account')}
        blank={() => ({ iban: null })}
      >
        {(path) => (
          <Fields>
            <Text name={`${path}.iban`} label="IBAN" required span={4} />
            <Text name={`${path}.bic`} label="BIC" span={2} />
            <Text name={`${path}.accountName`} label={t('Kontoinhaber', 'Account holder')} />
          </Fields>
        )}
      </Rows>
      <Fields>
        <Text
          name="seller.payee.name"
          label={t('Zahlungsempfänger, etwa ein Factor', 'Payee, such as a factor')}
          span={4}
        />
        <Text name="seller.payee.id" label={t('Seine Kennung', 'Its identifier')} span={2} />
      </Fields>
    </More>
    <More title={t('Fiskalvertreter', 'Tax representative')}>
      <Fields>
        <Text name="seller.taxRepresentative.name" label="Name" span={4} />
        <Text name="seller.taxRepresentative.vatId" label={t('USt-IdNr.', 'VAT ID')} span={2} />
        <Text name="seller.taxRepresentative.street" label={t('Straße und Hausnummer', 'Street and number')} />
        <Text name="seller.taxRepresentative.postcode" label={t('PLZ', 'Postcode')} span={1} />
        <Text name="seller.taxRepresentative.city" label={t('Ort', 'City')} span={2} />
        <Country name="seller.taxRepresentative.country" span={3} />
      </Fields>
    </More>
  </Card>
);
