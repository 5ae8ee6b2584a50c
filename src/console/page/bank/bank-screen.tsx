import { Landmark } from 'lucide-react';
import { api } from '../core/api.js';
import { day, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useList } from '../core/queries.js';
import { setQuery, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { DocumentLink } from '../documents/links.js';
import { Confirm } from '../forms/confirm.js';
import { Action } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { Badge, Card, Choices, Empty, Screen, type Tone } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { BankTabs } from './bank-tabs.js';
import { useImport } from './import.js';
import MatchDialog from './match-form.js';
import { REASONS, type Transaction } from './reasons.js';

type Status = Transaction['status'];

const statuses = (): Record<Status, [Tone, string]> => ({
  suggested: ['warning', t('Vorschlag', 'Suggested')],
  unmatched: ['warning', t('Offen', 'Unmatched')],
  matched: ['good', t('Zugeordnet', 'Matched')],
  ignored: ['neutral', t('Ignoriert', 'Ignored')],
});

export default function BankScreen({ query }: Place) {
  const { may } = useSession();
  const status = query.status as Status | undefined;
  const list = useList('GET /v1/bank-transactions', { query: { status } });
  const { button, outcome } = useImport();
  const empty = status ? (
    <Empty icon={Landmark} title={t('Hier ist nichts', 'Nothing here')} />
  ) : (
    <Empty
      icon={Landmark}
      title={t('Noch kein Kontoauszug', 'No bank statement yet')}
      about={t(
        'Laden Sie im Online-Banking die Umsätze als camt, MT940 oder CSV, und lesen Sie die Datei hier ein. Zahlungen finden ihre Rechnungen von selbst.',
        'Download your transactions from online banking as camt, MT940 or CSV, and import the file here. Payments find their invoices by themselves.',
      )}
    />
  );
  return (
    <Screen title="Bank" actions={may.issue && button}>
      <BankTabs current="bank" />
      {outcome}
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
        <LoadedList query={list} empty={empty}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                [t('Datum', 'Date'), ({ bookedOn }) => day(bookedOn), 'tight quiet'],
                [t('Umsatz', 'Transaction'), ({ partyName, text }) => <Two below={text}>{partyName}</Two>, 'text'],
                [t('Zuordnung', 'Match'), (row) => <Match {...row} />],
                [
                  t('Betrag', 'Amount'),
                  ({ amountCents, currency }) => <strong>{money(amountCents, currency)}</strong>,
                  'amount',
                ],
                may.issue && [t('Aktion', 'Action'), (row) => <Actions key={row.status} {...row} />, 'actions'],
              ]}
            />
          )}
        </LoadedList>
      </Card>
    </Screen>
  );
}

function Match({ status, reason, allocations, suggestions }: Transaction) {
  const [tone, text] = statuses()[status];
  return (
    <Two below={reason && t(...REASONS[reason])}>
      <span className="row">
        <Badge tone={tone}>{text}</Badge>
        {(status === 'suggested' ? suggestions : allocations).slice(0, 5).map(({ invoiceId, number }) => (
          <DocumentLink key={invoiceId} id={invoiceId} number={number} />
        ))}
      </span>
    </Two>
  );
}

function Actions({ id, status }: Transaction) {
  const undo = (idempotencyKey: string) =>
    api.call('POST /v1/bank-transactions/{id}/unmatch', { path: { id }, body: { idempotencyKey } });
  const ignore = (idempotencyKey: string) =>
    api.call('POST /v1/bank-transactions/{id}/ignore', { path: { id }, body: { idempotencyKey } });
  return (
    <div className="row">
      {status === 'matched' && (
        <Confirm
          look="plain"
          title={t('Zuordnung aufheben', 'Undo the match')}
          effect={t(
            'Die Zahlung wird zurückgebucht, und die Rechnung ist wieder offen.',
            'The payment is reversed, and the invoice is open again.',
          )}
          run={undo}
        >
          {t('Aufheben', 'Undo')}
        </Confirm>
      )}
      {status === 'ignored' && (
        <Action look="plain" run={undo}>
          {t('Zurückholen', 'Bring back')}
        </Action>
      )}
      {(status === 'suggested' || status === 'unmatched') && (
        <>
          <Action look="plain" run={ignore}>
            {t('Ignorieren', 'Ignore')}
          </Action>
          <DialogButton dialog={<MatchDialog id={id} />}>{t('Zuordnen', 'Match')}</DialogButton>
        </>
      )}
    </div>
  );
}
