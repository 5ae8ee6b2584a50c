import type { Day } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { figuresOf, hasAny, type Movement } from '../../domain/tax/counting/movements.js';
import { isEcSale, isInReturns } from '../../domain/tax/counting/parts.js';
import { makesWay, versionsOf, type History } from '../../domain/tax/counting/sale.js';
import type { Basis } from '../../domain/tax/counting/taxable.js';
import type { VatDetailsQuery } from '../accounting.dto.js';
import type { ReportAnswer } from '../reports/send-report.js';
import type { Scope } from '../selection/scope.js';
import { salesOfPeriod } from '../selection/selected-sales.js';
import { WRITE_OFF_WORDS } from '../tables/german-words.js';
import { codeColumn, column, mapPages, type Table } from '../tables/table.js';
import { movementsIn } from './replayed-figures.js';
import { COUNTRY, NET, RATE, RETURN_LINE, TAX_CASE, VAT, VAT_ID, VAT_RETURN, type ReturnRow } from './return-forms.js';

const CAUSE_WORDS = {
  invoice: 'Rechnung',
  supply: 'Leistung',
  payment: 'Zahlung',
  refund: 'Rückzahlung',
  correction: 'Korrektur',
  replacement: 'Ersatzrechnung',
  ...WRITE_OFF_WORDS,
};
type Cause = keyof typeof CAUSE_WORDS;

export interface VatDetailsAnswer extends ReportAnswer {
  basis: string;
  /** The journal's VAT and these together are the return's. */
  bridge: { cause: string; vatCents: number }[];
}

/** What happened to a sale on a day, and the document that says so. Of several things, the rarer one is named. */
function causeOn(history: History, day: Day) {
  const { invoice, settlements } = versionsOf(history).at(-1)!;
  const settled = settlements.filter((settlement) => settlement.day === day);
  const issued = history.documents.findLast((one) => one.issueDate === day && !makesWay(one, history.documents));
  const cents = sumOf(settled, (settlement) => settlement.cents);
  const byDocument = issued && (issued.replaces ? 'replacement' : issued.corrects ? 'correction' : 'invoice');
  const byMoney = settled.length === 0 ? 'supply' : cents < 0 ? 'refund' : 'payment';
  const cause: Cause = settled.find(({ reason }) => reason)?.reason ?? byDocument ?? byMoney;
  return { cause, document: issued ?? invoice };
}

function toRow(history: History, movement: Movement, basis: Basis) {
  const { day, label } = movement;
  const { cause, document } = causeOn(history, day);
  const { netCents, vatCents } = figuresOf(movement, basis);
  const journalVatCents = figuresOf(movement, 'journal').vatCents;
  return {
    number: document.number,
    invoiceId: document.id,
    recipientName: document.recipient.name ?? null,
    day,
    cause,
    ...(VAT_RETURN.cellsOf(label) as Record<
      'taxCase' | 'vatRatePercent' | 'country' | 'returnLine',
      ReturnRow[string]
    >),
    vatId: isEcSale(label.taxCase) ? label.destination : null,
    journalVatCents,
    netCents,
    vatCents,
    differenceCents: vatCents - journalVatCents,
  };
}

type Row = ReturnType<typeof toRow>;

const FILTERS = ['taxCase', 'vatRatePercent', 'country', 'vatId', 'returnLine'] as const;

/** One row for each sale, day and rate: what it adds to the return, beside what it adds to the journal. */
export function vatDetails(scope: Scope, basis: Basis, query: VatDetailsQuery): Table<Row> {
  const bridge = new Map<Cause, number>();
  function rowsOf(history: History): Row[] {
    const rows = movementsIn(scope, history)
      .filter((movement) => isInReturns(movement.label) && hasAny(movement, [basis, 'journal']))
      .map((movement) => toRow(history, movement, basis))
      .filter((row) => FILTERS.every((name) => query[name] === undefined || query[name] === row[name]))
      .sort((a, b) => a.day.localeCompare(b.day));
    // What only moves from one day of the period to another needs no explaining.
    let open = sumOf(rows, (row) => row.differenceCents);
    for (const { cause, differenceCents } of rows.toReversed()) {
      if (Math.sign(differenceCents) !== Math.sign(open)) continue;
      const cents = Math.abs(differenceCents) < Math.abs(open) ? differenceCents : open;
      bridge.set(cause, (bridge.get(cause) ?? 0) + cents);
      open -= cents;
    }
    return rows;
  }
  return {
    title: 'Umsatzsteuer im Einzelnen',
    columns: [
      column('number', 'Belegnummer'),
      column('recipientName', 'Empfänger'),
      column('day', 'Datum', 'date'),
      codeColumn('cause', 'Anlass', CAUSE_WORDS),
      TAX_CASE,
      RATE,
      COUNTRY,
      VAT_ID,
      RETURN_LINE,
      NET,
      VAT,
      column('journalVatCents', 'Umsatzsteuer laut Ausgangsbuch EUR', 'cents'),
      column('differenceCents', 'Abweichung EUR', 'cents'),
    ],
    totals: ['journalVatCents', 'netCents', 'vatCents', 'differenceCents'],
    pages: mapPages(salesOfPeriod(scope), rowsOf),
    conclusion() {
      const steps = [...bridge].filter(([, cents]) => cents !== 0).map(([cause, vatCents]) => ({ cause, vatCents }));
      return {
        facts: { bridge: steps },
        footers: steps.map(({ cause, vatCents }) => ({
          caption: 'Davon',
          cells: { cause, differenceCents: vatCents },
        })),
      };
    },
  };
}
