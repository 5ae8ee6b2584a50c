import type { Columns } from '../../database/statement.js';
import type { Table } from '../../database/writes.js';
import type { Day } from '../../domain/calendar.js';
import type { Amendment } from '../../domain/tax/counting/amendments.js';
import { FIGURES, hasAny, Movements, onlyOf, WAITING, type Movement } from '../../domain/tax/counting/movements.js';
import { labelOf } from '../../domain/tax/counting/parts.js';
import { monthOf } from '../../domain/tax/counting/periods.js';

export interface SumRow extends Movement {
  span: 'day' | 'month';
}

export interface AmendmentRow extends Amendment {
  closedThrough: Day | null;
}

const MOVEMENT_COLUMNS: Columns<Movement> = {
  day: ['date', ({ day }) => day],
  tax_case: ['text', ({ label }) => label.taxCase],
  vat_rate_percent: ['numeric', ({ label }) => label.vatRatePercent],
  destination: ['text', ({ label }) => label.destination],
  currency: ['text', ({ label }) => label.currency],
  ...Object.fromEntries(FIGURES.map((name, index) => [name, ['bigint', ({ figures }: Movement) => figures[index]]])),
};

export const TAX_SUMS: Table<SumRow> = {
  name: 'tax_sums',
  columns: { span: ['text', ({ span }) => span], ...MOVEMENT_COLUMNS },
  onConflict: `ON CONSTRAINT tax_sums_pkey DO UPDATE SET
    ${FIGURES.map((name) => `${name} = tax_sums.${name} + excluded.${name}`).join(', ')}`,
};

export const TAX_AMENDMENTS: Table<AmendmentRow> = {
  name: 'tax_amendments',
  columns: {
    booked_on: ['date', ({ bookedOn }) => bookedOn],
    closed_through: ['date', ({ closedThrough }) => closedThrough],
    quarter: ['text', ({ quarter }) => quarter],
    ...MOVEMENT_COLUMNS,
  },
};

/** What is not yet due adds up over all of time, so it is also summed by month, without its destination. */
export function sumRowsOf(movements: Movements): SumRow[] {
  const rows: SumRow[] = [];
  const months = new Movements();
  for (const { day, label, figures } of movements.list()) {
    rows.push({ span: 'day', day, label, figures });
    if (!hasAny({ figures }, WAITING)) continue;
    const coarse = labelOf(label.taxCase, label.taxCase === 'margin' ? label.vatRatePercent : 0);
    months.add(onlyOf({ day: `${monthOf(day)}-01`, label: coarse, figures }, WAITING));
  }
  for (const { day, label, figures } of months.list()) rows.push({ span: 'month', day, label, figures });
  return rows;
}

/** As few rows as can be, since many late invoices often come together. */
export function amendmentRowsOf(amendments: Amendment[], closedThrough: Day | null): AmendmentRow[] {
  const alike = Map.groupBy(amendments, ({ bookedOn, quarter }) => `${bookedOn} ${quarter}`);
  return [...alike.values()].flatMap((group) => {
    const [{ bookedOn, quarter }, sums] = [group[0]!, new Movements()];
    for (const amendment of group) sums.add(amendment);
    return sums.list().map((movement) => ({ ...movement, bookedOn, quarter, closedThrough }));
  });
}
