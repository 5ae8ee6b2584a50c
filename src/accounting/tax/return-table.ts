import { sumOf } from '../../domain/money.js';
import { isInReturns } from '../../domain/tax/counting/parts.js';
import type { ReportAnswer } from '../reports/send-report.js';
import { column, type Footer, type Table } from '../tables/table.js';
import type { ReturnForm, ReturnRow } from './return-forms.js';
import type { Figure, NetAndVat, StoredFigures } from './stored-figures.js';

export interface TaxReportAnswer extends ReportAnswer {
  basis: string;
  /** Rows with a `period`: booked in the range, but belonging to that earlier return. They are not in `totals`. */
  amendments: Record<string, string | number>[];
  /** Only where the whole range is closed. */
  changedSinceClose?: NetAndVat;
  /** Invoiced or credited by the range's end, but not yet counting. */
  notYetDue: NetAndVat;
  /** Of `vat`: by how much bad debts have lowered the rows (Kz 50). */
  badDebts?: NetAndVat;
  /** Of `oss`. Without a `rate`, the invoices' own were used. */
  exchangeRates?: { currency: string; period: string; rate: number | null }[];
}

export type PeriodFigure = Figure & { period?: string };

/** What a return says. */
export interface ReturnContent extends Pick<TaxReportAnswer, 'badDebts' | 'exchangeRates'> {
  rows: Figure[];
  amendments: PeriodFigure[];
  changedSinceClose?: Figure[];
}

export function sumOfAll(figures: NetAndVat[]): NetAndVat {
  return { netCents: sumOf(figures, (one) => one.netCents), vatCents: sumOf(figures, (one) => one.vatCents) };
}

function rowsOf(form: ReturnForm, figures: PeriodFigure[]): ReturnRow[] {
  const sorted = figures
    .filter(isInReturns)
    .sort((a, b) => (a.period ?? '').localeCompare(b.period ?? '') || form.compare(a, b));
  const rows: (ReturnRow & NetAndVat)[] = [];
  for (const [index, figure] of sorted.entries()) {
    const [before, { period }] = [sorted[index - 1], figure];
    if (!before || before.period !== period || form.compare(before, figure) !== 0) {
      rows.push({ ...(period && { period }), ...form.cellsOf(figure), netCents: 0, vatCents: 0 });
    }
    rows.at(-1)!.netCents += figure.netCents;
    rows.at(-1)!.vatCents += figure.vatCents;
  }
  return rows.filter(({ netCents, vatCents }) => netCents !== 0 || vatCents !== 0);
}

export function returnTable(form: ReturnForm, stored: StoredFigures, content: ReturnContent): Table<ReturnRow> {
  const { badDebts, exchangeRates } = content;
  const amendments = rowsOf(form, content.amendments);
  const changedSinceClose = content.changedSinceClose && sumOfAll(content.changedSinceClose);
  const notYetDue = sumOfAll(stored.waiting.filter(isInReturns));

  const line = (caption: string, sums?: NetAndVat) =>
    sums?.netCents || sums?.vatCents ? [{ caption, cells: { ...sums } }] : [];
  const footers: Footer<ReturnRow>[] = [
    ...line('Davon Minderung durch Forderungsausfälle (Kennzahl 50)', badDebts),
    ...line('Geändert seit dem Abschluss', changedSinceClose),
    ...line('Berechnet, aber noch nicht zu melden', notYetDue),
    ...(amendments.length > 0 ? [{ caption: 'Berichtigungen früherer Zeiträume, nicht in der Summe' }] : []),
    ...amendments.map((cells) => ({ cells })),
    ...(exchangeRates ?? []).map(({ currency, period, rate }) => ({
      caption: `${currency} ${period}: ${rate ? `EZB-Kurs ${String(rate).replace('.', ',')}` : 'kein EZB-Kurs, Kurse der Rechnungen'}`,
    })),
  ];
  return {
    title: form.title,
    columns: [...form.columns, column('period', 'Berichtigter Zeitraum')],
    totals: form.totals,
    pages: [rowsOf(form, content.rows)],
    facts: { head: stored.head, amendments, changedSinceClose, notYetDue, badDebts, exchangeRates },
    conclusion: () => ({ footers }),
  };
}
