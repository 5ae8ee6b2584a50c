import type { TaxCase } from '../../domain/invoice.js';
import { select } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { selected } from '../selection/selection.js';

export interface TaxSum {
  taxCase: TaxCase;
  vatRatePercent: number;
  /** The destination. */
  country: string;
  /** Only where it was asked for. */
  vatId?: string;
  netCents: number;
  vatCents: number;
}

export interface TaxQuestion {
  taxCases: readonly TaxCase[];
  byVatId?: boolean;
}

/** Net and VAT of the documents whose date lies in the period. */
export function invoicedSums(
  { database, selection }: Scope,
  date: 'issue_date' | 'tax_date',
  { taxCases, byVatId }: TaxQuestion,
): Promise<TaxSum[]> {
  const vatId = `, (SELECT recipient_vat_id FROM invoices i WHERE (i.tenant_id, i.position) = (t.tenant_id, t.position))`;
  return select<TaxSum>(
    database,
    (statement) => `
      SELECT sum(net_eur_cents) AS "netCents", sum(vat_eur_cents) AS "vatCents",
        tax_case AS "taxCase", vat_rate_percent AS "vatRatePercent", country ${byVatId ? `${vatId} AS "vatId"` : ''}
      FROM invoice_taxes t
      WHERE ${selected(statement, selection, 't', date)} AND tax_case = ANY (${statement.value(taxCases, 'text[]')})
      GROUP BY 3, 4, 5 ${byVatId ? ', 6' : ''}`,
  );
}

/** Adds up the sums that have the same labels. */
export class Tally<Labels extends object> {
  private readonly sums = new Map<string, Labels & { netCents: number; vatCents: number }>();

  add(labels: Labels, netCents: number, vatCents: number): void {
    const key = Object.values(labels).join(' ');
    const sum = this.sums.get(key) ?? { ...labels, netCents: 0, vatCents: 0 };
    sum.netCents += netCents;
    sum.vatCents += vatCents;
    this.sums.set(key, sum);
  }

  rows() {
    return [...this.sums.values()];
  }
}
