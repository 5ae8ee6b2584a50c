import { isoInstant } from '../../database/statement.js';
import { byBookingDay } from '../selection/days.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { invoiceWith, selectedRows } from '../selection/selected-rows.js';
import { alongside, inPeriod } from '../selection/selection.js';
import { codeColumn, column, type Column, type Pages } from '../tables/table.js';
import type { Cells, TableDescription } from './gobd-tables.js';

const ROWS_PER_PAGE = 200;

/** A table that lies outside the hash chains. */
export interface RecordTable extends TableDescription {
  pages(scope: Scope): Pages<Cells>;
}

/** Reads on from the last row of each page. `sql` gets the tenant, that row's cells by name, and a test for the period. */
async function* byKey(
  { database, selection }: Scope,
  first: Cells,
  sql: (tenant: string, last: (name: string, type: string) => string, within: (day: string) => string) => string,
) {
  for (let last: Cells | undefined = first; last;) {
    const after: Cells = last;
    const rows: Cells[] = await select<Cells>(database, (statement) => {
      const tenant = statement.value(selection.tenantId, 'uuid');
      const within = (day: string) => inPeriod(statement, selection, day);
      // A limit that the planner cannot see makes it follow the index.
      return `${sql(tenant, (name, type) => statement.value(after[name], type), within)} LIMIT (SELECT ${ROWS_PER_PAGE})`;
    });
    yield rows;
    last = rows.at(-1);
  }
}

function byBooking({ database, selection }: Scope, table: string, columns: string, join = '') {
  const all = alongside(selection, Number.MAX_SAFE_INTEGER);
  return selectedRows<Cells>(database, byBookingDay(table), all, (from) => {
    return `SELECT ${columns} FROM ${from(table)} r ${join} ORDER BY r.position`;
  });
}

const NO_ID = '00000000-0000-0000-0000-000000000000';
const NUMBER = column('number', 'Belegnummer');
const BOOKED_ON = column('booked_on', 'Buchungsdatum', 'date');
const CURRENCY = column('currency', 'Währung');
const amount = (key: string, title: string): Column<Cells> => column(key, title, 'foreignCents');

const BANK_STATUSES = {
  new: 'Neu',
  matched: 'Zugeordnet',
  suggested: 'Vorschlag',
  unmatched: 'Offen',
  ignored: 'Ignoriert',
};

