import type { Schemas } from 'einmal/client';
import { api } from '../core/api.js';
import { joined } from '../core/format.js';
import { nameIn, t, type Words } from '../core/language.js';
import { useList } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { FieldFault } from '../forms/faults.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Decimal, optionsOf, Select, Text, type Option } from '../forms/inputs.js';
import { DialogButton } from '../ui/dialog.js';
import { Card } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { LANGUAGES } from '../words/names.js';
import { SettingsForm, type Settings } from './settings-form.js';

const SERIES: Record<string, Words> = {
  invoice: ['Rechnungen', 'Invoices'],
  correction: ['Korrekturen', 'Corrections'],
};

export function InvoiceSettings({ paymentTermsDays, language, timeZone }: Settings) {
  const { may } = useSession();
  const series = useList('GET /v1/series', { query: { limit: 100 } });
  const next = ({ counters }: Schemas['SeriesAnswer']) =>
    counters
      .slice(-2)
      .map(({ year, nextNumber }) => joined([year, nextNumber], ': '))
      .join(', ') || '1';
  return (
    <>
      <Card title={t('Vorgaben', 'Defaults')}>
        <SettingsForm values={{ paymentTermsDays, language, timeZone }}>
          <Fields>
            <Decimal
              name="paymentTermsDays"
              label={t('Zahlungsziel', 'Days to pay')}
              unit={t('Tage', 'days')}
              hint={t('Leer: keine Fälligkeit.', 'Empty: no due date.')}
              span={2}
            />
            <Select
              name="language"
              label={t('Sprache der Belege', 'Language of documents')}
              options={optionsOf(LANGUAGES)}
              span={4}
            />
            <Select
              name="timeZone"
              label={t('Zeitzone', 'Time zone')}
              options={Intl.supportedValuesOf('timeZone').map((zone): Option => [zone, zone])}
            />
          </Fields>
        </SettingsForm>
      </Card>
      <Card
        title={t('Nummernkreise', 'Number series')}
        actions={
          may.administer && <DialogButton dialog={<SeriesForm />}>{t('Neuer Nummernkreis', 'New series')}</DialogButton>
        }
      >
        <LoadedList query={series} empty={null}>
          {(rows) => (
            <Table
              rows={rows.toSorted((one, other) => Number(other.name === 'invoice') - Number(one.name === 'invoice'))}
              columns={[
                ['Name', ({ name, pattern }) => <Two below={<code>{pattern}</code>}>{nameIn(SERIES, name)}</Two>],
                [t('Nächster Zähler', 'Next counter'), next, 'named'],
                may.administer && [
                  t('Aktion', 'Action'),
                  (row) => (
                    <DialogButton look="plain" title={nameIn(SERIES, row.name)} dialog={<SeriesForm stored={row} />}>
                      {t('Ändern', 'Change')}
                    </DialogButton>
                  ),
                  'actions',
                ],
              ]}
            />
          )}
        </LoadedList>
      </Card>
    </>
  );
}

function SeriesForm({ stored }: { stored?: Schemas['SeriesAnswer'] }) {
  const { today, series } = useSession();
  function send({ name, pattern, nextNumber }: { name: string; pattern: string; nextNumber?: number }) {
    if (!stored && series.includes(name))
      throw new FieldFault('name', t('Diesen Namen gibt es schon.', 'This name is taken.'));
    const year = /\{YY(YY)?\}/.test(pattern) ? Number(today.slice(0, 4)) : undefined;
    return api.call('PUT /v1/series/{name}', {
      path: { name },
      body: { pattern, start: nextNumber ? { year, nextNumber } : undefined },
    });
  }
  return (
    <Form
      values={{ name: stored?.name, pattern: stored?.pattern }}
      send={send}
      fieldOf={(path) => (path.startsWith('start') ? 'nextNumber' : path)}
      submit={t('Speichern', 'Save')}
    >
      {!stored && <Text name="name" label="Name" required />}
      <Text
        name="pattern"
        label={t('Muster', 'Pattern')}
        hint={t(
          '{YYYY} ist das Jahr, {N} der Zähler, {N:5} der Zähler mit fünf Stellen.',
          '{YYYY} is the year, {N} the counter, {N:5} the counter in five digits.',
        )}
        placeholder="RE-{YYYY}-{N}"
        required
      />
      <Decimal
        name="nextNumber"
        label={t('Zähler beginnt bei', 'Counter starts at')}
        hint={t(
          'Um ein früheres Programm fortzuführen. Nur vor dem ersten Beleg dieses Jahres.',
          "To go on where an earlier tool stopped. Only before this year's first document.",
        )}
      />
    </Form>
  );
}
