import type { Day } from '../../domain/calendar.js';
import type { CountedCase, Label } from '../../domain/tax/counting/parts.js';
import { monthOf } from '../../domain/tax/counting/periods.js';
import type { Basis } from '../../domain/tax/counting/taxable.js';
import { selectOne } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';

export interface NetAndVat {
  netCents: number;
  vatCents: number;
}

/** What counts under a label, in EUR at the invoices' rates. */
export interface Figure extends Omit<Label, 'key'>, NetAndVat {
  /** One day of its quarter, where the label has a foreign currency. */
  day: Day;
  foreignNetCents: number;
  foreignVatCents: number;
}

export interface AmendedFigure extends Figure {
  /** One day of its month. */
  day: Day;
  /** The OSS return that it corrects. */
  quarter: string | null;
  countsInPeriod: boolean;
  bookedInPeriod: boolean;
  monthWasClosed: boolean;
  periodWasClosed: boolean;
}

export interface StoredFigures {
  head: Scope['head'];
  closedThrough: Day | null;
  counted: (Figure & { badDebtNetCents: number; badDebtVatCents: number })[];
  waiting: (Pick<Label, 'taxCase' | 'vatRatePercent'> & NetAndVat)[];
  amended: AmendedFigure[];
}

/** All that a return needs. One statement, since the sums move while invoices are issued. */
export function storedFigures({ database, selection }: Scope, basis: Basis, only?: CountedCase[]) {
  return selectOne<StoredFigures>(database, (statement) => {
    const tenant = statement.value(selection.tenantId, 'uuid');
    const [from, to, lastMonth] = [selection.from, selection.to, `${monthOf(selection.to)}-01`].map((day) =>
      statement.value(day, 'date'),
    );
    const ours = `tenant_id = ${tenant} ${only ? `AND (tax_case = ANY (${statement.value(only, 'text[]')})) IS TRUE` : ''}`;
    // The VAT return does not tell buyers apart.
    const destination = only ? 'destination' : `CASE tax_case WHEN 'oss' THEN destination ELSE 'DE' END`;
    const figure = `tax_case AS "taxCase", vat_rate_percent AS "vatRatePercent", ${destination} AS destination, currency,
      min(day) AS day, sum(${basis}_net) AS "netCents", sum(${basis}_vat) AS "vatCents",
      sum(foreign_net) AS "foreignNetCents", sum(foreign_vat) AS "foreignVatCents"`;
    const list = (query: string) => `(SELECT coalesce(json_agg(found), '[]') FROM (${query}) found)`;
    return `
      SELECT json_build_object('position', position, 'hash', hash, 'paymentPosition', payment_position,
          'paymentHash', payment_hash) AS head,
        (SELECT closed_through FROM tenants WHERE id = ${tenant}) AS "closedThrough",
        ${list(`
          SELECT ${figure}, sum(bad_debt_net) AS "badDebtNetCents", sum(bad_debt_vat) AS "badDebtVatCents"
          FROM tax_sums WHERE ${ours} AND span = 'day' AND day BETWEEN ${from} AND ${to}
          GROUP BY 1, 2, 3, 4, CASE WHEN currency <> 'EUR' THEN to_char(day, 'YYYY-Q') END`)} AS counted,
        ${list(`
          SELECT tax_case AS "taxCase", vat_rate_percent AS "vatRatePercent", sum(waiting_${basis}_net) AS "netCents",
            sum(waiting_${basis}_vat) AS "vatCents"
          FROM (
            SELECT * FROM tax_sums WHERE ${ours} AND span = 'month' AND day < ${lastMonth}
            UNION ALL SELECT * FROM tax_sums WHERE ${ours} AND span = 'day' AND day BETWEEN ${lastMonth} AND ${to}
          ) sums GROUP BY 1, 2`)} AS waiting,
        ${list(`
          SELECT ${figure}, quarter, day BETWEEN ${from} AND ${to} AS "countsInPeriod",
            booked_on <= ${to} AS "bookedInPeriod", coalesce(closed_through >= ${to}, false) AS "periodWasClosed",
            coalesce(closed_through + 1 >= date_trunc('month', day::timestamp) + interval '1 month', false) AS "monthWasClosed"
          FROM tax_amendments WHERE ${ours} AND booked_on >= ${from} AND day <= ${to}
          GROUP BY 1, 2, 3, 4, quarter, 11, 12, 13, 14, to_char(day, 'YYYY-MM')`)} AS amended
      FROM ledgers WHERE tenant_id = ${tenant}`;
  });
}
