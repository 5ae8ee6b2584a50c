import type { Input } from 'einmal/client';
import { FileText, SearchX } from 'lucide-react';
import { signed } from '../../../domain/document-kinds.js';
import { day, documentCount, invoiceCount, joined, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useAnswer, useList } from '../core/queries.js';
import { addressOf, type Place } from '../core/router.js';
import { LinkButton } from '../ui/button.js';
import { Card, Empty, Screen } from '../ui/layout.js';
import { LoadedList } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import { DocumentLink } from './links.js';
import { ListFilters } from './list-filters.js';
import { NewInvoiceButton } from './new-invoice.js';
import { isCorrection, Status, type Document } from './status.js';
import { openSums } from './sums.js';

type Filters = NonNullable<Input<'GET /v1/invoice-totals'>['query']>;

export default function ListScreen({ query }: Place) {
  const { q, status, type, from, to } = query;
  const filters = { q, paymentStatus: status, type, from, to } as Filters;
  const isFiltered = Object.values(filters).some(Boolean);
  const isByDueDate = status === 'unpaid' || status === 'overdue';
  const order = isByDueDate ? ({ orderBy: 'dueDate', order: 'asc' } as const) : ({ order: 'desc' } as const);
  const list = useList('GET /v1/invoices', { query: { ...filters, ...order } });
  const empty = isFiltered ? (
    <Empty
      icon={SearchX}
      title={t('Nichts gefunden', 'Nothing found')}
      actions={<LinkButton href={addressOf('documents')}>{t('Alle Belege zeigen', 'Show all documents')}</LinkButton>}
    />
  ) : (
    <Empty
      icon={FileText}
      title={t('Noch keine Belege', 'No documents yet')}
      about={t(
        'Jede Rechnung erscheint hier, ob von Hand geschrieben oder aus einem Shop.',
        'Every invoice appears here, whether written by hand or from a shop.',
      )}
      actions={<NewInvoiceButton />}
    />
  );
  return (
    <Screen title={t('Belege', 'Documents')} actions={<NewInvoiceButton />}>
      <Card>
        <ListFilters query={query} />
        <LoadedList query={list} empty={empty}>
          {(rows) => (
            <>
              {isFiltered && <Totals filters={filters} isByDueDate={isByDueDate} />}
              <DocumentTable rows={rows} />
            </>
          )}
        </LoadedList>
      </Card>
    </Screen>
  );
}

function Totals({ filters, isByDueDate }: { filters: Filters; isByDueDate: boolean }) {
  const { data, error } = useAnswer('GET /v1/invoice-totals', { query: filters });
  if (!data || error)
    return (
      <p className="quiet">
        {error ? t('Die Summe ist gerade nicht zu haben.', 'The sum cannot be had right now.') : '…'}
      </p>
    );
  const count = (filters.paymentStatus ? invoiceCount : documentCount)(data.count);
  const isOwedBack = filters.paymentStatus === 'refundOwed';
  const sum =
    data.complete &&
    (isByDueDate || isOwedBack) &&
    `${openSums(data.sums)} ${isOwedBack ? t('zu erstatten', 'to refund') : t('offen', 'open')}`;
  return (
    <p role="status">
      <strong>{joined([data.complete ? count : t(`Über ${count}`, `Over ${count}`), sum])}</strong>
      {isByDueDate && <span className="quiet"> · {t('älteste Fälligkeit zuerst', 'earliest due date first')}</span>}
    </p>
  );
}

function DocumentTable({ rows }: { rows: Document[] }) {
  const openOf = (row: Document) => (isCorrection(row) ? 0 : row.state.openCents);
  return (
    <Table
      rows={rows}
      columns={[
        [t('Nummer', 'Number'), (row) => <DocumentLink {...row} whole />, 'tight'],
        [
          t('Empfänger', 'Recipient'),
          ({ recipient, orderReference }) => (
            <Two below={orderReference}>{recipient.name ?? t('Barverkauf', 'Counter sale')}</Two>
          ),
          'text',
        ],
        [t('Datum', 'Date'), ({ issueDate }) => day(issueDate), 'tight quiet'],
        [t('Fällig', 'Due'), (row) => (openOf(row) > 0 && row.dueDate ? day(row.dueDate) : null), 'tight quiet named'],
        ['Status', (row) => <Status document={row} />, 'end'],
        [t('Betrag', 'Total'), (row) => money(signed(row, row.totals.grossCents), row.currency), 'amount'],
        [
          t('Offen', 'Open'),
          (row) => (openOf(row) ? <strong>{money(openOf(row), row.currency)}</strong> : null),
          'amount named',
        ],
      ]}
    />
  );
}
