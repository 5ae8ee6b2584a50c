import type { Schemas } from 'einmal/client';
import { Store } from 'lucide-react';
import { api } from '../core/api.js';
import { day, joined, moment, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useList } from '../core/queries.js';
import { setQuery, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { DocumentLink } from '../documents/links.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Day } from '../forms/inputs.js';
import { DialogButton } from '../ui/dialog.js';
import { Badge, Card, Choices, Empty, Notice, Screen, type Tone } from '../ui/layout.js';
import { Explained, Loaded, LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { explainProblem } from '../words/explain.js';
import { SOURCES, type Source } from '../words/names.js';
import { ConnectionForm } from './connection-form.js';
import { SOURCE_NAMES, useConnections, type Connection } from './connection.js';
import { reasonOf } from './reasons.js';
import { SettleButton } from './settle-form.js';

type Status = Schemas['SaleStatus'];

const statuses = (): Record<Status, [Tone, string]> => ({
  needsAttention: ['warning', t('Zu klären', 'To settle')],
  waiting: ['neutral', t('Wartet', 'Waiting')],
  invoiced: ['good', t('Berechnet', 'Invoiced')],
  skipped: ['neutral', t('Übersprungen', 'Skipped')],
});

export default function ShopsScreen({ query }: Place) {
  const { may } = useSession();
  const connections = useConnections(may.account);
  const source =
    SOURCE_NAMES.find((name) => name === query.source) ??
    SOURCE_NAMES.find((name) => connections.data?.[name]) ??
    'stripe';
  const sales = <Sales source={source} status={query.status as Status | undefined} />;
  return (
    <Screen
      title={t('Shops und Stripe', 'Shops and Stripe')}
      about={t(
        'Jeder Verkauf erhält genau eine Rechnung, jede Erstattung eine Korrektur.',
        'Each sale gets exactly one invoice, and each refund one credit note.',
      )}
    >
      <Choices
        label={t('Quelle', 'Source')}
        value={source}
        onChange={(chosen) => setQuery({ source: chosen })}
        options={SOURCE_NAMES.map((name) => [name, SOURCES[name]])}
      />
      {!may.account && sales}
      {may.account && (
        <Loaded query={connections}>
          {({ [source]: connection }) => (
            <>
              <ConnectionCard source={source} connection={connection} />
              {connection && sales}
            </>
          )}
        </Loaded>
      )}
    </Screen>
  );
}

function ConnectionCard({ source, connection }: { source: Source; connection: Connection | null }) {
  const { may, settings } = useSession();
  const name = SOURCES[source];
  const edit = may.administer && (
    <DialogButton
      look={connection ? undefined : 'primary'}
      title={name}
      dialog={<ConnectionForm source={source} connection={connection} />}
    >
      {connection ? t('Bearbeiten', 'Edit') : t(`${name} verbinden`, `Connect ${name}`)}
    </DialogButton>
  );
  if (!connection) {
    return (
      <Card>
        <Empty
          icon={Store}
          title={t(`${name} ist nicht verbunden`, `${name} is not connected`)}
          about={t(
            'Die Verbindung liest nur. Rechnungen entstehen dann von selbst.',
            'The connection only reads. Invoices then come by themselves.',
          )}
          actions={edit}
        />
      </Card>
    );
  }
  const { startsOn, syncedUntil, problem } = connection;
  const sync = (
    <Form<{ from: string; to?: string }>
      values={{ from: startsOn }}
      send={(body) => api.call(`POST /v1/${source}/sync`, { body })}
      submit={t('Abgleichen', 'Sync')}
      done={t('Der Abgleich läuft.', 'The sync is running.')}
    >
      <p>
        {t(
          'Holt nach, was in diesen Tagen verkauft wurde. Nichts wird doppelt berechnet.',
          'Fetches what was sold on these days. Nothing is invoiced twice.',
        )}
      </p>
      <Fields>
        <Day name="from" label={t('Von', 'From')} required span={3} />
        <Day name="to" label={t('Bis', 'To')} placeholder={t('heute', 'today')} span={3} />
      </Fields>
    </Form>
  );
  return (
    <Card
      title={t(`${name} ist verbunden`, `${name} is connected`)}
      about={joined([
        t(`Verkäufe ab ${day(startsOn)}`, `Sales from ${day(startsOn)}`),
        syncedUntil && `${t('abgeglichen bis', 'synced until')} ${moment(syncedUntil, settings.timeZone)}`,
      ])}
      actions={
        <>
          {may.issue && <DialogButton dialog={sync}>{t('Abgleichen', 'Sync')}</DialogButton>}
          {edit}
        </>
      }
    >
      {problem && (
        <Notice tone="warning">
          <Explained {...explainProblem(problem)} />
        </Notice>
      )}
    </Card>
  );
}

function Sales({ source, status }: { source: Source; status?: Status }) {
  const { may } = useSession();
  const list = useList(`GET /v1/${source}/sales`, { query: { status } });
  const state = (sale: Schemas['SaleAnswer']) => (
    <Two below={sale.reason && reasonOf(sale.reason).title}>
      <span className="row">
        <Badge tone={statuses()[sale.status][0]}>{statuses()[sale.status][1]}</Badge>
        {sale.invoiceNumber && <DocumentLink id={sale.invoiceId} number={sale.invoiceNumber} />}
      </span>
    </Two>
  );
  const canSettle = (sale: Schemas['SaleAnswer']) => sale.status === 'needsAttention' || sale.reason === 'DISMISSED';
  return (
    <Card>
      <Choices
        label="Status"
        value={status ?? ''}
        onChange={(chosen) => setQuery({ status: chosen })}
        options={[
          ['', t('Alle', 'All')],
          ...Object.entries(statuses()).map(([name, [, text]]): [string, string] => [name, text]),
        ]}
      />
      <LoadedList
        query={list}
        empty={
          <Empty
            icon={Store}
            title={t('Keine Verkäufe', 'No sales')}
            about={!status && t('Der nächste erscheint hier von selbst.', 'The next one appears here by itself.')}
          />
        }
      >
        {(rows) => (
          <Table
            rows={rows}
            columns={[
              [t('Datum', 'Date'), ({ soldOn }) => day(soldOn), 'tight quiet'],
              [
                t('Verkauf', 'Sale'),
                (sale) => <Two below={sale.orderNumber ?? sale.key}>{sale.recipientName}</Two>,
                'text',
              ],
              ['Status', state],
              [t('Betrag', 'Amount'), ({ totalCents, currency }) => money(totalCents, currency), 'amount'],
              may.issue && [
                t('Aktion', 'Action'),
                (sale) => (canSettle(sale) ? <SettleButton source={source} id={sale.id} /> : null),
                'actions',
              ],
            ]}
          />
        )}
      </LoadedList>
    </Card>
  );
}
