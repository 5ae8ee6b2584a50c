import { useWatch } from 'react-hook-form';
import { t } from '../core/language.js';
import { Country } from './country.js';
import { Text } from './inputs.js';

/** All of an address but its name. Which parts a country needs is for the service to say. */
export function AddressFields({ name }: { name: string }) {
  const country = useWatch({ name: `${name}.country` }) as string | undefined;
  const isAbroad = !!country && country !== 'DE';
  return (
    <>
      <Text name={`${name}.street`} label={t('Straße und Hausnummer', 'Street and number')} span={4} />
      <Text name={`${name}.street2`} label={t('Zusatz', 'Second line')} span={2} />
      <Text name={`${name}.postcode`} label={t('PLZ', 'Postcode')} span={1} />
      <Text name={`${name}.city`} label={t('Ort', 'City')} span={2} />
      <Country name={`${name}.country`} span={3} />
      {isAbroad && <Text name={`${name}.region`} label={t('Region oder Bundesstaat', 'Region or state')} />}
    </>
  );
}
