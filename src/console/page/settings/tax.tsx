import { t } from '../core/language.js';
import { Country } from '../forms/country.js';
import { Fields } from '../forms/field.js';
import { Check, Day, Decimal, optionsOf, Select, Text, Typed } from '../forms/inputs.js';
import { number, type Notation } from '../forms/notations.js';
import { Rows } from '../forms/rows.js';
import { Card } from '../ui/layout.js';
import { SUPPLIES } from '../words/names.js';
import { SmallBusiness } from './seller-fields.js';
import { SettingsForm, type Settings } from './settings-form.js';

type Rate = number | 'standard' | 'reduced';

/** A class may follow a country's own standard or reduced rate. */
const classRate: Notation<Rate> = {
  read: (typed) =>
    /^(standard|regel)/i.test(typed.trim())
      ? 'standard'
      : /^(reduced|erm)/i.test(typed.trim())
        ? 'reduced'
        : number(2).read(typed),
  write: (rate) =>
    rate === 'standard' ? t('Regelsatz', rate) : rate === 'reduced' ? t('ermäßigt', rate) : number(2).write(rate),
};

const rateList: Notation<number[]> = {
  read(typed) {
    const rates = typed
      .split(/[;\s%]+/)
      .filter(Boolean)
      .map((one) => number(2).read(one.replace(/,$/, '')));
    return rates.find((rate) => rate instanceof Error) ?? (rates as number[]);
  },
  write: (rates) => rates.map(number(2).write).join('; '),
};

export function TaxSettings({
  seller: { smallBusiness, oss },
  vatBasis,
  supplies,
  vatClasses = {},
  vatRates = [],
}: Settings) {
  const classes = Object.entries(vatClasses).flatMap(([name, rates]) =>
    Object.entries(rates).map(([country, rate]) => ({ name, country, rate })),
  );
  const values = { seller: { smallBusiness, oss }, vatBasis, supplies, vatRates, classes };
  function settingsOf({ classes, ...rest }: typeof values) {
    const grouped = Object.entries(Object.groupBy(classes, ({ name }) => name.trim()));
    return {
      ...rest,
      vatClasses: Object.fromEntries(
        grouped.map(([name, rows = []]) => [
          name,
          Object.fromEntries(rows.map(({ country, rate }) => [country, rate])),
        ]),
      ),
    };
  }
  return (
    <SettingsForm {...{ values, settingsOf }}>
      <Card title={t('Umsatzsteuer', 'VAT')}>
        <Fields>
          <SmallBusiness />
          <Check
            name="seller.oss"
            label={t('Zum One-Stop-Shop angemeldet', 'Registered for the One-Stop-Shop')}
            hint={t(
              'Verbraucher in anderen EU-Staaten zahlen dann die Steuer ihres Landes.',
              "Consumers in other EU states then pay their own country's VAT.",
            )}
          />
          <Select
            name="vatBasis"
            label={t('Umsätze zählen', 'Revenue counts')}
            options={[
              ['supply', t('nach Leistungsdatum (Soll-Versteuerung)', 'by date of supply (accrual)')],
              ['payment', t('nach Zahlungseingang (Ist-Versteuerung)', 'by date of payment (cash basis)')],
              ['issue', t('nach Belegdatum', 'by date of issue')],
            ]}
          />
          <Select
            name="supplies"
            label={t('Meist verkauft werden', 'You mostly sell')}
            hint={t('Davon hängt die Steuer ins Ausland ab.', 'VAT abroad depends on it.')}
            options={[[null, t('Jedes Mal fragen', 'Ask each time')], ...optionsOf(SUPPLIES)]}
          />
        </Fields>
      </Card>
      <Card
        title={t('Eigene Steuerklassen', 'Your own VAT classes')}
        about={t(
          'Für Waren, deren Satz je Land anders ist, etwa Bücher. Eine Zeile je Land.',
          'For goods whose rate differs by country, such as books. One row for each country.',
        )}
      >
        <Rows
          name="classes"
          title={t('Steuerklasse', 'VAT class')}
          add={t('Zeile hinzufügen', 'Add a row')}
          blank={() => ({ country: 'DE' })}
        >
          {(path) => (
            <Fields>
              <Text name={`${path}.name`} label={t('Klasse', 'Class')} required span={2} />
              <Country name={`${path}.country`} required span={2} />
              <Typed name={`${path}.rate`} notation={classRate} label={t('Satz in %', 'Rate in %')} required span={2} />
            </Fields>
          )}
        </Rows>
      </Card>
      <Card
        title={t('Geänderte Steuersätze', 'Changed VAT rates')}
        about={t(
          'Die Sätze der EU sind eingebaut. Ändert ein Land seine, tragen Sie das hier ein.',
          "The EU's rates are built in. If a country changes its own, enter that here.",
        )}
      >
        <Rows
          name="vatRates"
          title={t('Änderung', 'Change')}
          add={t('Änderung hinzufügen', 'Add a change')}
          blank={() => ({ country: 'AT' })}
        >
          {(path) => (
            <Fields>
              <Country name={`${path}.country`} required span={3} />
              <Day name={`${path}.from`} label={t('Gültig ab', 'From')} required span={3} />
              <Decimal name={`${path}.standard`} label={t('Regelsatz', 'Standard rate')} places={2} unit="%" span={3} />
              <Typed
                name={`${path}.reduced`}
                notation={rateList}
                label={t('Ermäßigte Sätze', 'Reduced rates')}
                placeholder="10; 13"
                span={3}
              />
            </Fields>
          )}
        </Rows>
      </Card>
    </SettingsForm>
  );
}
