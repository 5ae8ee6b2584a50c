import type { Schemas } from 'einmal/client';
import { Download, HandCoins } from 'lucide-react';
import { useForm, useWatch } from 'react-hook-form';
import { addDays } from '../../../domain/calendar.js';
import { api, save } from '../core/api.js';
import { day, invoiceCount, money } from '../core/format.js';
import { nameIn, t, type Words } from '../core/language.js';
import { useAnswer, useList } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { DocumentLink } from '../documents/links.js';
import { Confirm } from '../forms/confirm.js';
import { Form } from '../forms/form.js';
import { Day } from '../forms/inputs.js';
import { Action } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { Badge, Card, Empty, Screen } from '../ui/layout.js';
import { Loaded, LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { BankTabs } from './bank-tabs.js';

const STATUSES: Record<string, Words> = {
  pending: ['wartet', 'pending'],
  collected: ['eingezogen', 'collected'],
  returned: ['zurückgegangen', 'returned'],
  cancelled: ['verworfen', 'cancelled'],
};

const download = (id: string) => save(api.download('GET /v1/direct-debit-runs/{id}/xml', { path: { id } }));

export default function DebitsScreen() {
  const { may } = useSession();
  const runs = useList('GET /v1/direct-debit-runs');
  const empty = (
    <Empty
      icon={HandCoins}
      title={t('Noch kein Einzug', 'No collection yet')}
      about={t(
        'Offene Rechnungen mit Lastschriftmandat ergeben eine SEPA-Datei, die Sie bei Ihrer Bank hochladen.',
        'Open invoices with a mandate make up a SEPA file, which you upload at your bank.',
      )}
    />
  );
  return (
    <Screen
      title="Bank"
      actions={
        may.issue && (
          <DialogButton look="primary" dialog={<RunForm />}>
            {t('Lastschriften einziehen', 'Collect direct debits')}
          </DialogButton>
        )
      }
    >
      <BankTabs current="debits" />
      <Card>
        <LoadedList query={runs} empty={empty}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                [
                  t('Einzug am', 'Collected on'),
                  ({ collectOn, count }) => <Two below={invoiceCount(count)}>{day(collectOn)}</Two>,
                ],
                [t('Summe', 'Sum'), ({ sumCents }) => money(sumCents), 'amount'],
                [t('Aktion', 'Action'), (run) => <RunActions {...run} />, 'actions'],
              ]}
            />
          )}
        </LoadedList>
      </Card>
    </Screen>
  );
}

function RunActions({ id, cancelledAt }: Schemas['DebitRun']) {
  const { may } = useSession();
  return (
    <div className="row">
      {cancelledAt && <Badge>{nameIn(STATUSES, 'cancelled')}</Badge>}
      <DialogButton look="plain" dialog={<RunDetails id={id} />}>
        {t('Rechnungen', 'Invoices')}
      </DialogButton>
      {!cancelledAt && may.issue && (
        <Confirm
          look="plain"
          title={t('Einzug verwerfen', 'Discard the collection')}
          effect={t(
            'Nur, wenn die Datei nie zur Bank ging: Die Rechnungen kommen in den nächsten Einzug.',
            'Only if the file never went to the bank: its invoices go into the next collection.',
          )}
          run={() => api.call('DELETE /v1/direct-debit-runs/{id}', { path: { id } })}
        >
          {t('Verwerfen', 'Discard')}
        </Confirm>
      )}
      {!cancelledAt && (
        <Action icon={Download} run={() => download(id)}>
          {t('SEPA-Datei', 'SEPA file')}
        </Action>
      )}
    </div>
  );
}

function Debits({
  rows,
}: {
  rows: { invoiceId: string; number: string; debtorName: string; amountCents: number; status?: string }[];
}) {
  return (
    <Table
      rows={rows}
      columns={[
        [
          t('Rechnung', 'Invoice'),
          (row) => (
            <Two below={row.debtorName}>
              <DocumentLink id={row.invoiceId} number={row.number} />
            </Two>
          ),
          'text',
        ],
        [
          t('Betrag', 'Amount'),
          ({ amountCents, status }) => <Two below={status && nameIn(STATUSES, status)}>{money(amountCents)}</Two>,
          'amount',
        ],
      ]}
    />
  );
}

function RunDetails({ id }: { id: string }) {
  return (
    <Loaded query={useAnswer('GET /v1/direct-debit-runs/{id}', { path: { id } })}>
      {({ debits }) => <Debits rows={debits} />}
    </Loaded>
  );
}

function RunForm() {
  const form = useForm({ defaultValues: { collectOn: addDays(useSession().today, 3) } });
  const collectOn = useWatch({ control: form.control, name: 'collectOn' });
  const isDay = typeof collectOn === 'string';
  const collectable = useAnswer('GET /v1/direct-debit-runs/collectable', { query: { collectOn } }, { enabled: isDay });
  async function collect(values: { collectOn: string }, idempotencyKey: string) {
    await download((await api.call('POST /v1/direct-debit-runs', { body: { ...values, idempotencyKey } })).id);
  }
  return (
    <Form
      form={form}
      send={collect}
      submit={t('SEPA-Datei erstellen', 'Create the SEPA file')}
      done={t('Laden Sie die Datei jetzt bei Ihrer Bank hoch.', 'Now upload the file at your bank.')}
    >
      <Day name="collectOn" label={t('Einzug am', 'Collect on')} required />
      {isDay && (
        <Loaded query={collectable}>
          {({ count, sumCents, data }) => (
            <>
              <strong>{`${invoiceCount(count)} · ${money(sumCents)}`}</strong>
              {count > 0 && <Debits rows={data.slice(0, 20)} />}
            </>
          )}
        </Loaded>
      )}
    </Form>
  );
}