export const RECORD_TABLES: RecordTable[] = [
  {
    file: 'audit-log.csv',
    title: 'Änderungsprotokoll',
    description: 'Alle Änderungen an Einstellungen, Zugängen, Nummernkreisen und Perioden.',
    keys: 1,
    columns: [
      column('version', 'Nummer', 'integer'),
      column('at', 'Zeitpunkt'),
      column('actor', 'Benutzer'),
      column('action', 'Vorgang'),
      column('details', 'Einzelheiten'),
    ],
    pages: (scope) =>
      byKey(
        scope,
        { version: -1 },
        (tenant, last) => `
          SELECT version, ${isoInstant('at')} AS at, actor, action, details::text FROM audit_log
          WHERE tenant_id = ${tenant} AND version > ${last('version', 'bigint')} ORDER BY version`,
      ),
  },
  {
    file: 'lost-numbers.csv',
    title: 'Verlorene Nummern',
    description: 'Nummern, deren Belege bei einer Wiederherstellung verloren gingen. Sie werden nie neu vergeben.',
    keys: 1,
    columns: [
      column('first_number', 'Erste Nummer'),
      column('last_number', 'Letzte Nummer'),
      column('count', 'Anzahl', 'integer'),
      column('series', 'Nummernkreis'),
      column('lost_since', 'Stand der Sicherung'),
      column('recorded_at', 'Erfasst'),
      column('actor', 'Benutzer'),
      column('reason', 'Grund'),
    ],
    async *pages({ database, selection }) {
      yield await database.bulkQuery<Cells>(
        `SELECT first_number, last_number, last_value - first_value + 1 AS count, series, actor, reason,
           ${isoInstant('lost_since')} AS lost_since, ${isoInstant('recorded_at')} AS recorded_at
         FROM lost_numbers WHERE tenant_id = $1 ORDER BY series, year, first_value`,
        [selection.tenantId],
      );
    },
  },
  {
    file: 'provider-balance.csv',
    title: 'Zahlungsanbieter',
    description: 'Bewegungen des Guthabens bei Zahlungsanbietern. Es ändert sich um den Betrag abzüglich der Gebühr.',
    keys: 1,
    columns: [
      column('position', 'Position', 'integer'),
      BOOKED_ON,
      column('provider', 'Anbieter'),
      column('id', 'Transaktion'),
      codeColumn('kind', 'Art', {
        payment: 'Zahlung',
        refund: 'Rückzahlung',
        dispute: 'Rückbuchung',
        fee: 'Gebühr',
        payout: 'Auszahlung',
        other: 'Sonstiges',
      }),
      column('reference', 'Referenz'),
      CURRENCY,
      amount('amount_cents', 'Betrag'),
      amount('fee_cents', 'Gebühr'),
    ],
    pages: (scope) => byBooking(scope, 'balance_entries', 'r.*'),
  },
  {
    file: 'bank-transactions.csv',
    title: 'Bankumsätze',
    description: 'Eingelesene Umsätze. Eine zugeordnete Zahlung hat die Referenz "bank:" und die Umsatz-ID.',
    keys: 1,
    columns: [
      column('id', 'Umsatz-ID'),
      BOOKED_ON,
      column('account', 'Konto'),
      column('party_name', 'Name'),
      column('party_iban', 'IBAN'),
      column('text', 'Verwendungszweck'),
      CURRENCY,
      amount('amount_cents', 'Betrag'),
      codeColumn('status', 'Stand', BANK_STATUSES),
    ],
    async *pages(scope) {
      for (const status of Object.keys(BANK_STATUSES)) {
        yield* byKey(
          scope,
          { booked_on: scope.selection.from, id: NO_ID },
          (tenant, last, within) => `
            SELECT id, booked_on, account, party_name, party_iban, text, currency, amount_cents, status
            FROM bank_transactions WHERE status = '${status}' AND tenant_id = ${tenant} AND ${within('booked_on')}
              AND (booked_on, id) > (${last('booked_on', 'date')}, ${last('id', 'uuid')}) ORDER BY booked_on, id`,
        );
      }
    },
  },
  {
    file: 'reminders.csv',
    title: 'Mahnungen',
    description: 'Mahnungen des Zeitraums mit den geforderten Beträgen.',
    keys: 2,
    columns: [
      NUMBER,
      column('level', 'Stufe', 'integer'),
      column('issue_date', 'Datum', 'date'),
      CURRENCY,
      amount('open_cents', 'Offen'),
      amount('fee_cents', 'Gebühr'),
      amount('interest_cents', 'Zinsen'),
    ],
    pages: (scope) =>
      byKey(
        scope,
        { id: NO_ID },
        (tenant, last, within) => `
          SELECT r.id, number, level, r.issue_date, currency, open_cents, fee_cents, interest_cents
          FROM reminders r, ${invoiceWith('r.invoice_id')}
          WHERE r.tenant_id = ${tenant} AND r.id > ${last('id', 'uuid')} AND ${within('r.issue_date')} ORDER BY r.id`,
      ),
  },
  {
    file: 'reminder-receipts.csv',
    title: 'Verzugszinsen',
    description: 'Erhaltene Mahngebühren und Verzugszinsen. Sie gehören zu keinem Rechnungsbetrag.',
    keys: 1,
    columns: [
      column('position', 'Position', 'integer'),
      NUMBER,
      BOOKED_ON,
      column('transaction_id', 'Umsatz-ID'),
      CURRENCY,
      amount('fee_cents', 'Gebühr'),
      amount('interest_cents', 'Zinsen'),
    ],
    pages: (scope) => byBooking(scope, 'reminder_receipts', 'r.*, number', `, ${invoiceWith('r.invoice_id')}`),
  },
  {
    file: 'debits.csv',
    title: 'Lastschriften',
    description: 'Lastschriften mit einem Einzugsdatum im Zeitraum.',
    keys: 1,
    columns: [
      column('id', 'Lastschrift-ID'),
      NUMBER,
      column('run_id', 'Lauf-ID'),
      column('collect_on', 'Einzugsdatum', 'date'),
      column('amount_cents', 'Betrag EUR', 'cents'),
      codeColumn('status', 'Stand', {
        pending: 'Eingereicht',
        collected: 'Eingezogen',
        returned: 'Zurückgegeben',
        cancelled: 'Verworfen',
      }),
    ],
    async *pages(scope) {
      const runs = byKey(
        scope,
        { id: NO_ID },
        (tenant, last, within) => `
          SELECT id, collect_on FROM debit_runs
          WHERE tenant_id = ${tenant} AND id > ${last('id', 'uuid')} AND ${within('collect_on')} ORDER BY id`,
      );
      const sql =
        'SELECT id, number, run_id, $2::date AS collect_on, amount_cents, status FROM debits WHERE run_id = $1';
      for await (const page of runs) {
        for (const { id, collect_on: day } of page) yield await scope.database.bulkQuery<Cells>(sql, [id, day]);
      }
    },
  },
];
