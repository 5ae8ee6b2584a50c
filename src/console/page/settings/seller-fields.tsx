import { t } from '../core/language.js';
import { Check, Text } from '../forms/inputs.js';

// The first start asks for these too.

export const SellerAddress = () => (
  <>
    <Text name="seller.name" label={t('Name oder Firma', 'Name or company')} autoComplete="organization" required />
    <Text
      name="seller.street"
      label={t('Straße und Hausnummer', 'Street and number')}
      autoComplete="address-line1"
      required
      span={4}
    />
    <Text name="seller.street2" label={t('Zusatz', 'Second line')} span={2} />
    <Text
      name="seller.postcode"
      label={t('PLZ', 'Postcode')}
      autoComplete="postal-code"
      inputMode="numeric"
      required
      span={2}
    />
    <Text name="seller.city" label={t('Ort', 'City')} autoComplete="address-level2" required span={4} />
  </>
);

export const SellerTaxNumbers = () => (
  <>
    <Text
      name="seller.vatId"
      label={t('USt-IdNr.', 'VAT ID')}
      hint={t('Eine der beiden Nummern genügt.', 'One of the two numbers is enough.')}
      span={3}
    />
    <Text name="seller.taxNumber" label={t('Steuernummer', 'Tax number')} span={3} />
  </>
);

export const SmallBusiness = () => (
  <Check
    name="seller.smallBusiness"
    label={t('Kleinunternehmer (§ 19 UStG)', 'Small business (§ 19 UStG)')}
    hint={t('Rechnungen weisen dann keine Umsatzsteuer aus.', 'Invoices then show no VAT.')}
  />
);
