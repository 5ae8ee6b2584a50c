import { t } from '../core/language.js';
import { Fields } from '../forms/field.js';
import { Amount, Check, Day, Decimal, Text } from '../forms/inputs.js';
import { Rows } from '../forms/rows.js';
import { reminderName } from '../reminders/remind-button.js';
import { Card } from '../ui/layout.js';
import { SettingsForm, type Settings } from './settings-form.js';

/** What the service goes by until levels are set. */
const DEFAULT_LEVELS = [{ afterDays: 7 }, { afterDays: 14 }, { afterDays: 14 }];

export function ReminderSettings({ reminders }: Settings) {
  const days = t('Tage', 'days');
  return (
    <SettingsForm values={{ reminders: { levels: DEFAULT_LEVELS, ...reminders } }}>
      <Card title={t('Mahnstufen', 'Reminder levels')}>
        <Check
          name="reminders.automatic"
          label={t('Fällige Mahnungen von selbst senden', 'Send reminders by themselves when due')}
          hint={t('Lesen Sie dann Ihre Kontoauszüge regelmäßig ein.', 'Then import your bank statements regularly.')}
        />
        <Rows
          name="reminders.levels"
          title={t('Stufe', 'Level')}
          add={t('Stufe hinzufügen', 'Add a level')}
          least={1}
          most={5}
          blank={() => ({ afterDays: 14 })}
        >
          {(path, index) => (
            <Fields>
              <h3>{reminderName(index + 1)}</h3>
              <Decimal
                name={`${path}.afterDays`}
                label={
                  index === 0 ? t('Nach Fälligkeit', 'After the due date') : t('Nach der vorigen', 'After the last')
                }
                unit={days}
                required
                span={2}
              />
              <Decimal
                name={`${path}.payWithinDays`}
                label={t('Neue Frist', 'Time to pay')}
                unit={days}
                placeholder="7"
                span={2}
              />
              <Amount name={`${path}.feeCents`} label={t('Mahnkosten', 'Fee')} span={2} />
              <Check name={`${path}.interest`} label={t('Verzugszinsen', 'Default interest')} span={3} />
              <Check
                name={`${path}.flatFee`}
                label={t('40 € Pauschale bei Unternehmen', '€40 flat fee for businesses')}
                span={3}
              />
              <Text name={`${path}.text`} label={t('Eigener Text', 'Your own text')} rows={1} />
            </Fields>
          )}
        </Rows>
      </Card>
      <Card
        title={t('Basiszinssatz', 'Base rate')}
        about={t(
          'Für Verzugszinsen. Bekannte Sätze sind eingebaut; neue nennt die Bundesbank im Januar und Juli.',
          'For default interest. Known rates are built in; the Bundesbank names new ones in January and July.',
        )}
      >
        <Rows
          name="reminders.baseRates"
          title={t('Satz', 'Rate')}
          add={t('Satz hinzufügen', 'Add a rate')}
          blank={() => ({ from: null })}
        >
          {(path) => (
            <Fields>
              <Day name={`${path}.from`} label={t('Gültig ab', 'From')} required span={3} />
              <Decimal
                name={`${path}.percent`}
                label={t('Satz', 'Rate')}
                places={2}
                unit="%"
                signed
                required
                span={3}
              />
            </Fields>
          )}
        </Rows>
      </Card>
    </SettingsForm>
  );
}
