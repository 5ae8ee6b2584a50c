import { t } from '../core/language.js';
import { Decimal, optionsOf, Select, Text } from '../forms/inputs.js';
import { SUPPLIES } from '../words/names.js';
import { useWatch } from 'react-hook-form';

/** The VAT that a price without tax data includes. */
export function DefaultVatFields() {
  const category = useWatch({ name: 'defaultVat.vatCategory' }) as string | undefined;
  return (
    <>
      <Select
        name="defaultVat.vatCategory"
        label={t('Steuer, wo keine angegeben ist', 'VAT where none is given')}
        span={3}
        options={[
          [null, t('Jedes Mal fragen', 'Ask each time')],
          ['S', t('Im Preis enthalten', 'Included in the price')],
          ['E', t('Steuerfrei', 'Exempt')],
        ]}
      />
      {category === 'S' && (
        <Decimal
          name="defaultVat.vatRatePercent"
          label={t('Steuersatz', 'VAT rate')}
          places={2}
          unit="%"
          required
          span={3}
        />
      )}
      {category === 'E' && (
        <Text
          name="defaultVat.exemptionReason"
          label={t('Grund der Steuerbefreiung', 'Reason for the exemption')}
          required
          span={3}
        />
      )}
    </>
  );
}

interface Vat {
  vatCategory?: string;
  vatRatePercent?: number;
  exemptionReason?: string;
}

/** Without what a category that was chosen before has left behind. */
export function defaultVatOf<Given extends Vat>(vat?: Given): Given | undefined {
  if (!vat?.vatCategory) return undefined;
  return { ...vat, [vat.vatCategory === 'S' ? 'exemptionReason' : 'vatRatePercent']: undefined };
}

export const SuppliesField = ({ required }: { required?: boolean }) => (
  <Select
    name="supplies"
    label={t('Was verkauft wird', 'What is sold')}
    options={[[null, ''], ...optionsOf(SUPPLIES)]}
    required={required}
  />
);
